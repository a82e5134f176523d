/** A Kubernetes object, whichever form it was read from. Any field may be missing or of another type. */
import { listAt, textAt, type BundleFile, type Quote } from '../bundle';

export type Path = (string | number)[];

export interface Condition {
  type?: string;
  status?: string;
  reason?: string;
  message?: string;
  /** For how many milliseconds it has had this status. */
  age?: number;
  /** The line of its message, or of its status when it has none. `words` choose among the lines of a long message. */
  quote: (words?: string) => Quote;
}

export interface ClusterObject {
  kind: string;
  name: string;
  namespace?: string;
  /** In the API's own shape. A table or a description fills only the fields that it shows. */
  value: unknown;
  conditions: Condition[];
  file: BundleFile;
  /** The line of the value at `path`, or of the nearest value around it. */
  quote: (...path: Path) => Quote;
  /** The same for a text that runs over several lines: the one that has `words`. */
  quoteWords: (path: Path, words?: string) => Quote;
  /** All the lines of the text at `path`. */
  quoteLines: (...path: Path) => [Quote, ...Quote[]];
  /** False when its times only stand for the ages that a table or a description gives. */
  isDated: boolean;
  /** Milliseconds from the time at `path` to the gathering; undefined when either is unknown. */
  age: (...path: Path) => number | undefined;
}

/** An object as a form gives it. */
export interface Parsed {
  value: unknown;
  /** From 0, in the file. */
  lineOf(path: Path): number;
  /** The moment that its times count back from, where the form gives ages and no times. */
  now?: number;
}

/** An object that is parsed only when it is asked for. */
export interface Entry {
  kind?: string;
  /** Its text as it was saved, by which most objects can be passed over. */
  text?: string;
  parse(): Parsed | undefined;
}

/** The output of one command. */
export interface Block {
  /** From the one that shows the least to the one that shows the most. */
  form: 'table' | 'description' | 'document';
  /** Its lines, from 0; `end` is exclusive. */
  start: number;
  end: number;
  entries: Entry[];
  /** It lists all objects of its kind, so that one that it lacks does not exist. */
  whole?: boolean;
  problem?: string;
}

export function timeAt(value: unknown, ...path: Path): number | undefined {
  return Date.parse(textAt(value, ...path) ?? '') || undefined;
}

export function conditionsAt(object: Omit<ClusterObject, 'conditions'>, ...path: Path): Condition[] {
  return listAt(object.value, ...path).map((condition, index) => {
    const message = textAt(condition, 'message');
    return {
      type: textAt(condition, 'type'),
      status: textAt(condition, 'status'),
      reason: textAt(condition, 'reason'),
      message,
      age: object.age(...path, index, 'lastTransitionTime'),
      quote: (words) => object.quoteWords([...path, index, message ? 'message' : 'status'], words),
    };
  });
}

export function conditionOf(object: ClusterObject, type: string, status: string): Condition | undefined {
  return object.conditions.find((condition) => condition.type === type && condition.status === status);
}

/** Longer lines are quoted cut to this. */
const longestQuote = 8192;

export interface Origin {
  file: BundleFile;
  lines: () => string[];
  kind: string;
  namespace?: string;
  gatheredAt?: number;
}

export function objectOf(parsed: Parsed, { file, lines, kind, namespace, gatheredAt }: Origin): ClusterObject {
  const { value, now = gatheredAt } = parsed;
  const quoteLine = (index: number): Quote => ({
    file: file.path,
    line: index + 1,
    text: (lines()[index] ?? '').replace(/\r$/, '').slice(0, longestQuote),
  });
  const object: Omit<ClusterObject, 'conditions'> = {
    kind,
    name: textAt(value, 'metadata', 'name') ?? '',
    namespace: textAt(value, 'metadata', 'namespace') ?? namespace,
    value,
    file,
    quote: (...path) => quoteLine(parsed.lineOf(path)),
    quoteWords(path, words) {
      const [first, text] = [parsed.lineOf(path), textAt(value, ...path)];
      const quote = quoteLine(lineWith(lines(), first, text, words));
      const unfolded = isFolded(lines(), first) && messageWith(text, words);
      return unfolded && !quote.text.includes(unfolded) ? { ...quote, unfolded } : quote;
    },
    quoteLines(...path) {
      const key = parsed.lineOf(path);
      const indentAt = (index: number): number => (lines()[index] ?? '').search(/\S/);
      const first = lineWith(lines(), key);
      const quotes: [Quote, ...Quote[]] = [quoteLine(first)];
      while (indentAt(first + quotes.length) > indentAt(key)) quotes.push(quoteLine(first + quotes.length));
      return quotes;
    },
    isDated: parsed.now === undefined,
    age(...path) {
      const time = timeAt(value, ...path);
      return time === undefined || now === undefined ? undefined : now - time;
    },
  };
  return { ...object, conditions: conditionsAt(object, 'status', 'conditions') };
}

/** Whether the value of the key on this line goes on below, with line breaks that are no part of it. */
function isFolded(lines: string[], index: number): boolean {
  const key = /^([ -]*)\w+: +[^|\s]/.exec(lines[index] ?? '')?.[1];
  return key !== undefined && (lines[index + 1] ?? '').search(/\S/) > key.length;
}

/** Of a text that holds several messages, one to a line: the first that has the words. */
function messageWith(text = '', words = ''): string | undefined {
  const messages = text.split('\n').filter((line) => line.trim().includes(' '));
  const message = messages.find((line) => line.toLowerCase().includes(words.trim().toLowerCase()));
  return message && message.length <= longestQuote ? message.trim() : undefined;
}

/** The line on which the words begin. YAML folds a text at any blank, so they may end on the next. */
function lineWith(lines: string[], first: number, text = '', words = ''): number {
  const start = /: [|>][-+\d]*\s*$/.test(lines[first] ?? '') ? first + 1 : first;
  const wanted = words.trim().toLowerCase();
  const ends: number[] = [];
  let joined = '';
  while (wanted && start + ends.length < lines.length && joined.length <= text.length * 1.2 + 40) {
    joined += `${lines[start + ends.length]!.trim().toLowerCase()} `;
    ends.push(joined.length);
  }
  const at = joined.indexOf(wanted);
  return start + Math.max(0, at < 0 ? 0 : ends.findIndex((end) => end > at));
}
