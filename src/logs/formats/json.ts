import { levelOf } from '../level';
import type { Decoder, Layer, TimeHint } from '../line';
import { someFields, withError } from '../pairs';
import { printable } from '../printable';
import { epochTime, parseTimestamp } from '../time';
import { decodeJournalEntry } from './journal-json';

const ownKeys = new Set(['level', 'severity', 'ts', 'time', 'timestamp', 'msg', 'message', 'caller', 'v']);

function textOf(value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined;
  return printable(typeof value === 'string' ? value : JSON.stringify(value));
}

function decodeEntry(entry: Record<string, unknown>, hint: TimeHint): Layer | undefined {
  const stamp = entry.ts ?? entry.time ?? entry.timestamp;
  const message = textOf(entry.msg ?? entry.message);
  const named = levelOf(textOf(entry.level ?? entry.severity));
  if (message === undefined || (stamp === undefined && named === undefined)) return undefined;

  const fields: Record<string, string> = {};
  for (const name of Object.keys(entry)) {
    if (!ownKeys.has(name)) fields[printable(name)] = textOf(entry[name]) ?? 'null';
  }
  return {
    format: 'json',
    time: typeof stamp === 'number' ? epochTime(stamp) : parseTimestamp(textOf(stamp) ?? '', hint),
    // Kubernetes writes no level: its info entries have a verbosity and its errors have none.
    level: named ?? ('v' in entry ? 'info' : 'err' in entry || 'caller' in entry ? 'error' : undefined),
    caller: textOf(entry.caller),
    message: withError(message, fields.error ?? fields.err),
    fields: someFields(fields),
  };
}

const zapStart = /^\{"level":"(\w{1,8})","ts":"([^"]{1,40})",/;

/** zap (etcd), Kubernetes' JSON format and `journalctl -o json`. */
export const decodeJson: Decoder = (text, hint) => {
  if (!text.startsWith('{"') && !text.startsWith('{ "')) return undefined;
  try {
    const entry = JSON.parse(text) as Record<string, unknown>;
    return '__REALTIME_TIMESTAMP' in entry ? decodeJournalEntry(entry) : decodeEntry(entry, hint);
  } catch {
    // Pagers and pastes cut long lines short. The level and the time are still there.
    const [prefix, level, stamp = ''] = zapStart.exec(text) ?? [];
    if (prefix === undefined) return undefined;
    const message = text.slice(prefix.length);
    return { format: 'json', time: parseTimestamp(stamp, hint), level: levelOf(level), message };
  }
};
