import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, statSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import {
  InputError,
  openBundle,
  openStream,
  openText,
  readBytes,
  readEnd,
  readLines,
  readText,
  textChunks,
  type Limits,
} from '../../../src/bundle';
import { tar, tarGz, temporaryFolder, utf16, writeFile, writeTree, xz, zip, type Tree } from '../../fixtures/archives';
import { bootstrapTree, journalLine } from '../../fixtures/bundles';
import { check, fileAt, hosts, kinds, problems, textOf } from './check';

const packers: Record<string, (tree: Tree) => Buffer | Promise<Buffer>> = {
  tar,
  'tar.gz': tarGz,
  'tar.xz': (tree) => xz(tar(tree)),
  zip,
  'stored zip': (tree) => zip(tree, { compress: false }),
  'twice gzipped tar': (tree) => gzipSync(tarGz(tree)),
};

/** Text that compresses little, so that a cut in an archive falls where it is meant to. */
const varied = Array.from({ length: 3000 }, (_, n) => `${createHash('sha256').update(`${n}`).digest('hex')}\n`).join(
  '',
);

function refused(promise: Promise<unknown>, message: RegExp): Promise<void> {
  return assert.rejects(promise, (error: Error) => {
    assert.ok(error instanceof InputError, error.stack);
    assert.match(error.message, message);
    return true;
  });
}

describe('archives', () => {
  for (const [format, pack] of Object.entries(packers)) {
    it(`knows a ${format} by its content and finds what the folder has`, async () => {
      const packed = await pack(bootstrapTree());
      await check(bootstrapTree(), (folder) =>
        check(packed, async (bundle) => {
          assert.equal(bundle.kind, 'archive');
          assert.deepEqual(
            [kinds(bundle), bundle.hosts, bundle.time, bundle.problems],
            [kinds(folder), folder.hosts, folder.time, []],
          );
          assert.equal(await textOf(bundle, 'bootstrap/journals/journal.log.gz'), journalLine);
        }),
      );
    });

    it(`reads a ${format} from a stream`, async () => {
      const opened = await openStream('stdin', Readable.from([await pack(bootstrapTree())]));
      await opened.refresh();
      assert.equal(hosts(opened.bundle).length, 3);
      await opened.close();
    });

    it(`keeps what came before the cut in a truncated ${format}`, async () => {
      const whole = await pack({ 'a.log': journalLine, 'b.log': varied });
      await check(whole.subarray(0, whole.length * 0.9), async (bundle) => {
        assert.equal(await textOf(bundle, 'a.log'), journalLine);
        const part = await textOf(bundle, 'b.log');
        assert.ok(varied.startsWith(part) && part.length > varied.length * 0.85, `${part.length} bytes`);
        assert.match(problems(bundle).join('\n'), /^sent: It is cut short/m);
      });
    });

    it(`opens a ${format} inside a ${format}`, async () =>
      check(await pack({ inner: await pack({ 'a.log': journalLine }), 'z.log': 'z\n' }), async (bundle) => {
        assert.deepEqual(kinds(bundle), { 'inner/a.log': 'log', 'z.log': 'log' });
        assert.equal(await textOf(bundle, 'inner/a.log'), journalLine);
      }));
  }

  it('reports a wrong checksum and keeps the files', () => {
    const packed = tarGz({ 'a.log': journalLine });
    packed[packed.length - 6] ^= 1;
    return check(packed, async (bundle) => {
      assert.equal(await textOf(bundle, 'a.log'), journalLine);
      assert.match(problems(bundle).join(), /^sent: It is corrupt/);
    });
  });

  it('keeps the files of an archive with other bytes after its end', () =>
    check(
      Buffer.concat([tarGz({ 'a.log': journalLine }), Buffer.from('Connection to 192.0.2.5 closed.\r\n')]),
      async (bundle) => assert.equal(await textOf(bundle, 'a.log'), journalLine),
    ));

  it('finds no damage in packed data that it stops reading', () => {
    const sizes = [5e3, 7e4, 14e4, 1e6];
    const data = sizes.flatMap((size) =>
      [xz, gzipSync].map((pack) => [`${pack.name}${size}`, pack(Buffer.alloc(size, 1))]),
    );
    return check(tar({ ...Object.fromEntries(data), 'z.log': journalLine }), (bundle) =>
      assert.deepEqual([bundle.files.length, bundle.problems], [9, []]),
    );
  });

  it('goes on after a damaged member', () =>
    check(tar({ 'a.log.gz': gzipSync(varied).subarray(0, 5000), 'b.log': journalLine }), async (bundle) => {
      assert.ok(fileAt(bundle, 'a.log.gz').size > 5000);
      assert.equal(await textOf(bundle, 'b.log'), journalLine);
      assert.deepEqual(
        bundle.problems.map(({ file }) => file),
        ['a.log.gz'],
      );
    }));

  it('lists empty and broken JSON, large or small', () => {
    const large = JSON.stringify(
      {
        items: varied
          .repeat(2)
          .split('\n')
          .map((name) => ({ name })),
      },
      null,
      2,
    );
    const tree = {
      'resources/nodes.json': '',
      'resources/pods.json': large.slice(0, large.lastIndexOf('},') + 1),
      'resources/events.json': large,
      'bootstrap/services/bootkube.json': '[{"phase":',
    };
    return check(tree, (bundle) =>
      assert.deepEqual(problems(bundle), [
        'bootstrap/services/bootkube.json: Its JSON is broken or cut short.',
        'resources/nodes.json: It is empty: the API did not answer when it was gathered.',
        'resources/pods.json: Its JSON is broken or cut short.',
      ]),
    );
  });
});

describe('names and links', () => {
  it('keeps every member inside, under a number, in a folder that only the user can read', () => {
    const outside = join(temporaryFolder(), 'escaped.log');
    const members = [
      { path: '../../up.log', content: 'x' },
      { path: outside, content: 'x' },
      { path: 'link', type: 'SymbolicLink' as const, linkpath: dirname(outside) },
      { path: 'link/escaped.log', content: 'x' },
      { path: 'hard.log', type: 'Link' as const, linkpath: __filename },
      { path: 'pipe.log', type: 'FIFO' as const },
      { path: 'windows\\a\x1b[2J.log', content: 'x' },
    ];
    return check(tar(members), ({ files }) => {
      assert.equal(existsSync(outside), false);
      assert.equal(files.length, 4);
      assert.ok(['up.log', 'windows/a\uFFFD[2J.log'].every((path) => files.some((file) => file.path === path)));
      for (const copy of files.map(({ onDisk }) => onDisk!.path)) {
        assert.match(basename(copy), /^\d+$/);
        if (process.platform !== 'win32') assert.equal(statSync(dirname(copy)).mode & 0o777, 0o700);
      }
    });
  });

  it('reads a hard link as the member that it names', () =>
    check(
      tar([
        { path: 'a.log', content: journalLine },
        { path: 'b.log', type: 'Link', linkpath: 'a.log' },
      ]),
      async (bundle) => assert.equal(await textOf(bundle, 'b.log'), journalLine),
    ));

  it('follows no link out of a folder, nor round in a circle', () => {
    const folder = writeTree({ 'a.log': journalLine });
    mkdirSync(join(folder, 'inner'));
    symlinkSync(writeTree({ 'private.log': 'x' }), join(folder, 'out'), 'junction');
    symlinkSync(folder, join(folder, 'inner/loop'), 'junction');
    return check(folder, (bundle) => {
      assert.deepEqual(kinds(bundle), { 'a.log': 'log' });
      assert.deepEqual(problems(bundle), ['out: It is a link that leads outside the folder, and was not followed.']);
    });
  });
});

describe('refusals', () => {
  const small = { 'a.log': journalLine };
  const cases: [string, () => Buffer, RegExp, Partial<Limits>?][] = [
    ['a member that claims 100 GiB', () => tarGz([{ path: 'a.log', size: 100 * 2 ** 30 }]), /limit of 17.2 GB/],
    ['too many bytes', () => gzipSync(varied), /limit of 66 kB/, { unpackedBytes: 65536 }],
    ['a bomb', () => gzipSync(Buffer.alloc(8e6, 'a')), /500 times its own size/, { expansionFromBytes: 1e6 }],
    ['too many entries', () => tar({ a: '', b: '', c: '' }), /limit of 2 files and folders/, { entries: 2 }],
    [
      'deep nesting',
      () => Array.from({ length: 20 }).reduce<Buffer>((inner) => tar({ inner }), tar(small)),
      /16 layers/,
    ],
    [
      'an archive cut before its first file',
      () => tarGz(small).subarray(0, 12),
      /^Nothing in sent can be read\. It is cut short\.$/,
    ],
    ['a 7z archive', () => Buffer.from("7z\xbc\xaf'\x1c\0\x04\x01\x02\x03", 'latin1'), /7z archive\. Unpack it first/],
    ['a screenshot', () => Buffer.from('\xff\xd8\xff\xe0\0\x10JFIF\0\x01\x01\0', 'latin1'), /its format is JPG/],
    ["journald's own file", () => Buffer.from('LPKSHHRH\0\0\x01\0\x02\0', 'latin1'), /journalctl --file/],
    ['UTF-16 with no mark', () => Buffer.from(journalLine, 'utf16le'), /UTF-16 with a byte order mark/],
    ['an archive that PowerShell redirected as text', () => utf16(gzipSync(varied).toString('latin1')), /PowerShell/],
  ];
  for (const [title, bytes, message, limits] of cases) {
    it(`refuses ${title}`, () => refused(openBundle(writeFile('sent', bytes()), { limits }), message));
  }

  it('refuses a path that does not exist', () =>
    refused(openBundle(join(temporaryFolder(), 'no')), /^There is no file or folder at /));

  it('refuses a folder with too many entries', () =>
    refused(openBundle(writeTree({ a: '', b: '' }), { limits: { entries: 1 } }), /limit of 1 file or folder\./));

  it('reads the rest of a folder when one archive in it is past a limit', () =>
    check(
      { ...small, 'b.tar.gz': tarGz({ 'b.log': varied }) },
      (bundle) => {
        assert.deepEqual(kinds(bundle), { 'a.log': 'log', 'b.tar.gz': 'other' });
        assert.deepEqual(problems(bundle), ['b.tar.gz: It was not opened: it unpacks to more than the limit of 1 kB.']);
      },
      { limits: { unpackedBytes: 1024 } },
    ));
});

describe('text as people save it', () => {
  const text = 'Mär 03 10:15:02 boot-0 a[1]: 😀 failed\r\n'.repeat(20000);
  const cases: [string, Buffer, inPlace: boolean][] = [
    ['UTF-8', Buffer.from(text), true],
    ['UTF-8 with a mark', Buffer.from(`\uFEFF${text}`), true],
    ['UTF-16', utf16(text), false],
    ['big-endian UTF-16', utf16(text).swap16(), false],
    ['gzipped UTF-16', gzipSync(utf16(text)), false],
    ['two gzip files joined', Buffer.concat([gzipSync(text.slice(0, 10)), gzipSync(text.slice(10))]), false],
  ];
  for (const [title, bytes, inPlace] of cases) {
    it(`reads ${title} ${inPlace ? 'in place' : 'from a copy'}`, () =>
      check(bytes, async (bundle) => {
        assert.equal(bundle.files[0].inPlace, inPlace);
        assert.ok((await textOf(bundle, 'sent')) === text);
      }));
  }

  for (const [title, bytes] of [
    ['runs of NUL', `\0\0\0\0${journalLine}\0\0\0\0${journalLine}`],
    ['terminal controls', `\x1b[2J\x0f\x07\x08\x1b[0;32m  OK  \x1b[0m\r\r\n`.repeat(20)],
    ['invalid bytes', `caf\xe9 \xff\xc0 ${journalLine}`],
  ]) {
    it(`takes a log with ${title} for text`, () =>
      check(Buffer.from(bytes, 'latin1'), (bundle) => assert.equal(bundle.files[0].inPlace, true)));
  }

  it('opens text that is in no file', async () => {
    const opened = await openText('Untitled-1', journalLine);
    assert.equal(await textOf(opened.bundle, 'Untitled-1'), journalLine);
    assert.deepEqual(kinds(opened.bundle), { 'Untitled-1': 'log' });
    await opened.close();
  });
});

describe('the texts of one archive', () => {
  const tree = { 'a.log': 'first\nno line feed', 'b.log': '', 'c.log': 'next\n' };

  it('end where their members do, however they are read', () =>
    check(tar(tree), async ({ files }) => {
      for (const file of files) {
        const [text, { onDisk }] = [tree[file.path], file];
        const chunks = await Readable.from(textChunks(onDisk, 0, 1000)).toArray();
        const read = [await readText(file), readEnd(file, 'last', 1000), readBytes(onDisk, 0, 1000), chunks.join('')];
        assert.deepEqual(read.map(String), [text, text, text, text]);
        assert.deepEqual(await readLines(file, 1, 10), text.split('\n').filter(Boolean));
      }
      assert.equal(new Set(files.map(({ stamp }) => stamp)).size, 3);
    }));

  it('are found after a header that is corrupt', () => {
    const packed = tar({ ...tree, 'd.log': 'last\n' });
    packed[packed.indexOf('c.log')] ^= 1;
    return check(packed, async (bundle) => {
      assert.deepEqual(Object.keys(kinds(bundle)), ['a.log', 'b.log', 'd.log']);
      assert.equal(await textOf(bundle, 'd.log'), 'last\n');
      assert.deepEqual(problems(bundle), ['sent: Parts of it are corrupt and were skipped.']);
    });
  });
});
