import type * as Re2 from 're2js';
import type { Clause } from './rule';
import { longestLiteral, shortestLiteral } from './sieve/sieve';

/** What a regular expression found: the whole match and its named groups. */
export interface Found {
  text: string;
  groups: Record<string, string | null | undefined>;
}

export type Pattern = (text: string) => Found | undefined;

/** Regular expressions see this much of a line: its start and its end. */
const patternWindow = 8192;

function windowOf(text: string): string {
  return text.length <= patternWindow ? text : `${text.slice(0, patternWindow / 2)} ${text.slice(-patternWindow / 2)}`;
}

/** Users' patterns run on RE2, whose time is linear whatever they write. Throws on a syntax error. */
export function compilePattern(source: string, untrusted: boolean): Pattern {
  if (!untrusted) {
    const expression = new RegExp(source);
    return (text) => {
      const found = expression.exec(windowOf(text));
      return found ? { text: found[0], groups: found.groups ?? {} } : undefined;
    };
  }
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- large, and most runs have no pattern of a user's
  const { RE2JS } = require('re2js') as typeof Re2;
  const expression = RE2JS.compile(source);
  const names = Object.keys(expression.namedGroups());
  return (text) => {
    const matcher = expression.matcher(windowOf(text));
    if (!matcher.find()) return undefined;
    return {
      text: matcher.group() ?? '',
      groups: Object.fromEntries(names.map((name) => [name, matcher.group(name)])),
    };
  };
}

/** A line's plain text, and the same in lower case. */
export interface Subject {
  text: string;
  lower: string;
}

/** A literal to search for, with the fragments of its group that it stands for. */
export interface Anchor {
  literal: string;
  group: string[];
  fragments: string[];
}

/** The text part of a clause, ready to run. */
export class TextTest {
  /** Of each group, one fragment must be present. */
  private readonly groups: string[][];
  private readonly none: string[];
  private pattern?: Pattern;

  constructor(
    private readonly clause: Clause,
    private readonly untrusted = false,
  ) {
    const groups = [...(clause.any ? [clause.any] : []), ...(clause.all ?? [])];
    this.groups = groups.map((group) => [group].flat().map((fragment) => fragment.toLowerCase()));
    this.none = (clause.none ?? []).map((fragment) => fragment.toLowerCase());
  }

  /**
   * The fragment to mark (empty when the clause has no text part), or undefined when the line does not match.
   * `anchor` is one of `anchors()` that the line is known to hold; it spares trying the rest of its group.
   */
  run({ text, lower }: Subject, anchor?: Anchor): string | undefined {
    let marked = '';
    for (const group of this.groups) {
      const present = firstIn(lower, anchor?.group === group ? anchor.fragments : group);
      if (present === undefined) return undefined;
      marked ||= present;
    }
    if (firstIn(lower, this.none) !== undefined) return undefined;
    if (this.clause.pattern === undefined) return marked;
    const found = (this.pattern ??= compilePattern(this.clause.pattern, this.untrusted))(text);
    return found && (marked || found.text.toLowerCase());
  }

  /** Literals of which every matching line holds one, however it is quoted; undefined when there are none. */
  anchors(): Anchor[] | undefined {
    const shortest = (anchors: Anchor[]): number => Math.min(...anchors.map(({ literal }) => literal.length));
    const [best] = this.groups
      .map((group) =>
        group.map((fragment) => ({
          literal: anchorOf(fragment).slice(0, longestLiteral),
          group,
          fragments: [fragment],
        })),
      )
      .sort((a, b) => shortest(b) - shortest(a));
    return best && shortest(best) >= shortestLiteral ? best : undefined;
  }
}

function firstIn(lower: string, fragments: string[]): string | undefined {
  for (const fragment of fragments) if (lower.includes(fragment)) return fragment;
  return undefined;
}

/** The longest run of a fragment that no quoting changes. */
function anchorOf(fragment: string): string {
  return fragment.split(/["'\\]|[^ -~]/).reduce((longest, run) => (run.length > longest.length ? run : longest));
}
