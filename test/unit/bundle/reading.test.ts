import assert from 'node:assert/strict';
import {
  eachLine,
  InputError,
  maxLineBytes,
  maxTextBytes,
  readJson,
  readLines,
  readText,
  secretTexts,
} from '../../../src/bundle';
import { journalExport, tarGz, utf16, zip } from '../../fixtures/archives';
import { journalEntry } from '../../fixtures/bundles';
import { check, problems, textOf } from './check';

describe('reading lines', () => {
  const cases: [string, string, string[]][] = [
    ['drops the mark and line endings', '\uFEFFa\r\nb\n', ['a', 'b']],
    ['ends a line only at a line feed', 'a\rb\u2028c\n\nd', ['a\rb\u2028c', '', 'd']],
    ['takes carriage returns for line endings where there is no other', 'a\rb\rc\r', ['a', 'b', 'c']],
    ['finds no line in an empty file', '', []],
    ['cuts a long line and keeps counting', `${'x'.repeat(3 * maxLineBytes)}\nb`, ['x'.repeat(maxLineBytes), 'b']],
  ];
  for (const [title, text, lines] of cases) {
    it(title, () =>
      check(Buffer.from(text), async ({ files }) => assert.deepEqual(await readLines(files[0], 1, 9), lines)),
    );
  }

  it('numbers lines alike across chunks, from the start or from the middle', () => {
    const lines = Array.from({ length: 90_000 }, (_, index) => `ü line ${index + 1}`);
    return check(Buffer.from(lines.join('\r\n')), async ({ files }) => {
      const read: string[] = [];
      for await (const batch of eachLine(files[0])) for (const { line, text } of batch) read[line - 1] = text;
      assert.deepEqual(read, lines);
      assert.deepEqual(await readLines(files[0], 70_000, 2), ['ü line 70000', 'ü line 70001']);
      assert.deepEqual(await readLines(files[0], 90_001, 2), []);
    });
  });

  it('refuses to read a huge file in one piece', () =>
    check(Buffer.from('a'), ({ files }) =>
      assert.rejects(readText({ ...files[0], size: maxTextBytes + 1 }), InputError),
    ));
});

describe('reading JSON', () => {
  it('skips warnings around it, and quotes a value on its line', () =>
    check(
      Buffer.from('[WARN] old\r\n{\r\n  "items": [\r\n    { "name": "a" }\r\n  ]\r\n}\r\nW0303 done\r\n'),
      async ({ files }) => {
        const json = await readJson(files[0]);
        assert.ok('value' in json);
        assert.deepEqual(json.value, { items: [{ name: 'a' }] });
        assert.deepEqual(json.quote(['items', 0, 'name']), {
          file: 'sent',
          line: 4,
          text: '    { "name": "a" }',
          range: { start: 14, end: 17 },
        });
        assert.equal(json.quote(['items', 7, 'name']).line, 3);
      },
    ));

  for (const [text, problem] of [
    [' \n', 'It is empty.'],
    ['error: no\n', 'It holds no JSON.'],
    ['{\n  "a": [', 'Its JSON is broken or cut short.'],
  ]) {
    it(`says "${problem}"`, () =>
      check(Buffer.from(text), async ({ files }) => assert.deepEqual(await readJson(files[0]), { problem })));
  }
});

describe('the texts of secret files', () => {
  it('are read on request, from the folder and from archives, without a copy', async () => {
    const inner = await zip({ 'a.env': utf16('three'), 'a.log': 'x' });
    const packed = tarGz({ 'Secret-a.yaml': 'two', 'a.iso': Buffer.alloc(99, 1), inner });
    return check({ 'auth/kubeadmin-password': 'one', 'b.tar.gz': packed }, async (bundle) => {
      const found = [];
      for await (const { path, text } of secretTexts(bundle)) found.push(`${path} ${text}`);
      assert.deepEqual(found, [
        'auth/kubeadmin-password one',
        'b.tar.gz/Secret-a.yaml two',
        'b.tar.gz/inner/a.env three',
      ]);
    });
  });
});

describe('a journal export', () => {
  const entries = [
    journalEntry(0, 'bootkube', 'first\n\nMESSAGE=forged\n'),
    journalEntry(1, 'x', 'bootkube.service: Failed', {
      _SYSTEMD_UNIT: 'init.scope',
      SYSLOG_IDENTIFIER: 'systemd',
      _PID: '1',
      UNIT: 'bootkube.service',
    }),
    journalEntry(2, 'crio', 'grüß', { _BOOT_ID: 'c'.repeat(32), _HOSTNAME: 'a b\nc' }),
  ];
  const indent = ' '.repeat(63);
  const bootkube = `2026-03-03T10:15:02.000000+00:00 node-0 bootkube.service[900]: first\n${indent}\n${indent}MESSAGE=forged\n2026-03-03T10:15:03.000000+00:00 node-0 systemd[1]: bootkube.service: Failed\n`;

  it('becomes journal text, whole and by unit', () =>
    check(journalExport(entries), async (bundle) => {
      const afterReboot = `-- Boot ${'c'.repeat(32)} --\n2026-03-03T10:15:04.000000+00:00 a_b_c crio.service[900]: grüß\n`;
      assert.equal(await textOf(bundle, 'sent'), bootkube + afterReboot);
      assert.equal(await textOf(bundle, 'sent/bootkube.log'), bootkube);
    }));

  it('keeps the entries before a cut', () =>
    check(journalExport(entries).subarray(0, -5), async (bundle) => {
      assert.equal(await textOf(bundle, 'sent'), bootkube);
      assert.match(problems(bundle).join(), /^sent: It is cut short/);
    }));

  it('passes over huge fields of either form', () => {
    const huge = { COREDUMP: Buffer.alloc(3 * maxLineBytes, '\n'), NOTE: 'x'.repeat(3 * maxLineBytes) };
    return check(journalExport([{ ...entries[0], ...huge }, entries[1]]), async (bundle) => {
      assert.equal(await textOf(bundle, 'sent'), bootkube);
      assert.deepEqual(bundle.problems, []);
    });
  });
});
