/** What `-o yaml` and `-o json` have in common. */

export const indentOf = (line: string): number => line.search(/\S/);

/** Gives the line of an offset. A list of pods asks thousands of times, so the text is read only once. */
export function lineFinder(text: string): (offset: number) => number {
  let ends: number[] | undefined;
  return (offset) => {
    ends ??= Array.from(text.matchAll(/\n/g), ({ index }) => index);
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (ends[middle]! < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  };
}

export const kindOfItems = (kind: string | undefined): string | undefined => kind?.replace(/List$/, '') || undefined;
