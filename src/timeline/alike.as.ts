/** The part of indexing by time that touches every byte. AssemblyScript, compiled to WebAssembly by the build. */

/** Room for the longest line, and for the 16 bytes that are read at a time. */
export const lines: usize = (__heap_base + 15) & ~15;

/** How many lines the last call passed. */
export let passed: u32 = 0;

/** The first line feed from `start` on, or `end`. All positions count from `lines`. */
export function lineEnd(start: usize, end: usize): usize {
  for (let at = start; at < end; at += 16) {
    const mask = i8x16.bitmask(i8x16.eq(v128.load(lines + at), i8x16.splat(10)));
    if (mask) return min(end, at + ctz(mask));
  }
  return end;
}

function areEqual(one: usize, other: usize, length: usize): bool {
  for (let at: usize = 0; at < length; at += 16) {
    const differing = i8x16.bitmask(i8x16.ne(v128.load(lines + one + at), v128.load(lines + other + at)));
    if (differing) return at + ctz(differing) >= length;
  }
  return true;
}

/**
 * Passes the lines from `start` on that begin as the one at `model` does, from their byte `from` to their byte `to`.
 * Gives the start of the first that does not, or that starts at or after `limit`.
 */
export function passAlike(model: usize, from: usize, to: usize, start: usize, limit: usize, end: usize): usize {
  let line = start;
  for (passed = 0; line < limit && areEqual(model + from, line + from, to - from); passed++) {
    const last = lineEnd(line, end);
    if (last < line + to) break;
    line = last + 1;
  }
  return line;
}
