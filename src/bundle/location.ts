/** Columns of a line, in UTF-16 units from 0; `end` is exclusive. */
export interface Range {
  start: number;
  end: number;
}

/** A place in a bundle. */
export interface Location {
  /**
   * Relative to the path that was opened, with `/`; for a lone file, its name. It passes through
   * archives as if they were folders: `a.tar.gz/bootstrap/journals/journal.log.gz`.
   */
  file: string;
  /** From 1, in the decoded text. Only `\n` ends a line. */
  line: number;
  range?: Range;
}

/** A location with the text of its line. */
export interface Quote extends Location {
  text: string;
  /** The whole message, when YAML folded it over several lines and `text` is only one of them. */
  unfolded?: string;
}
