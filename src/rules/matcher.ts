import { TextTest, type Subject } from './clause';
import { haystack, LiteralIndex } from './literals';
import { plainText, tellingPart } from './plain-text';
import { untilMarker, type Activity, type Catalogue, type Clause, type Fault, type Marker, type Rule } from './rule';

/** The rule that explains a line best. */
export interface Match {
  rule: Rule;
  /** In lower case, as it stands in the line's plain text. */
  fragment: string;
  fault?: Fault;
  activity?: Activity;
}

export interface LineMatch {
  best?: Match;
  markers: { marker: Marker; fragment: string }[];
}

interface Candidate {
  clause: Clause;
  test: TextTest;
  rule?: Rule;
  marker?: Marker;
}

interface Link<T> {
  link: T;
  tests: TextTest[];
}

/** What a line's error chain starts and ends with. */
interface Chain {
  fault?: Fault;
  activity?: Activity;
  fragment: string;
}

/** Which of two rules on one line says more. A rule that calls a line harmless knows its context best. */
export function strength(rule: Rule): number {
  const [specific, generic] = { noise: [6, 3], cause: [5, 4], symptom: [2, 1] }[rule.kind];
  return (rule.generic ? generic! : specific!) + (rule.teamFile === undefined ? 0 : 10);
}

/** A catalogue compiled for matching. */
export class Matcher {
  readonly literals: LiteralIndex;
  /** Whether some rule has no literal to search for, so that every line must be tried. */
  readonly needsEveryLine: boolean;
  private readonly byLiteral: Candidate[][];
  private readonly unanchored: Candidate[] = [];
  private readonly faults: Link<Fault>[];
  private readonly activities: Link<Activity>[];
  private scratch = haystack(4096);

  constructor(catalogue: Catalogue) {
    const compile = <T extends { match: Clause[] }>(link: T): Link<T> => ({
      link,
      tests: link.match.map((clause) => new TextTest(clause)),
    });
    this.faults = catalogue.faults.map(compile);
    this.activities = catalogue.activities.map(compile);

    const anchored = new Map<string, Candidate[]>();
    for (const candidate of candidatesOf(catalogue)) {
      const anchors = candidate.test.anchors() ?? this.faultAnchors(candidate.clause);
      if (!anchors) this.unanchored.push(candidate);
      for (const anchor of new Set(anchors)) anchored.set(anchor, [...(anchored.get(anchor) ?? []), candidate]);
    }
    this.literals = new LiteralIndex([...anchored.keys()]);
    this.byLiteral = [...anchored.values()];
    this.needsEveryLine = this.unanchored.length > 0;
  }

  /** Matches one raw line of a file that has these labels. */
  match(raw: string, labels: readonly string[]): LineMatch {
    const plain = plainText(raw);
    const size = Buffer.byteLength(plain);
    if (size + 8 > this.scratch.bytes.length) this.scratch = haystack(size);
    const found: number[] = [];
    this.literals.find(this.scratch, this.scratch.bytes.write(plain), found);
    return this.decide(
      plain,
      labels,
      found.filter((_, index) => index % 2 === 1),
    );
  }

  /** As `match`, for plain text in which `this.literals` found the literals with these numbers. */
  decide(plain: string, labels: readonly string[], literals: number[]): LineMatch {
    const text = tellingPart(plain);
    const subject = { text, lower: text.toLowerCase() };
    const matches: Match[] = [];
    const markers: LineMatch['markers'] = [];
    let chain: Chain | undefined;
    const candidates = new Set(this.unanchored);
    for (const number of literals) for (const candidate of this.byLiteral[number]!) candidates.add(candidate);

    for (const { clause, test, rule, marker } of candidates) {
      if (clause.from && !clause.from.some((label) => labels.includes(label))) continue;
      if (clause.notFrom?.some((label) => labels.includes(label))) continue;
      const fragment = test.run(subject);
      if (fragment === undefined) continue;
      if (marker && !markers.some((other) => other.marker === marker)) markers.push({ marker, fragment });
      if (!rule) continue;
      if (!clause.fault && !clause.while) {
        matches.push({ rule, fragment });
        continue;
      }
      chain ??= this.readChain(subject);
      if (clause.fault && !clause.fault.includes(chain.fault?.id ?? '')) continue;
      if (clause.while && !clause.while.includes(chain.activity?.id ?? '')) continue;
      matches.push({ rule, ...chain, fragment: clause.fault ? chain.fragment : fragment });
    }
    return { best: strongest(matches, subject.lower), markers };
  }

  private readChain(subject: Subject): Chain {
    const fault = firstLink(this.faults, subject);
    return { fault: fault?.link, activity: firstLink(this.activities, subject)?.link, fragment: fault?.fragment ?? '' };
  }

  private faultAnchors({ fault: ids }: Clause): string[] | undefined {
    const lists = this.faults
      .filter(({ link }) => ids?.includes(link.id))
      .flatMap(({ tests }) => tests.map((test) => test.anchors()));
    return lists.length > 0 && lists.every((list) => list !== undefined) ? lists.flat() : undefined;
  }
}

function candidatesOf({ rules, markers }: Catalogue): Candidate[] {
  const untils = rules.flatMap((rule) => (rule.until ? [{ id: untilMarker(rule), match: [{ any: rule.until }] }] : []));
  return [
    ...rules.flatMap((rule) =>
      rule.match.map((clause) => ({ clause, rule, test: new TextTest(clause, rule.teamFile !== undefined) })),
    ),
    ...[...markers, ...untils].flatMap((marker) =>
      marker.match.map((clause) => ({ clause, marker, test: new TextTest(clause) })),
    ),
  ];
}

function firstLink<T>(links: Link<T>[], subject: Subject): { link: T; fragment: string } | undefined {
  for (const { link, tests } of links) {
    for (const test of tests) {
      const fragment = test.run(subject);
      if (fragment !== undefined) return { link, fragment };
    }
  }
  return undefined;
}

/** Among equally strong rules the deepest in the chain wins: the one whose fragment ends last, then the longer. */
function strongest(matches: Match[], lower: string): Match | undefined {
  if (matches.length < 2) return matches[0];
  const depth = ({ fragment }: Match): number => lower.lastIndexOf(fragment) + fragment.length;
  const standing = matches.filter(({ rule }) => !matches.some((other) => other.rule.overrides?.includes(rule.id)));
  return (standing.length > 0 ? standing : matches).sort(
    (a, b) =>
      strength(b.rule) - strength(a.rule) ||
      depth(b) - depth(a) ||
      b.fragment.length - a.fragment.length ||
      (a.rule.id < b.rule.id ? -1 : 1),
  )[0];
}

const compiled = new WeakMap<Catalogue, Matcher>();

export function matcherFor(catalogue: Catalogue): Matcher {
  let matcher = compiled.get(catalogue);
  if (!matcher) compiled.set(catalogue, (matcher = new Matcher(catalogue)));
  return matcher;
}
