const english = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const englishMonths = new Map(english.map((name, month) => [name, [month]]));

const languages =
  'de de-AT fr es pt it nl sv da nb fi pl cs sk sl hr hu ro bg ru uk sr el tr ca et lv lt id ms th he ar hi'.split(' ');

let names: { name: string; month: number }[] | undefined;
const found = new Map<string, number[]>();
const maxFound = 1000;

function fold(name: string): string {
  return name
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\p{M}.]/gu, '');
}

function namesInOtherLanguages(): { name: string; month: number }[] {
  return languages.flatMap((language) =>
    (['short', 'long'] as const).flatMap((length) => {
      const format = new Intl.DateTimeFormat(language, { month: length, timeZone: 'UTC', calendar: 'gregory' });
      return english.map((_, month) => ({ name: fold(format.format(Date.UTC(2001, month, 15))), month }));
    }),
  );
}

/**
 * The months, from 0, that `journalctl` may mean by a word. There can be several: `lip` is July in Polish and
 * June in Croatian.
 */
export function monthsNamed(word: string): number[] {
  const known = englishMonths.get(word.toLowerCase()) ?? found.get(word);
  if (known) return known;
  const numbered = /^(1[0-2]|0?[1-9])[月월]$/.exec(word);
  if (numbered) return [Number(numbered[1]) - 1];

  // The C library and Intl shorten names differently, so a word may also be the start of a name.
  const folded = fold(word);
  names ??= namesInOtherLanguages();
  let matches = names.filter(({ name }) => name === folded);
  if (matches.length === 0 && folded.length >= 3) matches = names.filter(({ name }) => name.startsWith(folded));
  const months = [...new Set(matches.map(({ month }) => month))];
  if (found.size < maxFound) found.set(word, months);
  return months;
}
