/** The constant part of a message: what stays the same when it repeats about other things. */

const variable = /"[^"]{0,2000}"|'[^' ]{1,200}'|[^\s"'=,()[\]{}]+/g;

/** Quoted values and words with digits, paths or domain names become `…`. */
export function shapeOf(message: string): string {
  const text = message.slice(0, 2000).replace(/\s+/g, ' ').trim();
  const blank = (word: string): string => {
    // Structured logs quote their message and their error, and those are the constant part.
    if (word.startsWith('"') && word.includes(' ')) return `"${word.slice(1, -1).replace(variable, blank)}"`;
    return /^["']|\d|\w[./@]\w|^\//.test(word) ? `…${word.endsWith(':') ? ':' : ''}` : word;
  };
  return text.replace(variable, blank).replace(/…(?:[ ,:]*…)+/g, '…');
}

/** The runs of words in a shape, each of which stands as it is in the line's plain text. Longest first. */
export function fragmentsOf(shape: string): string[] {
  const runs = shape.split(/[…"\\]/).map((run) => run.replace(/^\W+|\W+$/g, ''));
  return [...new Set(runs.filter((run) => run.length >= 3))].sort((a, b) => b.length - a.length);
}
