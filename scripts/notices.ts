import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * The SDK of the Model Context Protocol has other packages built into its files, and ships without their licences.
 * Those that we do not use ourselves, ajv-formats and content-type, are installed for these texts alone.
 */
function builtInto(input: string): string[] {
  if (!input.includes('node_modules/@modelcontextprotocol/')) return [];
  return readFileSync(input, 'utf8').match(/(?<=^\/\/#region \S*\/\.pnpm\/[^/]+\/)node_modules\/\S+/gm) ?? [];
}

/** The licence text of every package that one of the bundled `inputs` belongs to. */
export function notices(inputs: string[]): string {
  const paths = [...inputs, ...inputs.flatMap(builtInto)];
  const folders = new Set(paths.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  return [...folders]
    .sort()
    .map((folder) => {
      const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
      const files = readdirSync(folder).filter((file) => /^(licen[cs]e|(third.party.)?notice)/i.test(file));
      const texts = files.map((file) => readFileSync(join(folder, file), 'utf8'));
      return [`${name} ${version} (${license ?? 'see below'})`, ...texts].join('\n\n');
    })
    .join(`\n\n${'-'.repeat(80)}\n\n`);
}
