/** What other tools put around a line: CI jobs, Ansible, Terraform, grep, mail and forum quoting. */
import { readQuoted } from './pairs';

const prefixes = [
  /[ \t]+/,
  /[>|│](?: |$)|>/,
  /[-*+] /,
  /\d\d:\d\d:\d\d(?:[.,]\d{1,9})? /, // Jenkins
  /\[[^\]]{1,120}\]:? /, // a job's name
  /##\[\w{1,12}\]/, // GitHub Actions, Azure Pipelines
  /[\w.-]{1,80} {1,40}\| /, // Compose, Zuul
  /[^\s:]{1,255}?(?::\d{1,9}:|-\d{1,9}-(?!\d\d[T ]))|\d{1,9}[:-](?!\d\d[:-])/, // grep -n, with and without a file
  /[^\s:]{1,255}\.(?:logs?|txt|gz):/, // grep
  /\d{1,9}\t/, // cat -n
  /\S{1,200} \((?:local|remote)-exec\): /, // Terraform
];
const prefix = new RegExp(`^(?:${prefixes.map((pattern) => pattern.source).join('|')})`);

/** Starts of lines that are unmistakable, whatever comes before them. */
const unmistakable =
  /(?<=[\s:'"`\]])(?:time="\d|level=[a-z]{4,7} msg=|[IWEF]\d{4} \d\d:\d\d:\d\d\.\d{6} |[A-Z][a-z]{2} [ \d]\d \d\d:\d\d:\d\d \S+ \S+\]: )/;
const longestPrefix = 240;

const ansibleResult = /^(?:fatal|failed): \[[^\]]{1,255}\]/;
const ansibleOutput = /"(?:stderr|stdout)": (?="(?:time=|level=))/;
const listItem = /^(?:"\w{1,20}": )?"/;

/**
 * Ansible reports all of a command's output in one string. Its last line at error level or above says how the
 * command ended.
 */
function lastWord(output: string): string {
  const lines = output.trimEnd().split('\n');
  return lines.findLast((line) => /^(?:time="[^"]*" )?level=(?:error|fatal) /.test(line)) ?? lines.at(-1) ?? '';
}

/** The text inside the outermost wrapper, if there seems to be one. Only a known format inside proves it. */
export function unwrap(text: string): string | undefined {
  const output = ansibleResult.test(text) ? ansibleOutput.exec(text) : null;
  if (output) return lastWord(readQuoted(text, output.index + output[0].length).value);

  const item = listItem.exec(text);
  if (item) {
    const { value, end } = readQuoted(text, item[0].length - 1);
    if (end >= text.length - 1) return lastWord(value);
  }
  if (text.length > 1 && /^['`]/.test(text) && text.endsWith(text.charAt(0))) {
    return text.slice(1, -1).replaceAll("''", "'");
  }
  const start = prefix.exec(text)?.[0].length ?? unmistakable.exec(text.slice(0, longestPrefix))?.index;
  return start === undefined ? undefined : text.slice(start);
}
