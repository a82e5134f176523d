import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, symlinkSync, utimesSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { openBundle } from '../../../src/bundle';
import { tarGz, temporaryFolder, under, writeFile, writeTree, xz } from '../../fixtures/archives';
import { bootstrapTree, journalLine } from '../../fixtures/bundles';
import { check, kinds, problems, textOf } from '../../unit/bundle/check';
import { run } from './programs';

const long = Array.from({ length: 60_000 }, (_, n) => journalLine.replace('2210', String((n * 7919) % 99991))).join('');
const longPath = 'b/zz/long.log';

function shell(script: string, folder: string): Buffer {
  run('zip', ['zip', '-v']);
  run('xz-utils', ['xz', '--version']);
  run('zstd', ['zstd', '--version']);
  run('bzip2', ['bzip2', '--help']);
  return run('bash', ['bash', '-ec', script], folder);
}

describe('archives made by real programs', () => {
  const folder = writeTree({ ...under('b', bootstrapTree()), [longPath]: long });
  for (const script of [
    'tar czf - b',
    'tar --format=pax -cf - ./b',
    'tar --format=oldgnu -cf - b',
    'tar cJf - b',
    'tar cf - b | xz --threads=2 --block-size=100000',
    'tar cf - b | xz -9',
    'tar cf - b | split --bytes=1500001 --filter=xz',
    'tar cf - b | split --bytes=1500001 --filter="xz; head -c 600000 /dev/zero"',
    'tar cf - b | zstd',
    'tar cf - b | zstd --long',
    'tar cf - b | pzstd',
    'tar cf - b | split --bytes=1500001 --filter=zstd',
    'tar cf - b | xz --check=sha256',
    'tar cf - b | xz --x86 --lzma2=preset=1',
    'tar cf - b | xz -1; printf "Connection to 192.0.2.20 closed.\\r\\n"',
    'tar cjf - b',
    'tar cf - b | split --bytes=1500001 --filter=bzip2',
    'tar cf - b | zstd | xz | bzip2 | zstd',
    'out=$(mktemp -u).zip; zip -qr $out b; cat $out; rm $out',
    'zip -qr - b | cat',
    'out=$(mktemp -u).zip; zip -qr -fz $out b; cat $out; rm $out',
  ]) {
    it(`finds in the output of "${script}" what the folder has`, () =>
      check(folder, (expected) =>
        check(shell(script, folder), async (bundle) => {
          assert.deepEqual([kinds(bundle), bundle.hosts, bundle.problems], [kinds(expected), expected.hosts, []]);
          assert.ok((await textOf(bundle, longPath)) === long);
        }),
      ));
  }

  for (const script of [
    'tar czf - b/gather.log b/zz',
    'tar cJf - b/gather.log b/zz',
    'tar cf - b/gather.log b/zz | zstd',
    'tar cjf - b/gather.log b/zz',
    'zip -qr - b/gather.log b/zz | cat',
  ]) {
    it(`keeps the start of "${script}" when it is cut in half`, () => {
      const whole = shell(script, folder);
      return check(whole.subarray(0, whole.length / 2), async (bundle) => {
        const part = await textOf(bundle, longPath);
        assert.ok(part.length > long.length / 4 && long.startsWith(part), `${part.length} of ${long.length}`);
        assert.match(problems(bundle).join('\n'), /^sent: It is cut short/m);
      });
    });
  }

  for (const packer of ['xz', 'zstd', 'bzip2']) {
    it(`notices one changed byte in the output of ${packer}`, () => {
      const packed = shell(`cat b/gather.log | ${packer}; ${packer} < ${longPath}`, folder);
      packed[packed.length - 100] ^= 1;
      return check(packed, (bundle) => assert.match(problems(bundle).join('\n'), /^sent: It is corrupt/m));
    });

    it(`says so when the second stream of ${packer} has lost its start`, () =>
      check(shell(`echo one | ${packer}; ${packer} < ${longPath} | tail --bytes=+3`, folder), async (bundle) => {
        assert.equal(await textOf(bundle, 'sent'), 'one\n');
        assert.match(problems(bundle).join('\n'), /^sent: It is corrupt/m);
      }));

    it(`reads an empty ${packer} file as an empty log`, () =>
      check(shell(`${packer} < /dev/null`, folder), async (bundle) => assert.equal(await textOf(bundle, 'sent'), '')));
  }

  for (const format of ['gnu', 'pax']) {
    it(`finds every file of a ${format} tar, wherever its header cuts a long name`, () => {
      const names = Array.from({ length: 12 }, (_, more) => `d/${'a'.repeat(90 + more)}/logs/current.log`);
      const long = writeTree(Object.fromEntries(names.map((name) => [name, journalLine])));
      return check(shell(`tar --format=${format} -cf - d`, long), async (bundle) => {
        assert.deepEqual([bundle.files.map(({ path }) => path), bundle.problems], [names.toSorted(), []]);
        for (const name of names) assert.equal(await textOf(bundle, name), journalLine);
      });
    });
  }

  it('reads joined xz streams that another xz holds uncompressed', () => {
    const joined = shell('echo one | xz; echo two | xz', folder);
    return check(xz(joined), async (bundle) => assert.equal(await textOf(bundle, 'sent'), 'one\ntwo\n'));
  });

  it('says that a zstd with a very long window must be unpacked first', () =>
    assert.rejects(
      openBundle(writeFile('a.zst', shell('cat b/gather.log | zstd --long=31', folder))),
      /Unpack it first/,
    ));

  it('says that a zip needs its password', () =>
    assert.rejects(openBundle(writeFile('a.zip', shell('zip -q -P made-up - b/gather.log', folder))), /password/));

  it('has fixtures that the real xz reads', () =>
    assert.ok(shell('xz -dc a.xz', writeTree({ 'a.xz': xz(long) })).toString() === long));
});

describe('special files', () => {
  it('neither waits for a pipe in a folder nor follows a link to a file outside', () => {
    const folder = writeTree({ 'a.log': journalLine });
    run('coreutils', ['mkfifo', 'pipe.log'], folder);
    symlinkSync(writeFile('private.log', 'x'), join(folder, 'out.log'));
    symlinkSync('a.log', join(folder, 'same.log'));
    symlinkSync('gone', join(folder, 'dangling.log'));
    return check(folder, (bundle) => {
      assert.deepEqual(Object.keys(kinds(bundle)), ['a.log', 'same.log']);
      assert.deepEqual(problems(bundle), [
        'dangling.log: It cannot be read: no such file or directory.',
        'out.log: It is a link that leads outside the folder, and was not followed.',
        'pipe.log: It is a pipe, socket or device, and was not read.',
      ]);
    });
  });

  it('gives up on a named pipe that nothing writes to', () => {
    const folder = temporaryFolder();
    run('coreutils', ['mkfifo', 'pipe'], folder);
    return assert.rejects(openBundle(join(folder, 'pipe')), /pipe that nothing writes to/);
  });

  it('refuses a device', () => assert.rejects(openBundle('/dev/zero'), /is a device/));
});

describe('a process that has a bundle open', () => {
  const node = (script: string) => [
    process.execPath,
    '--require',
    require.resolve('tsx/cjs'),
    '--eval',
    `const { openBundle } = require(${JSON.stringify(resolve('src/bundle'))}); ${script}`,
  ];
  const printFiles = node('openBundle(process.argv[1]).then(({ bundle }) => console.log(bundle.files.length))');
  const archive = writeFile('a.tar.gz', tarGz(bootstrapTree()));

  for (const form of ['"$@" <(cat "$0")', 'cat "$0" | "$@" /dev/stdin', '"$@" /dev/stdin < "$0"']) {
    it(`reads ${form}`, () =>
      assert.equal(run('bash', ['bash', '-c', form, archive, ...printFiles]).toString(), '17\n'));
  }

  it('reads a pipe whose writer stays silent until it is waited for', () => {
    const script = `const onWaiting = () => require('node:fs').writeFileSync('go', '\\n');
      openBundle(process.argv[1], { onWaiting }).then(({ bundle }) => console.log(bundle.files.length))`;
    const form = 'mkfifo go; "$@" <(read -r < go; cat "$0")';
    assert.equal(run('bash', ['bash', '-c', form, archive, ...node(script)], writeTree({})).toString(), '17\n');
  });

  it('reports a file that its user may not read, and reads the rest', () => {
    const folder = writeTree({ 'a.log': journalLine, 'b.log': journalLine });
    run('coreutils', ['chmod', '755', '.', '..'], folder);
    run('coreutils', ['chmod', '000', 'b.log'], folder);
    const script = `if (process.getuid() === 0) process.setuid(65534);
      openBundle(process.argv[1]).then(({ bundle }) => console.log(JSON.stringify([bundle.files.length, bundle.problems])))`;
    assert.deepEqual(JSON.parse(run('nodejs', [...node(script), folder]).toString()), [
      2,
      [{ file: 'b.log', message: 'It cannot be read: permission denied.' }],
    ]);
  });

  it('removes the copies that a killed process left a day ago, and no others', () => {
    const gone = run('bash', ['bash', '-c', 'echo $$']).toString().trim();
    const [abandoned, recent, live] = [`${gone}-aaaaaa`, `${gone}-bbbbbb`, `${process.pid}-cccccc`].map(
      (end) => `bootstrap-triage-${end}`,
    );
    const folder = writeTree({ [`${abandoned}/1`]: 'x', [`${recent}/1`]: 'x', [`${live}/1`]: 'x' });
    for (const name of [abandoned, live]) utimesSync(join(folder, name), 0, 0);
    run('coreutils', ['env', `TMPDIR=${folder}`, ...printFiles, archive]);
    assert.deepEqual(
      readdirSync(folder)
        .filter((name) => name.startsWith('bootstrap-'))
        .sort(),
      [recent, live].sort(),
    );
  });

  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    it(`leaves no copy behind on ${signal}`, async () => {
      const TMPDIR = temporaryFolder();
      const copies = () => readdirSync(TMPDIR).filter((name) => name.startsWith('bootstrap-triage-'));
      const [program, ...args] = node(
        'openBundle(process.argv[1]).then(() => console.log("open")); setInterval(() => {}, 1000)',
      );
      const child = spawn(program, [...args, archive], { env: { ...process.env, TMPDIR } });
      await once(child.stdout, 'data');
      const before = copies();
      child.kill(signal);
      await once(child, 'exit');
      assert.deepEqual([before.length, copies()], [1, []]);
    });
  }
});
