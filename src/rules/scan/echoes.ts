import type { LinePrint } from '../sieve/sieve';

/** Both copies carry nearly the same time. */
const maxDelaySeconds = 2;
const maxWaiting = 20_000;

/**
 * bootkube's containers write to the script's output and to the journal, so the journal has their lines twice,
 * in either order, from two processes. This tells the second copy from a line that was really repeated.
 */
export class Echoes {
  private readonly waiting = new Map<number, { writer: number; count: number; second: number }>();

  isEcho({ message, writer, second }: LinePrint): boolean {
    if (second < 0) return false;
    if (this.waiting.size > maxWaiting) this.waiting.clear();
    const first = this.waiting.get(message);
    if (!first || first.count === 0 || Math.abs(second - first.second) > maxDelaySeconds) {
      this.waiting.set(message, { writer, count: 1, second });
      return false;
    }
    const isEcho = first.writer !== writer;
    first.count += isEcho ? -1 : 1;
    first.second = second;
    return isEcho;
  }
}
