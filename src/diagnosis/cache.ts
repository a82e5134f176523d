import type { BundleFile } from '../bundle';
import type { Catalogue } from '../rules';

/** What has been read from the files of one bundle. A file's entries go when it changes, and all when the rules do. */
export class ScanCache {
  private catalogue?: Catalogue;
  private readonly files = new Map<string, { stamp: string; values: Map<string, unknown> }>();

  /** Begins an analysis of these files. */
  use(catalogue: Catalogue, files: BundleFile[]): void {
    const stamps = new Map(files.map(({ path, stamp }) => [path, stamp]));
    for (const [path, { stamp }] of this.files) {
      if (catalogue !== this.catalogue || stamps.get(path) !== stamp) this.files.delete(path);
    }
    this.catalogue = catalogue;
  }

  /** Computes the values that are missing in one call, which gives one for each file that it is passed. */
  async rememberAll<T>(
    files: BundleFile[],
    what: string,
    compute: (files: BundleFile[]) => Promise<T[]>,
  ): Promise<T[]> {
    const stores = files.map((file) => this.storeOf(file));
    const missing = [...files.keys()].filter((index) => !stores[index]!.has(what));
    if (missing.length > 0) {
      const values = await compute(missing.map((index) => files[index]!));
      missing.forEach((index, position) => stores[index]!.set(what, values[position]));
    }
    return stores.map((store) => store.get(what) as T);
  }

  async remember<T>(file: BundleFile, what: string, compute: () => Promise<T>): Promise<T> {
    return (await this.rememberAll([file], what, async () => [await compute()]))[0]!;
  }

  private storeOf({ path, stamp }: BundleFile): Map<string, unknown> {
    if (this.files.get(path)?.stamp !== stamp) this.files.set(path, { stamp, values: new Map() });
    return this.files.get(path)!.values;
  }
}

export function createScanCache(): ScanCache {
  return new ScanCache();
}
