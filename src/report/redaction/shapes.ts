/** Secrets known by their own form or by the syntax around them. */
import { isPlaceholder, type Secret, type SecretKind } from './secret';

/**
 * The secret is a pattern's first group, or else all of it. Every repeat is bounded or consumes what it reads.
 * Patterns start with fixed text and then look behind, which is ten times as fast as the other way round.
 */
const shapes: [SecretKind, RegExp][] = [
  // A password in a URL may hold the very characters that should have been escaped. `host:port/…@` is no login.
  ['password', /:\/\/[^\s/:"'[\]]{0,100}:(?!\d{1,5}[/,?])((?:(?!:\/\/)[^\s"]){1,200})@(?!sha\d{3}:)(?=[\w[])/dg],
  ['password', /(?:proxy|_url)\\{0,7}"?[=:] ?\\{0,7}["']?[\w.%@-]{1,64}:(?!\/\/)([^\s"]{1,200})@(?=[\w[])/dgi],
  [
    'password',
    /curl\b[^\n]{0,300}?\s(?:-u|-U|--user|--proxy-user)[ =]\\{0,7}["']?(?!\d+:\d)[\w.@\\-]{1,64}:([^\s"'\\]{1,200})/dg,
  ],
  ['password', /\bipmitool\b[^\n]{0,200}? -P ?["']?([^\s"']{1,200})/dg],
  ['password', /\b(?:sshpass|(?:oc|podman|docker|skopeo|az) login)\b[^\n]{0,200}? -p[ =]?["']?([^\s"']{1,200})/dg],
  [
    'password',
    /htpasswd (?:-\w{1,8} ){0,3}-\w{0,8}b\w{0,8} (?:-\w{1,8} ){0,3}\S{1,200} \S{1,64} ["']?([^\s"']{1,200})/dg,
  ],
  ['password', /@tcp\((?<=\w:([^\s:"]{1,200})@tcp\()/dg],
  // In a sentence, only what is quoted or is plainly no word.
  ['password', /password(?: for [\w.@-]{1,64})?(?: is| was)? \\{0,7}["']([^\s"'\\]{1,200})\\{0,7}["']/dgi],
  [
    'password',
    /[Pp]assword(?: for [\w.@-]{1,64})?(?: is| was)? (?=[^\s"]{0,40}\d)(?=[^\s"]{0,40}[A-Z])(?=[^\s"]{0,40}[a-z])([^\s"'\\:/]{8,200})(?<![.,;])/dg,
  ],
  ['token', /[Tt]oken(?: is)? (?=[\w-]{0,40}\d)(?=[\w-]{0,40}[A-Z])([\w+=-]{20,})/dg],
  ['token', /https:\/\/([\w-]{20,200})@/dg],
  // kubeadmin's. Names of that form are in lower case.
  ['password', /-[^\W_]{5}-[^\W_]{5}-[^\W_]{5}(?![\w-])(?<=(?:^|[^\w-]|\\n)(?=[a-z\d-]{0,22}[A-Z])([^\W_]{5}.{18}))/dg],
  ['password', /\$(?:2[abxy]|[156y]|apr1)\$[\w./$=]{20,200}/dg],
  ['token', /authorization\\{0,7}["']?[:=] ?\[?\\{0,7}["']?(?:bearer|basic|token|negotiate) ([\w.~+/=-]{4,})/dgi],
  ['token', /authorization\\{0,7}["']?: ?\[?\\{0,7}["']?(?=[\w.~+/=-]{0,40}\d)([\w.~+/=-]{16,})/dgi],
  ['token', /\bBearer (?=[\w.~+/-]{0,40}\d)([\w.~+/=-]{16,})/dg],
  ['token', /\b(?:Set-)?Cookie\\{0,7}"?: ?\[?\\{0,7}"?[\w.-]{1,64}=([^\r\n"\\]{8,})/dg],
  ['token', /eyJ(?<=(?:^|[^\w-]|\\n)eyJ)[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*){0,3}/dg],
  ['token', /\b(?:sha256~[\w-]{43}|gh[pousr]_\w{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}|ya29\.[\w.-]{20,})/dg],
  ['cloud key', /\b(?:A[KS]IA[A-Z\d]{16}\b|AIza[\w-]{35})/dg],
  [
    'URL signature',
    /(?:[?&;]|\\u0026)(?:X-(?:Amz|Goog)-(?:Signature|Credential|Security-Token)|Signature|sig|temp_url_sig|hmac)=([^\s&"'\\]+)/dgi,
  ],
];

export function findShapes(text: string): Secret[] {
  const found: Secret[] = [];
  for (const [kind, pattern] of shapes) {
    for (const { indices } of text.matchAll(pattern)) {
      const [start, end] = indices?.[1] ?? indices?.[0] ?? [0, 0];
      if (!isPlaceholder(text.slice(start, end))) found.push({ start, end, kind });
    }
  }
  return found;
}
