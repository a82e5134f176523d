import type { Layer, Level } from '../line';
import { printable } from '../printable';

/** Whatever a unit prints gets priority 6, errors too, so that one says nothing. */
const priorities: (Level | undefined)[] = ['fatal', 'fatal', 'fatal', 'error', 'warning', 'info', undefined, 'debug'];

/** A value is text, an array of bytes, an array of repeated values, or null when it was too large. */
function textOf(value: unknown): string | undefined {
  const one: unknown = Array.isArray(value) && typeof value[0] !== 'number' ? value[0] : value;
  if (typeof one === 'string') return printable(one);
  if (!Array.isArray(one) || !one.every((byte) => typeof byte === 'number')) return undefined;
  return printable(Buffer.from(one).toString());
}

/** An entry of `journalctl -o json`. */
export function decodeJournalEntry(entry: Record<string, unknown>): Layer {
  const microseconds = Number(textOf(entry._SOURCE_REALTIME_TIMESTAMP) ?? textOf(entry.__REALTIME_TIMESTAMP));
  const pid = Number(textOf(entry._PID) ?? textOf(entry.SYSLOG_PID));
  const unit = textOf(entry._SYSTEMD_UNIT);
  return {
    format: 'journal-json',
    time: microseconds >= 0 && microseconds < 1e17 ? Math.floor(microseconds / 1000) : undefined,
    level: priorities[Number(textOf(entry.PRIORITY) ?? 6)],
    host: textOf(entry._HOSTNAME),
    source: textOf(entry.SYSLOG_IDENTIFIER) ?? textOf(entry._COMM) ?? unit,
    pid: Number.isInteger(pid) ? pid : undefined,
    message: textOf(entry.MESSAGE) ?? '',
    fields: unit === undefined ? undefined : { unit },
  };
}
