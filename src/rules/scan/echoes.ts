const entry = /(\d\d):(\d\d):(\d\d)\S* (?:\w+ )?\S+ (\S+\[\d+\]): /;

/** Both copies carry nearly the same time. */
const maxDelaySeconds = 2;
const maxWaiting = 20_000;

/**
 * bootkube's containers write to the script's output and to the journal, so the journal has their lines twice,
 * in either order, from two processes. This tells the second copy from a line that was really repeated.
 */
export class Echoes {
  private waiting = new Map<string, { writer: string; count: number }>();
  private lastSecond = 0;

  isEcho(raw: string): boolean {
    const found = entry.exec(raw.slice(0, 300));
    if (!found) return false;
    const second = Number(found[1]) * 3600 + Number(found[2]) * 60 + Number(found[3]);
    if (Math.abs(second - this.lastSecond) > maxDelaySeconds || this.waiting.size > maxWaiting) this.waiting.clear();
    this.lastSecond = second;

    const message = raw.slice(found.index + found[0].length, 1000).trimEnd();
    const first = this.waiting.get(message);
    if (!first) this.waiting.set(message, { writer: found[4]!, count: 1 });
    else if (first.writer === found[4]) first.count++;
    else {
      if (--first.count === 0) this.waiting.delete(message);
      return true;
    }
    return false;
  }
}
