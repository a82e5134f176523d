/** The packaged extension, installed in a real editor and used with the mouse and the keyboard. */
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { create } from 'tar';
import { hugeJournal, journal, messages, rules, writeFiles } from '../../unit/server/logs';
import { activeTab, editorText, hoverOver, lens, overview, verdictRow } from './looking';
import { retry } from './retry';
import { projectRoot, startWorkbench, type Workbench } from './workbench';

const example = 'log-bundle-20260303104512';

describe('the installed extension', () => {
  let scratch: string;
  before(() => (scratch = mkdtempSync(join(tmpdir(), 'browser-test-'))));
  after(() => rmSync(scratch, { recursive: true, force: true }));

  // One visit, in order: starting an editor takes longer than any of its steps.
  describe('in an unrelated workspace', () => {
    let editor: Workbench;
    let archive: string;

    before(async () => {
      archive = join(scratch, `${example}.tar.gz`);
      await create({ gzip: true, cwd: join(projectRoot, 'examples'), file: archive }, [example]);
      const folder = writeFiles(join(scratch, 'website'), { 'app.log': journal(messages.cause) });
      const huge = { 'bootstrap/journals/bootkube.log': hugeJournal(260_000, 123_456) };
      writeFiles(join(scratch, 'huge'), huge);
      const settings = { 'bootstrapTriage.rules': [writeFiles(join(scratch, 'rules'), { 'mill.yaml': rules })] };
      editor = await startWorkbench({ folder, settings });
    });
    after(() => editor?.stop());

    async function open(kind: string, path: string) {
      await editor.command('Open log bundle');
      await editor.pick(kind);
      await editor.choosePath(path);
    }

    it('opens nothing, and offers to', async () => {
      await editor.showView();
      await editor.page.getByRole('button', { name: 'Open log bundle' }).last().waitFor();
      assert.equal(await editor.page.locator('.sidebar .monaco-list-row:visible').count(), 0);
    });

    it('opens an archive, goes to the line of its verdict and explains it in a hover', async () => {
      const { page } = editor;
      await open('Archive or log file', archive);
      await verdictRow(page).click();
      const hover = await hoverOver(page, page.locator('.squiggly-error'), 'Verdict:');
      assert.match(await hover.innerText(), /mirror[^]*Next/i);
      assert.match(await editorText(page), /manifest\s+unknown/);
      await page.locator('.statusbar-item', { hasText: 'OpenShift Log' }).waitFor();
    });

    it('shows the overview, copies a command from it and follows its evidence', async () => {
      const { page } = editor;
      await editor.command('Close All Editors');
      await editor.command('Show overview');
      await overview(page).locator('.chart .bar').first().waitFor();
      assert.match(await overview(page).locator('h1').innerText(), /mirror/i);
      await overview(page).locator('.copy').first().click();
      await retry(async () => assert.match(await page.evaluate('navigator.clipboard.readText()'), /^\w\S* \S/));
      await overview(page).locator('.quote figcaption button').first().click();
      await page.locator('.squiggly-error').first().waitFor();
    });

    it('goes from the chart to the timeline, filters it by host, and jumps back to a log', async () => {
      const { page } = editor;
      await overview(page).locator('#bar-timeline').click();
      await activeTab(page, 'Timeline').waitFor();
      await editor.command('Filter the timeline');
      await editor.pick('Hosts: all');
      await editor.pick('192.0.2.12');
      await editor.confirm();
      await retry(async () => {
        await page.keyboard.press('Control+Home');
        await lens(page, /Hosts:\s192\.0\.2\.12/).waitFor({ timeout: 2000 });
      });
      assert.deepEqual([...new Set((await editorText(page)).match(/(?<=^\d\d:\d\d:\d\d )\S+/gm))], ['192.0.2.12']);
      await retry(async () => assert.equal(await page.locator('.tab', { hasText: 'Timeline' }).count(), 1));

      await page.keyboard.press('Control+End');
      await editor.command('Go to source line');
      await activeTab(page, /\.log/).waitFor();
      await retry(async () => assert.match(await editorText(page), /master-1/));
    });

    it('brings the bundle back after a reload, with the tabs of its member, timeline and overview', async () => {
      const { page } = editor;
      const tabs = () => page.locator('.tab .label-name').allInnerTexts();
      const before = await tabs();
      await editor.reload();
      await verdictRow(page).waitFor();
      await overview(page).locator('.chart .bar').first().waitFor();
      await retry(async () => assert.match(await editorText(page), /master-1/));
      assert.deepEqual(await tabs(), before);
      await page.locator('.tab', { hasText: 'Timeline' }).click();
      await retry(async () => assert.match(await editorText(page), /^\d\d:\d\d:\d\d 192\.0\.2\.12/m));
      await verdictRow(page).click();
      await hoverOver(page, page.locator('.squiggly-error'), 'Verdict:');
    });

    it('saves a report and exports a redacted bundle', async () => {
      mkdirSync(join(scratch, 'out'));
      await editor.command('Save report');
      await editor.choosePath(join(scratch, 'out/report.md'));
      await activeTab(editor.page, 'report.md').waitFor();
      assert.match(readFileSync(join(scratch, 'out/report.md'), 'utf8'), /manifest unknown/);

      await editor.command('Export redacted bundle');
      await editor.pick('Remove secrets');
      await editor.choosePath(join(scratch, 'out/safe.tar.gz'));
      await editor.page.getByRole('button', { name: 'Show what was removed' }).click();
      await retry(async () => assert.match(await editorText(editor.page), /best\s+effort/i));
      assert.ok(existsSync(join(scratch, 'out/safe.tar.gz')));
    });

    it('keeps a closed bundle closed after a reload', async () => {
      await editor.command('Close bundle');
      await editor.page.getByText('No bundle yet?').waitFor();
      await editor.reload();
      await open('Folder', join(scratch, 'huge'));
      await editor.row('A sprocket is jammed').waitFor();
      assert.equal(await editor.page.locator('.sidebar .monaco-list-row[aria-level="1"]').count(), 1);
    });

    it('numbers the lines of an excerpt as its file does', async () => {
      const { page } = editor;
      await editor.row('bootkube.log:123456').click();
      await retry(async () => assert.match(await editorText(page), /^123455\s.*widgets\s+123455/m));
      await hoverOver(page, page.locator('.squiggly-error'), 'A sprocket is jammed');
      await editor.command('Go to line in the whole file');
      await editor.answer('from 1 to 260000', '7');
      await lens(page, /Lines\s1\sto\s2,100\sof\s260,000/).waitFor();
    });

    it("judges the install of an archive that is clicked, and leads from its reasoning to the verdict's line", async () => {
      const { page } = editor;
      const wait = 'level=info msg="Waiting up to 20m0s for the Kubernetes API at https://api.lab.example.com:6443..."';
      const cwd = writeFiles(join(scratch, 'jobs'), {
        'new/.openshift_install.log': `time="2026-03-09T10:00:00Z" ${wait}\n`,
        'old/log-bundle-20260303104512/bootstrap/journals/bootkube.log': journal(messages.calm, messages.cause),
      });
      await create({ gzip: true, cwd, file: join(scratch, 'jobs.tar.gz') }, ['new', 'old']);
      await editor.command('Close bundle');
      await open('Archive or log file', join(scratch, 'jobs.tar.gz'));
      await page.locator('.statusbar-item', { hasText: 'Waiting for the Kubernetes API, 20 min left' }).waitFor();
      await editor.row(/^old/).click();
      await editor.row('A sprocket is jammed').waitFor();

      await editor.command('Explain the reasoning');
      await retry(async () => assert.match(await editorText(page), /Verdict, with \w+ confidence[^]*Duration:/));
      // Pointing at a link with Control held replaces its element, which Playwright's own click takes for a miss.
      const { x, y, height } = await retry(async () => {
        const box = await page.locator('.detected-link').first().boundingBox();
        assert.ok(box);
        return box;
      });
      await page.keyboard.down('Control');
      await page.mouse.click(x + 20, y + height / 2);
      await page.keyboard.up('Control');
      await activeTab(page, 'bootkube.log').waitFor();
      await page.locator('.statusbar-item', { hasText: 'Ln 2,' }).waitFor();
    });
  });

  describe('in a fresh editor that asks for trust', () => {
    let editor: Workbench;
    before(async () => (editor = await startWorkbench({ restricted: true })));
    after(() => editor?.stop());

    it('leads from the walkthrough to the example, its evidence and its timeline', async () => {
      const { page } = editor;
      const take = async (step: string, button: string) => {
        await editor.command('Welcome: Open Walkthrough');
        await editor.pick('Get started with Bootstrap Triage');
        await page.locator('.getting-started-step', { hasText: step }).locator('.step-title').click();
        await page.locator('.getting-started-step.expanded .monaco-button', { hasText: button }).click();
      };
      await take('Ask a log line', 'Go to the evidence');
      await verdictRow(page).waitFor();
      await hoverOver(page, page.locator('.squiggly-error'), 'Verdict:');
      await take('Check it across hosts', 'Show all hosts');
      await activeTab(page, 'Timeline').waitFor();
    });

    it("diagnoses the workspace's bundle unasked in Restricted Mode, without the workspace's rules", async () => {
      const folder = writeFiles(join(scratch, 'untrusted'), {
        'bootstrap/journals/bootkube.log': journal(
          'Error: Get "https://api-int.lab.example.com:6443/version": dial tcp: lookup api-int.lab.example.com on 192.0.2.53:53: no such host',
          messages.cause,
        ),
        '.bootstrap-triage/rules/mill.yaml': rules,
        '.vscode/settings.json': JSON.stringify({ 'bootstrapTriage.rules': ['.bootstrap-triage/rules'] }),
      });
      await editor.openFolder(folder);
      const { page } = editor;
      await page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).waitFor();
      await page.locator('.statusbar-item', { hasText: 'Install failed' }).click();
      await verdictRow(page).click();
      await hoverOver(page, page.locator('.view-line', { hasText: 'sprocket' }), 'No rule explains this error');
    });
  });
});
