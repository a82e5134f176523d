/** In the words of the list of what was removed. */
export type SecretKind =
  | 'password'
  | 'pull secret'
  | 'private key'
  | 'token'
  | 'cloud key'
  | 'URL signature'
  | 'Secret data'
  | 'certificate'
  | 'encoded data with names or addresses'
  | 'encoded data that cannot be checked'
  | 'line too long to check';

/** Where a text holds a secret. `end` is exclusive. */
export interface Secret {
  start: number;
  end: number;
  kind: SecretKind;
}

/** Plain letters, so that JSON, YAML, URLs and base64 stay well formed. */
export const mark = 'REDACTED';

/** Whether a value is what a program, a template or an earlier redaction left in a secret's place. */
export function isPlaceholder(value: string): boolean {
  return /^(?:\d{0,2}|REDACTED|[*.]+|x{3,}|<[\w -]{1,30}>\.*|\[\w{1,20}\]|\$\{\w+\}|\$\(\w+\)|\$[A-Z_]+|\{\{.{1,60}\}\}|\{\}|%[sqv]|null|nil|none|true|false)$/i.test(
    value,
  );
}

/** The offset of the line break that ends the line at `offset`, or the end of the text. */
export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}

/** A copy that can be kept. A slice of a log would keep the whole piece that it came from in memory. */
export function detached(slice: string): string {
  return Buffer.from(slice).toString();
}
