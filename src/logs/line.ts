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
  | 'kernel' // [   42.123456] on a console, Ignition included
  | 'zap' // zap's tab-separated console form, as controllers write it
  | 'go' // 2026/03/03 10:15:02, from Go's standard logger
  | 'python' // Python's logging and Ironic's oslo.log
  | 'tagged' // a level word first: Ignition's `INFO     :`, NetworkManager's `<warn>`, CoreDNS's `[ERROR]`
  | 'timestamp'; // a date and time, then text in no format that we know

/** What a log line leaves out about its time. */
export interface TimeHint {
  /** A moment within half a year of the line, in epoch milliseconds. It supplies the year. */
  near: number;
  /** Minutes east of UTC, for times written without a zone. */
  zoneMinutes: number;
}

/** One line, decoded. Where formats nest, the outer time and the inner level and message count. */
export interface LogLine {
  /** Outermost first. Empty for a line with no prefix that we know. What a CI job or grep put in front is not listed. */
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

/** What one format's prefix says. `message` is the rest of the line, which may be in another format. */
export type Layer = Omit<LogLine, 'formats'> & { format: Format };

/** Decodes text that starts with its format's prefix, and gives undefined for any other. */
export type Decoder = (text: string, hint: TimeHint) => Layer | undefined;
