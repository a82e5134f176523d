/**
 * Writes the text of a journal export as an export again, so that the copy opens as the original did. It has only
 * the fields that the text shows: the others, command lines among them, were never checked.
 */
const entryStart = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)\.(\d{6})\+00:00 (\S+) ([^\s[]+)(?:\[(\S+)\])?: /;
const bootStart = /^-- Boot (\S+) --$/;

export async function* asJournalExport(pieces: AsyncIterable<string>): AsyncGenerator<Buffer> {
  // The text names a boot only where it changes.
  let boot = '1'.repeat(32);
  let fields = '';
  let message: string[] = [];
  let entries: Buffer[] = [];
  const finish = (): void => {
    if (fields) entries.push(entry(fields, message));
  };

  for await (const piece of pieces) {
    for (const line of piece.replace(/\n$/, '').split('\n')) {
      const start = entryStart.exec(line);
      if (!start) {
        const nextBoot = bootStart.exec(line)?.[1];
        if (nextBoot) boot = nextBoot;
        else message.push(line);
        continue;
      }
      finish();
      const [prefix, second, micros, host, source = '', pid] = start;
      fields =
        `__REALTIME_TIMESTAMP=${Date.parse(`${second}Z`) * 1000 + Number(micros)}\n_BOOT_ID=${boot}\n_HOSTNAME=${host}\n` +
        `${source.endsWith('.service') ? '_SYSTEMD_UNIT' : 'SYSLOG_IDENTIFIER'}=${source}\n${pid ? `_PID=${pid}\n` : ''}`;
      message = [line.slice(prefix.length)];
    }
    yield Buffer.concat(entries);
    entries = [];
  }
  finish();
  yield Buffer.concat(entries);
}

function entry(fields: string, [first = '', ...rest]: string[]): Buffer {
  if (rest.length === 0 && !/\p{Cc}/u.test(first)) return Buffer.from(`${fields}MESSAGE=${first}\n\n`);
  const indent = rest.reduce((least, line) => Math.min(least, line.search(/[^ ]|$/)), Infinity);
  // An empty last line would be dropped on reading, and later lines would move up.
  const value = Buffer.from([first, ...rest.map((line) => line.slice(indent))].join('\n').replace(/\n$/, '\n '));
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(value.length));
  return Buffer.concat([Buffer.from(`${fields}MESSAGE\n`), length, value, Buffer.from('\n\n')]);
}
