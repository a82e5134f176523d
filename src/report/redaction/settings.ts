/**
 * Secrets known by the name in front of them: in JSON, YAML, environments, command lines and Go's dumps, at any
 * depth of escaping. Errors have the same form (`cannot fetch token: 400`), and their words must survive.
 */
import { nameEnding, secretName, type SecretName } from './names';
import { isPlaceholder, lineEnd, type Secret } from './secret';

const quote = String.raw`(?:\\{0,15}["'])`;
const gap = String.raw`(?:\s|\\{1,8}[nt]){0,80}`;
const blank = String.raw`(?:[ \t\u00a0]|\\t)`;

/** A name's ending, then what stands between a name and its value. */
const setting = new RegExp(
  `(${nameEnding})(?:` +
    [
      `(?<pair>${quote}?,?${gap}${quote}?value${quote}?:${blank}{0,8})`,
      `${quote}?${blank}{0,40}(?<sign>=>|:=|[:=])(?<space>${blank}{0,40})(?:(?:Invalid value: |${quote}{2} => |\\[|\\r?\\n {1,80})(?=${quote}))?`,
      `(?<element>>)`,
      `(?<argument>${blank}{1,8}|${quote},${gap}(?=${quote}))`,
    ].join('|') +
    ')',
  'gi',
);

const openingQuote = /(\\{0,15})(["'`‘])/y;
/** More of a long value, after a terminal or a mail program wrapped its line. */
const wrapped = /\r?\n *(?:[\w+/=]{40,}(?=\r?\n)|[\w+/=]+(?=\\*["'](?![\w:/])))/y;
const structure = /[[{](?:["'\\\s[\]{}]|\w{1,40}[: ]|$)|&[\w.]{1,60}\{/y;
/** The end of the string around an empty setting, as in `["TOKEN=", "HOME=/"]`. */
const closingQuote = /\\{0,15}"(?:[\]}]{0,8}[,:]?(?:\s|$)|[\]}]{0,8}[,:][\\"[{]|:-?\d{1,20}[,}])/y;
const bareWord = /(?:[^\s"\\]|\\(?![\\nrt"']))+/y;
const restOfLine = /(?:[^\r\n\\"]|"(?![,}\]\s]|$)|\\(?!\\{0,14}[nr"])){1,4096}/y;
const blockScalar = /^[|>][-+]?\d?$/;

/** How the reason for a failure starts. */
const errorWord =
  /^(?:invalid|required|forbidden|unsupported|unauthorized|unauthenticated|unknown|unexpected|unable|error|failed|denied|expired|missing|empty|timeout|timed|eof|no|not|cannot|could|permission|authentication|incorrect|bad|context|[1-5]\d\d)\b(?![-_@!#$%])/i;
/** `EC2RoleRequestError`, `x509.HostnameError`, `AADSTS700016` */
const errorCode = /^(?:(?:[a-z\d]{1,12}\.)?[A-Z\d]{0,4}(?:[A-Z][a-z]{1,20}){2,10}|AADSTS\d+)$/;
/** `cannot fetch token: "access denied"` */
const sentence = /^[^{]{0,40}[a-z]{2}:? [a-z]{2}/;
/** `--password is required`, `--token --other-flag` */
const notAnArgument = /^(?:-.*|is|flag|must|or|and|has|was|to|option|string)$/;
const pathOrUrl = /^(?:\.{0,2}\/[a-z.][\w.-]*\/[\w./-]*|https?:\/\/[^@]*)$/;
const objectName = /^(?:[a-z][a-z\d-]*\/[a-z][a-z\d.-]*|[a-z]+(?:[-.][a-z\d]{1,12})+|[A-Za-z][a-z]{0,11})$/;

/** A value that stays is searched again for settings, so its length must be bounded. */
const longestName = 300;

interface Value {
  start: number;
  end: number;
}

export function findSettings(text: string): Secret[] {
  const found: Secret[] = [];
  const pattern = new RegExp(setting);
  for (let match; (match = pattern.exec(text));) {
    const { pair, sign, space, element, argument } = match.groups ?? {};
    const nameStart = startOfName(text, match.index);
    const written = text.slice(nameStart, match.index + (match[1] ?? '').length);
    if (argument !== undefined && !/^(?:--|-pass)/.test(written)) continue;
    const name = secretName(written);
    if (!name) continue;

    const at = pattern.lastIndex;
    const isQuoted = /["']/.test(match[0]);
    const lead = text.slice(Math.max(0, nameStart - 80), nameStart);
    // `system:serviceaccount:ns:token:name`, and a test's `PASS: name`
    if (sign === ':' && (written === 'PASS' || (!space && /[:/]$/.test(lead) && /^\w+$/.test(written)))) continue;
    if (!isQuoted && matchAt(closingQuote, text, at)) continue;
    let value: Value | undefined;
    if (element) value = lead.endsWith('<') ? matchAt(/[^<\n]{1,4096}(?=<\/)/y, text, at) : undefined;
    else if (sign === ':' && /[\r\n]/.test(text.charAt(at))) value = onNextLine(text, at, lead);
    else if (sign === ':' && space) value = quoted(text, at) ?? afterColon(text, at, lead, name);
    else if (pair?.endsWith(' ')) value = quoted(text, at) ?? matchAt(restOfLine, text, at);
    else value = quoted(text, at) ?? bare(text, at, lead, sign === ':' || pair !== undefined);
    if (!value) continue;

    const content = text.slice(value.start, value.end);
    const bareValue = value.start === at;
    const stays =
      holdsNoSecret(content, name) ||
      // A number in JSON counts something, and the mark in its place would break the document.
      (bareValue && name.kind !== 'password' && isQuoted && /^\d+$/.test(content)) ||
      (bareValue && argument !== undefined && notAnArgument.test(content)) ||
      (sign === ':' && /[a-z] $/.test(lead) && name.kind !== 'password' && sentence.test(content));
    if (stays && content.length <= longestName) continue;
    found.push({ ...value, kind: name.kind });
    pattern.lastIndex = Math.max(at, value.end);
  }
  return found;
}

function holdsNoSecret(content: string, { mayBeReference }: SecretName): boolean {
  if (isPlaceholder(content) || pathOrUrl.test(content)) return true;
  return mayBeReference && (objectName.test(content) || errorCode.test(content));
}

function startOfName(text: string, ending: number): number {
  let start = ending;
  while (start > 0 && ending - start < 64 && /[\w.-]/.test(text.charAt(start - 1))) start--;
  // The letter of an escaped line break or tab is no part of the name.
  return text[start - 1] === '\\' && start < ending ? start + 1 : start;
}

function matchAt(pattern: RegExp, text: string, start: number): Value | undefined {
  pattern.lastIndex = start;
  const length = pattern.exec(text)?.[0].trimEnd().length;
  return length ? { start, end: start + length } : undefined;
}

/** The inside of a string. Each round of escaping turns n backslashes before a quote into 2n + 1. */
function quoted(text: string, at: number): Value | undefined {
  openingQuote.lastIndex = at;
  const [opening, escapes = '', opener = ''] = openingQuote.exec(text) ?? [];
  if (!opening) return undefined;
  const start = at + opening.length;
  const closer = opener === '‘' ? '’' : opener;
  let backslashes = 0;
  let end = start;
  for (; end < text.length && text[end] !== '\n' && text[end] !== '\r'; end++) {
    if (text[end] === closer) {
      if (closer === "'" && text[end + 1] === "'") end++;
      else if (backslashes < escapes.length) return { start, end: end - backslashes };
      else if (backslashes % (2 * escapes.length + 2) === escapes.length) return { start, end: end - escapes.length };
    }
    backslashes = text[end] === '\\' ? backslashes + 1 : 0;
  }
  for (let more; (more = matchAt(wrapped, text, end));) end = more.end;
  return { start, end };
}

/** A value without quotes, in `a=b`, `--a b`, a query or Go's `{A:b,C:d}`. */
function bare(text: string, at: number, lead: string, inStructure: boolean): Value | undefined {
  if (text[at] === '=' || matchAt(structure, text, at)) return undefined;
  if (/(?:[?&]|\\u0026)$/.test(lead)) return matchAt(/[^\s"'\\&]+/y, text, at);
  if (inStructure) return matchAt(/(?:[^\s"\\,}]|,(?![A-Z}\s"]|$))+/y, text, at);
  const value = matchAt(bareWord, text, at);
  if (value && lead.endsWith("'") && text[value.end - 1] === "'") value.end--;
  return value;
}

/** After `name: `, which is YAML or the middle of an error. */
function afterColon(text: string, at: number, lead: string, name: SecretName): Value | undefined {
  if (text[at] === '(' || matchAt(structure, text, at)) return undefined;
  const word = matchAt(bareWord, text, at);
  if (!word) return undefined;
  const first = text.slice(word.start, word.end);
  if (blockScalar.test(first)) return indentedBlock(text, word.end, lead);
  if (first.endsWith(':') || errorWord.test(first)) return undefined;

  const startsLine = /(?:^|\n|\\n|\]: |msg=)[ \t\u00a0]*(?:- )?$/.test(lead);
  if (startsLine) {
    const rest = matchAt(restOfLine, text, at) ?? word;
    const whole = text.slice(rest.start, rest.end);
    if (whole === first) return word;
    if (name.kind === 'password' && !whole.includes(': ')) return rest;
  }
  const core = first.replace(/[.,;)]+$/, '');
  const isWord = /^(?:[A-Za-z][a-z]*(?:[-/'][a-z]+)*|[A-Z]+)$/.test(core);
  const endsLine = /^(?:\\*["nr]|[\r\n]|$)/.test(text.slice(word.end, word.end + 17));
  const isSecret =
    name.kind === 'password'
      ? !isWord || (endsLine && !/\b(?:to|not|invalid|error|\w+ing)\b[^:\n]*$/i.test(lead))
      : !isWord && !errorCode.test(core) && (core.length >= 24 || (core.length >= 8 && /\d/.test(core)));
  return isSecret ? { start: at, end: at + core.length } : undefined;
}

/** YAML allows a lone value on the line below its name. */
function onNextLine(text: string, at: number, lead: string): Value | undefined {
  const indent = /(?:^|\n)([ -]*)$/.exec(lead)?.[1]?.length;
  const [line, spaces = '', word = ''] = /^\r?\n( +)([^\s#]\S*[^\s:])(?=\r?\n|$)/.exec(text.slice(at, at + 4096)) ?? [];
  if (!line || indent === undefined || spaces.length <= indent) return undefined;
  return { start: at + line.length - word.length, end: at + line.length };
}

/** The lines under `name: |`, with real line breaks or escaped ones. */
function indentedBlock(text: string, at: number, lead: string): Value | undefined {
  const indent = /[ -]*$/.exec(lead)?.[0].length ?? 0;
  if (text[at] === '\\') {
    const block = matchAt(new RegExp(String.raw`(?:\\+n {${indent + 1}}(?:[^\\\n]|\\+[^\\n\n])*)+`, 'y'), text, at);
    const opening = matchAt(/\\+n *./y, text, at);
    return block && opening && { start: opening.end - 1, end: block.end };
  }
  const deeper = ' '.repeat(indent + 1);
  const start = lineEnd(text, at) + 1;
  let end = start;
  while (text.startsWith(deeper, end)) end = lineEnd(text, end) + 1;
  return end > start ? { start, end: end - 1 } : undefined;
}
