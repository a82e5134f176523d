/** Colour codes, raw or as Go, JSON, syslog and pagers spell them, and characters that take no room. */
const colourCode =
  // eslint-disable-next-line no-control-regex
  /(?:\x1b|\\{1,8}(?:x1[bB]|u001[bB]|033|e)|#033|\^\[|ESC|[␛←\ufffd])\[[\d;]{0,20}[mK]|[\0\u200b\ufeff]/g;

/** As HTML, JSON, Go and word processors spell a quote. */
const spelledQuote = /&quot;|&#34;|\\u0022|\\x22|[“”]/;

const disguise = new RegExp(`${colourCode.source}|(${spelledQuote.source})`, 'g');

/** Text without colour codes and with plain quotes. `offsetOf` maps back, and must be asked in rising order. */
export function plainView(written: string): { text: string; offsetOf: (offset: number) => number } {
  const cuts: { at: number; removed: number }[] = [];
  let removed = 0;
  const text = written.replace(disguise, (found: string, quote: string | undefined, index: number) => {
    const kept = quote ? '"' : '';
    cuts.push({ at: index - removed + kept.length, removed: (removed += found.length - kept.length) });
    return kept;
  });
  let passed = 0;
  const offsetOf = (offset: number): number => {
    while ((cuts[passed]?.at ?? Infinity) <= offset) passed++;
    return offset + (cuts[passed - 1]?.removed ?? 0);
  };
  return { text, offsetOf };
}
