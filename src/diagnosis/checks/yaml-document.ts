import { readText, type BundleFile, type Quote } from '../../bundle';

export interface YamlDocument {
  value: unknown;
  /** The line on which the value at `path` begins, or the first line. */
  quote(...path: (string | number)[]): Quote;
}

const maxBytes = 1024 * 1024;

/** Undefined for a file that is not YAML, or is far larger than a Kubernetes object can be. */
export async function readYaml(file: BundleFile): Promise<YamlDocument | undefined> {
  if (file.size > maxBytes) return undefined;
  const [text, { parseDocument, isNode }] = await Promise.all([readText(file), import('yaml')]);
  try {
    const document = parseDocument(text);
    if (document.errors.length > 0) return undefined;
    return {
      value: document.toJS(),
      quote(...path) {
        const node: unknown = document.getIn(path, true);
        const line = text.slice(0, (isNode(node) && node.range?.[0]) || 0).split('\n').length;
        return { file: file.path, line, text: text.split(/\r?\n/)[line - 1] ?? '' };
      },
    };
  } catch {
    return undefined; // Nested too deeply, or an alias that expands without end.
  }
}
