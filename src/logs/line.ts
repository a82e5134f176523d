export type Level = 'trace' | 'debug' | 'info' | 'warning' | 'error' | 'fatal';

export type Format =
  | 'journal' // short, short-precise, short-iso, with-unit
  | 'journal-json'
  | 'klog'
  | 'json' // Kubernetes JSON, etcd's zap
  | 'cri'
  | 'capnslog'
  | 'logrus' // time="…" level=… msg="…": the installer's log file, the assisted services
  | 'console' // the installer on a terminal or in a pipe
  | 'kernel'; // [   42.123456] on a console, Ignition included

/** What a log line leaves out about its time. */
export interface TimeHint {
  /** A moment within half a year of the line, in epoch milliseconds. It supplies the year. */
  near: number;
  /** Minutes east of UTC, for times written without a zone. */
  zoneMinutes: number;
}

/** One line, decoded. Where formats nest, the outer time and the inner level and message count. */
export interface LogLine {
  /** Outermost first. Empty for a line with no prefix that we know. */
  formats: Format[];
  /** Epoch milliseconds. */
  time?: number;
  /** Seconds since boot, on a console. */
  uptime?: number;
  level?: Level;
  /** As the line gives it. It changes within one journal, so it does not identify a host. */
  host?: string;
  /** The program or unit that wrote the line. */
  source?: string;
  pid?: number;
  /** The place in the program's source, such as `sync.go:88`. */
  caller?: string;
  /** Without prefixes, colour codes and the quoting of `msg="…"`. The error of a JSON line is appended. */
  message: string;
  /** Other keys and values that the line carries. */
  fields?: Record<string, string>;
}
