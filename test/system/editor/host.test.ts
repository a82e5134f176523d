/** Runs host/suite.ts in a real extension host: code-server's where that is installed, and otherwise a desktop's. */
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runTests } from '@vscode/test-electron';
import { rules, writeFiles } from '../../unit/server/logs';
import { findCodeServer } from './programs';
import { retry } from './retry';
import { buildForHost, projectRoot, startWorkbench } from './workbench';

const wholeSuite = 10 * 60_000;

describe('the extension host', () => {
  it('passes the suite that runs inside it', async function () {
    this.timeout(wholeSuite + 120_000);
    const extensionTests = await buildForHost(join(__dirname, 'host/run.ts'));

    const scratch = mkdtempSync(join(tmpdir(), 'host-test-'));
    const folder = writeFiles(join(scratch, 'install'), {
      '.openshift_install.log': 'time="2026-03-03T10:00:00Z" level=debug msg="OpenShift Installer 4.18.4"\n',
      '.bootstrap-triage/rules/mill.yaml': rules,
    });
    const env = { SUITE_RESULTS: join(scratch, 'results.json') };
    let workbench;
    try {
      if (findCodeServer()) {
        workbench = await startWorkbench({ folder, env, extensionTests });
      } else {
        await runTests({
          extensionDevelopmentPath: projectRoot,
          extensionTestsPath: extensionTests,
          extensionTestsEnv: env,
          launchArgs: [
            folder,
            '--disable-extensions',
            '--disable-workspace-trust',
            `--user-data-dir=${join(scratch, 'data')}`,
          ],
        });
      }
      const results = await retry(() => JSON.parse(readFileSync(env.SUITE_RESULTS, 'utf8')), wholeSuite);
      const failures = results.filter(({ error }) => error).map(({ title, error }) => `${title}\n${error}`);
      assert.ok(failures.length === 0, failures.join('\n\n'));
      assert.ok(results.length > 0, 'The suite ran no test.');
    } finally {
      await workbench?.stop();
      rmSync(scratch, { recursive: true, force: true, maxRetries: 10 });
    }
  });
});
