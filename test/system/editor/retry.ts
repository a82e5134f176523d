/** How long a test waits for anything, in milliseconds. */
export const patience = 90_000;

/** Repeats `attempt` until it no longer throws, and throws its last error when patience runs out. */
export async function retry<T>(attempt: () => T | Promise<T>, milliseconds = patience): Promise<T> {
  const deadline = Date.now() + milliseconds;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((next) => setTimeout(next, 100));
    }
  }
}
