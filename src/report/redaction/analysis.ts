/** Takes the secrets out of any plain data, such as an analysis, without knowing its fields. */
import { nextTurn, type Bundle, type Quote } from '../../bundle';
import type { Stretch } from '../../logs';
import { shapeOf } from '../../rules';
import { learnBundleSecrets } from '../copy/secret-files';
import { KnownSecrets } from './known';
import { lookUp } from './look-up';
import { mark } from './secret';
import { readSources, type Sources } from './sources';
import { needsNeighbours } from './surroundings';
import { blankOut, findInEach, findKnown, learnSecrets, merge, within } from './text';

type Excerpt = Quote & { textStart?: number };

/** Fields that hold our own names for things, which programs rely on. */
const fixedFields = new Set(['rule', 'explainedBy', 'category', 'role', 'phase', 'outcome', 'state', 'subject']);

/** A quote of this length may have been cut at its end. */
const longQuote = 4096;

/** A file up to this size that belongs to no host may be a paste, whose lines a terminal wrapped. */
const pasteBytes = 256 * 1024;

/**
 * A copy of plain data in which no string holds a secret. Every output that is made from logs goes through here.
 *
 * Any object with a `file`, a `line` and a `text` is a quote, and is judged with what stands around it in `bundle`.
 * A secret that the bundle or one string gives away is removed from all strings. A quote's `range` stays only where
 * it still fits both the line in the log and the quoted text.
 */
export async function withoutSecrets<T>(data: T, bundle?: Bundle, signal?: AbortSignal): Promise<T> {
  if (!bundle) return redactAnalysis(data);
  const known = await learnBundleSecrets(bundle, signal);
  const { strings, quotes } = contentsOf(data);
  const pastes = new Set(bundle.files.filter(({ size, host }) => size <= pasteBytes && !host).map(({ path }) => path));
  const partial = quotes.filter(
    ({ file, text, textStart }) => pastes.has(file) || textStart || text.length >= longQuote || needsNeighbours(text),
  );
  await lookUp(strings, bundle, known, signal);
  const sources = await readSources(partial, bundle, known, signal);
  const steps = redactionSteps(data, known, sources);
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    await nextTurn(signal);
  }
}

const redacted = new WeakSet<object>();

/** For a part of what `withoutSecrets` gave, so that each page and report made from it need not search it again. */
export function noteRedacted(data: object): void {
  redacted.add(data);
}

/** The same, going only by the data itself and what is `known` already. */
export function redactAnalysis<T>(data: T, known = new KnownSecrets()): T {
  if (known.size === 0 && redacted.has(data as object)) return data;
  const steps = redactionSteps(data, known);
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}

/** Yields wherever the language server may answer other requests. */
function* redactionSteps<T>(data: T, known: KnownSecrets, sources?: Sources): Generator<void, T> {
  const { json, strings, quotes } = contentsOf(data);
  const fromSource = (quote: Excerpt): Stretch[] | undefined => {
    const source = sources?.(quote);
    const start = source?.text.indexOf(quote.text, quote.textStart) ?? -1;
    if (!source || start < 0) return undefined;
    return within(source.secrets, { start, end: start + quote.text.length });
  };
  // Long quotes are most of the text, and have just been searched in their files.
  const searched = new Map<string, Stretch[]>();
  for (const quote of quotes.filter(({ text }) => text.length >= longQuote)) {
    const secrets = fromSource(quote);
    if (secrets) searched.set(quote.text, secrets);
  }
  const unsearched = [...strings].filter((text) => !searched.has(text));
  const ownSecrets = yield* findInEach(unsearched, (all) => learnSecrets(all, known));
  // Titles and shapes are made from quotes, and lack the surroundings that showed a part of one to be secret.
  for (const quote of quotes.filter(({ text }) => ownSecrets.get(text)?.length === 0)) {
    for (const { start, end } of fromSource(quote) ?? []) {
      const secret = quote.text.slice(start, end);
      if (secret.length >= 12) for (const form of [secret, shapeOf(secret)]) known.learn(form, 'password');
    }
  }
  // Our own sentences use words such as "admin" too.
  known.keepWeakIn(quotes.map(({ text }) => text).join('\n'));
  const repeats = yield* findInEach(unsearched, (all) => findKnown(all, known));
  const redact = (text: string, more: Stretch[] = []): string => {
    const own = ownSecrets.get(text) ?? searched.get(text) ?? [];
    return blankOut(text, merge([...own, ...(repeats.get(text) ?? []), ...known.findCut(text), ...more]));
  };

  yield;
  return JSON.parse(json, function (this: object, key, value: unknown) {
    if (typeof value === 'string') {
      const stays = (fixedFields.has(key) && /^[a-z\d/-]+$/.test(value)) || (key === 'text' && isQuote(this));
      return stays ? value : redact(value);
    }
    if (!isQuote(value)) return value;
    const { range, ...quote } = value;
    const seen = fromSource(value);
    let text = redact(value.text, seen);
    // An excerpt may start inside a secret, past the name that would give it away.
    if (value.textStart && !seen) text = text.replace(/^(?=[\w+/=%.-]*[A-Z])(?=[\w+/=%.-]*\d)[\w+/=%.-]{12,}/, mark);
    const upTo = (range?.end ?? 0) - (value.textStart ?? 0);
    return range && text.slice(0, upTo) === value.text.slice(0, upTo) ? { ...value, text } : { ...quote, text };
  }) as T;
}

function contentsOf(data: unknown): { json: string; strings: Set<string>; quotes: Excerpt[] } {
  const strings = new Set<string>();
  const quotes: Excerpt[] = [];
  const json = JSON.stringify(data ?? null, (_, value: unknown) => {
    if (typeof value === 'string') strings.add(value);
    else if (isQuote(value)) quotes.push(value);
    return value;
  });
  return { json, strings, quotes };
}

function isQuote(value: unknown): value is Excerpt {
  const { file, line, text } = (value ?? {}) as Partial<Quote>;
  return typeof file === 'string' && typeof line === 'number' && typeof text === 'string';
}
