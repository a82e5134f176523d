import type { Analysis, Evidence } from '../../diagnosis';
import { KnownSecrets } from './known';
import { mark } from './secret';
import { blankOut, findSecrets, learnSecrets } from './text';

/** Fields whose values are ours, and which programs rely on. */
const fixedFields = new Set(['rule', 'explainedBy', 'category', 'role', 'phase', 'outcome', 'state', 'subject']);

/**
 * A copy in which no string holds a secret. A secret that one string gives away is removed from all, as are those
 * in `known`. A `range` stays only where it still fits both the line in the log and the quoted text.
 */
export function redactAnalysis(analysis: Analysis, known = new KnownSecrets()): Analysis {
  const strings = new Set<string>();
  const json = JSON.stringify(analysis, (_, value: unknown) => {
    if (typeof value === 'string') strings.add(value);
    return value;
  });
  for (const text of strings) learnSecrets(text, known);
  const secretsIn = new Map([...strings].map((text) => [text, findSecrets(text, { known })]));
  const redact = (text: string): string => blankOut(text, secretsIn.get(text) ?? []);

  return JSON.parse(json, function (this: object, key, value: unknown) {
    if (typeof value === 'string') {
      return fixedFields.has(key) || (key === 'text' && isEvidence(this)) ? value : redact(value);
    }
    if (!isEvidence(value)) return value;
    const { range, ...evidence } = value;
    let text = redact(value.text);
    // An excerpt may start inside a secret, past the name that would give it away.
    if (value.textStart) text = text.replace(/^(?=[\w+/=%.-]*[A-Z])(?=[\w+/=%.-]*\d)[\w+/=%.-]{12,}/, mark);
    const upTo = (range?.end ?? 0) - (value.textStart ?? 0);
    return range && text.slice(0, upTo) === value.text.slice(0, upTo) ? { ...value, text } : { ...evidence, text };
  }) as Analysis;
}

function isEvidence(value: unknown): value is Evidence {
  return typeof value === 'object' && value !== null && 'text' in value && 'line' in value;
}
