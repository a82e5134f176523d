import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { openBundle } from '../../../src/bundle';
import { analyze } from '../../../src/diagnosis';
import { builtInCatalogue } from '../../../src/rules';

export const bootkube = 'bootstrap/journals/bootkube.log';
export const wholeJournal = 'bootstrap/journals/journal.log.gz';
export const kubelet = 'control-plane/192.0.2.11/journals/kubelet.log';

/** A line that the built-in rules call harmless. */
export const noise =
  'E0303 10:15:00.000000 7 kubelet.go:1495] "Image garbage collection failed once. Stats initialization may not have completed yet" err="failed to get imageFs info: unable to find data in memory cache"';

export const short = (clock, message, program = 'prog[7]') => `Mar 03 ${clock} host ${program}: ${message}`;
export const withUnit = (clock, message, unit = 'prog.service[7]') =>
  `Tue 2026-03-03 ${clock} UTC host ${unit}: ${message}`;

/** Writes the files, given as lines, into a log bundle of 3 March 2026, and analyses it. */
export async function withBundle(files, use) {
  const scratch = mkdtempSync(join(tmpdir(), 'timeline-'));
  const folder = join(scratch, 'log-bundle-20260303104512');
  try {
    for (const [path, lines] of Object.entries({ [bootkube]: [], ...files })) {
      const text = lines.join('\n');
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), path.endsWith('.gz') ? gzipSync(text) : text);
    }
    const opened = await openBundle(folder);
    try {
      const { bundle } = opened;
      const catalogue = builtInCatalogue();
      return await use({ bundle, catalogue, analysis: await analyze(bundle, { catalogue }) });
    } finally {
      await opened.close();
    }
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
