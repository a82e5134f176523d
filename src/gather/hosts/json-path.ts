/** The value at `path` in parsed JSON or YAML of unknown shape. */
export function valueAt(data: unknown, ...path: (string | number)[]): unknown {
  return path.reduce((value, key) => (value as Record<string | number, unknown> | null | undefined)?.[key], data);
}

/** The text at `path`, unless it is absent, empty or not text. */
export function textAt(data: unknown, ...path: (string | number)[]): string | undefined {
  const value = valueAt(data, ...path);
  return typeof value === 'string' && value !== '' ? value : undefined;
}

/** The items of the list at `path`; none when there is no list. */
export function listAt(data: unknown, ...path: (string | number)[]): unknown[] {
  const value = valueAt(data, ...path);
  return Array.isArray(value) ? value : [];
}
