/** Secrets that span lines: PEM blocks, and the data of Kubernetes Secrets. */
import { isPlaceholder, lineEnd, type Secret } from './secret';

const privateKey = /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----/g;

export function findPrivateKeys(text: string): Secret[] {
  return findPemBodies(text, privateKey).map((body) => ({ ...body, kind: 'private key' }));
}

export function findCertificates(text: string): Secret[] {
  return findPemBodies(text, /-----BEGIN CERTIFICATE(?: REQUEST)?-----/g).map((body) => ({
    ...body,
    kind: 'certificate',
  }));
}

/** The bodies of the PEM blocks that `header` opens. A log may prefix each line, mix in others, or cut the block. */
function findPemBodies(text: string, header: RegExp): { start: number; end: number }[] {
  const found = [];
  const pattern = new RegExp(header);
  const sameLine = /(?:[\w+/=:, ]|-(?!----)|\\+[nr/]|\\+u00[\da-f]{2}){16,20000}/iy;
  while (pattern.exec(text)) {
    let at = (sameLine.lastIndex = pattern.lastIndex);
    const body = sameLine.exec(text)?.[0] ?? '';
    if (/[\w+/]{16}/.test(body)) found.push({ start: at, end: (at += body.length) });
    pattern.lastIndex = at;
    if (!/^\\{0,8}n?["', ]{0,3}\r?\n/.test(text.slice(at, at + 16))) continue;

    for (let strangers = 0; strangers < 5 && (at = lineEnd(text, at) + 1) < text.length;) {
      const end = lineEnd(text, at);
      const from = Math.max(at, end - 200);
      const line = text.slice(from, end);
      if (line.includes('-----')) break;
      const last = /(?<![\w+/])([A-Za-z\d+/]+={0,2})(?:\\+n)?["', ]*\r?$/.exec(line);
      const data = last?.[1] ?? '';
      const closes = text.slice(end + 1, Math.min(lineEnd(text, end + 1), end + 300)).includes('-----END');
      if (last && (data.length >= 40 || data.endsWith('=') || closes)) {
        if (!isPlaceholder(data)) found.push({ start: from + last.index, end: from + last.index + data.length });
        strangers = 0;
      } else strangers++;
    }
  }
  return found;
}

const secretKind = /\bkind\\*"?: ?\\*["']?Secret\b/;
const yamlData = /^( *(?:- )?)(?:data|stringData):[ \t]*\r?\n/gm;
const jsonData = /"(?:data|stringData)\\{0,7}": ?\{[^{}]*\}/g;

/** Every value under a Secret's `data` or `stringData`, whatever its key. */
export function findSecretData(text: string): Secret[] {
  if (!secretKind.test(text)) return [];
  const found: Secret[] = [];
  const add = (offset: number, values: Iterable<RegExpExecArray>): void => {
    for (const value of values) {
      const [start, end] = value.indices?.[1] ?? [0, 0];
      if (!isPlaceholder(value[1] ?? '')) found.push({ start: offset + start, end: offset + end, kind: 'Secret data' });
    }
  };

  const pattern = new RegExp(yamlData);
  for (let match; (match = pattern.exec(text));) {
    const deeper = ' '.repeat((match[1] ?? '').length + 1);
    const start = pattern.lastIndex;
    let end = start;
    while (text.startsWith(deeper, end) || text[end] === '\n') end = lineEnd(text, end) + 1;
    if (!belongsToSecret(text, match.index, end)) continue;
    const block = text.slice(start, end);
    const keyIndent = /^ */.exec(block)?.[0].length ?? 0;
    const value = String.raw`^(?: {${keyIndent}}[^\s:]+: +(?![ |>])| {${keyIndent + 1},}(?! ))([^\r\n]+)`;
    add(start, block.matchAll(new RegExp(value, 'dgm')));
    pattern.lastIndex = end;
  }
  for (const { 0: block, index } of text.matchAll(jsonData)) {
    if (belongsToSecret(text, index, index + block.length)) add(index, block.matchAll(/": ?\\{0,7}"([^"\\]+)/dg));
  }
  return found;
}

/** Programs sort `kind` just after `data`; people write it before. */
function belongsToSecret(text: string, start: number, end: number): boolean {
  const after = /^[\s,\\"]*(?:immutable\W+\w+[\s,\\"]*)?kind\W+(\w+)/.exec(text.slice(end, end + 200));
  if (after) return after[1] === 'Secret';
  const before = text.slice(Math.max(0, start - 2000), start);
  return secretKind.test(before.slice(before.lastIndexOf('\n---') + 1));
}
