import type { LineMatch } from '../matcher';
import { ownNames } from '../names';
import { locate } from '../plain-text';
import type { Marker, Rule } from '../rule';
import { Echoes } from './echoes';
import { tallyKey, type Hit, type ScanRequest, type Section, type Tally } from './results';

const maxSections = 300;
const maxInstances = 64;
const maxKeptText = 8192;

/** A matching line. */
export interface Seen extends Hit {
  offset: number;
  fragment?: string;
}

interface Open extends Omit<Section, 'tallies' | 'ending' | 'end' | 'lastLine'> {
  tallies: Map<string, Tally & { first: Seen; last: Seen }>;
  instances: Map<Rule | Marker, Set<string>>;
  failed: boolean;
}

/** Counts the matching lines of one stretch of a file, given in order, and cuts it into sections. */
export class Tallier {
  private readonly closed: Section[] = [];
  private open: Open;
  private readonly echoes?: Echoes;

  constructor(
    private readonly request: ScanRequest,
    start: number,
  ) {
    this.open = { firstLine: 1, start, tallies: new Map(), instances: new Map(), failed: false };
    this.echoes = request.hasEchoes ? new Echoes() : undefined;
  }

  add(seen: Seen, { best, markers }: LineMatch): void {
    if (!best && markers.length === 0) return;
    const weight = this.echoes?.isEcho(seen.text) ? 0 : 1;
    for (const { marker, fragment } of markers) {
      // A wait announces itself again and again; only a new run or a failure makes that a new step.
      const opens = marker.opens && (marker.opens === 'run' || marker.id !== this.open.opener || this.open.failed);
      if (opens && this.request.hasSteps) this.cut(marker, seen);
      if (marker.signal === 'failed') this.open.failed = true;
      this.count(marker, { kind: 'marker', id: marker.id }, { ...seen, fragment }, weight);
    }
    if (best) {
      const way = { kind: 'rule', id: best.rule.id, fault: best.fault?.id, activity: best.activity?.id } as const;
      this.count(best.rule, way, { ...seen, fragment: best.fragment }, weight);
    }
  }

  /** `lastLine` and `end` are those of the stretch. The sections' endings are left for the caller to read. */
  finish(lastLine: number, end: number): Section[] {
    this.close(lastLine, end);
    return this.closed;
  }

  private count(owner: Rule | Marker, way: Omit<Tally, 'count' | 'first' | 'last'>, seen: Seen, weight: number): void {
    if (owner.per) way = { ...way, instance: this.instanceOf(owner, owner.per, seen) };
    const key = tallyKey(way);
    const tally = this.open.tallies.get(key);
    if (tally) {
      tally.count += weight;
      tally.last = seen;
    } else {
      this.open.tallies.set(key, { ...way, count: 1, first: seen, last: seen });
    }
  }

  private instanceOf(owner: Rule | Marker, name: string, seen: Seen): string | undefined {
    const value = ownNames(owner, seen.unwrapped ?? seen.text)[name];
    const known = this.open.instances.get(owner) ?? new Set();
    if (value === undefined || (known.size >= maxInstances && !known.has(value))) return undefined;
    this.open.instances.set(owner, known.add(value));
    return value;
  }

  private cut(marker: Marker, { line, offset }: Seen): void {
    if (line > this.open.firstLine) this.close(line - 1, offset);
    const start = line > this.open.firstLine ? offset : this.open.start;
    this.open = { opener: marker.id, firstLine: line, start, tallies: new Map(), instances: new Map(), failed: false };
  }

  private close(lastLine: number, end: number): void {
    const { opener, firstLine, start } = this.open;
    const tallies = [...this.open.tallies.values()].map((tally) => ({
      ...tally,
      first: kept(tally.first),
      last: kept(tally.last),
    }));
    if (this.closed.push({ opener, firstLine, lastLine, start, end, tallies, ending: [] }) > maxSections) {
      this.closed.shift();
    }
  }
}

/** The line with its mark, cut down around the mark when it is long. */
function kept({ line, offset, text: raw, textStart: pieceStart = 0, fragment = '', unwrapped }: Seen): Hit {
  const text = raw.replace(/\r$/, '');
  const found = locate(text, fragment);
  const from = text.length > maxKeptText ? Math.max(0, (found?.end ?? 0) - maxKeptText * 0.75) : 0;
  return {
    line,
    offset,
    // A copy, so that the slice does not keep the whole line alive.
    text: text.length > maxKeptText ? Buffer.from(text.slice(from, from + maxKeptText)).toString() : text,
    ...(pieceStart + from > 0 && { textStart: pieceStart + from }),
    ...(found && { range: { start: pieceStart + found.start, end: pieceStart + found.end } }),
    ...(unwrapped !== undefined && { unwrapped }),
  };
}
