import pLimit from 'p-limit';

/** Works on at most `limit` items at a time. The results are in the order of the items. */
export function atOnce<Item, Result>(
  limit: number,
  items: Iterable<Item>,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const limited = pLimit(limit);
  return Promise.all([...items].map((item) => limited(work, item)));
}
