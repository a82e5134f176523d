import { join } from 'node:path';
import { Option } from 'commander';
import { openBundle, openStream } from '../bundle';
import { analyze, type AnalysisContext } from '../diagnosis';
import { printable } from '../logs';
import { loadCatalogue, type Catalogue } from '../rules';

export interface RulesFlags {
  rules?: string[];
}

export function rulesOption(): Option {
  return new Option('--rules <path>', 'team rules: a YAML file or a folder of them (repeatable)').argParser(
    (path: string, earlier: string[] | undefined) => [...(earlier ?? []), path],
  );
}

/** Faulty rules are reported on standard error, and the others are used. */
export async function catalogueFor({ rules = [] }: RulesFlags): Promise<{ catalogue: Catalogue; faulty: boolean }> {
  const { catalogue, problems } = await loadCatalogue(rules);
  for (const { file, line, message, remedy } of problems)
    console.error(printable(`${file}:${line}: ${message}. ${remedy}`));
  return { catalogue, faulty: problems.length > 0 };
}

/** Opens and analyses `path` (`-` is standard input). Its private copies last until `use` is done. */
export async function withAnalysis<T>(
  path: string,
  options: RulesFlags & { catalogue?: Catalogue },
  use: (context: AnalysisContext) => T | Promise<T>,
): Promise<T> {
  const catalogue = options.catalogue ?? (await catalogueFor(options)).catalogue;
  const opened = await (path === '-' ? openStream('stdin', process.stdin) : openBundle(path));
  try {
    const { bundle } = opened;
    const analysis = await analyze(bundle, { catalogue, workerScript: join(__dirname, 'scan-worker.js') });
    return await use({ bundle, analysis, catalogue });
  } finally {
    await opened.close();
  }
}
