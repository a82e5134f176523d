/** The extension host calls `run`. It writes each test's result to the file that the environment names. */
import { renameSync, writeFileSync } from 'node:fs';
import Mocha from 'mocha';
import { patience } from '../retry';

export async function run(): Promise<void> {
  const results: { title: string; error?: string }[] = [];
  try {
    const mocha = new Mocha({ timeout: 2 * patience, reporter: 'min' });
    mocha.suite.emit('pre-require', globalThis, 'suite', mocha);
    await import('./suite');
    await new Promise((ended) => {
      mocha
        .run(ended)
        .on('pass', (test) => results.push({ title: test.title }))
        .on('fail', (test, error) => results.push({ title: test.title, error: error.stack }));
    });
  } catch (error) {
    results.push({ title: 'loading the suite', error: error.stack });
  }
  const path = process.env.SUITE_RESULTS;
  writeFileSync(`${path}.part`, JSON.stringify(results));
  renameSync(`${path}.part`, path);
}
