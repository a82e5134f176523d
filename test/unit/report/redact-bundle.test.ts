import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import ipaddr from 'ipaddr.js';
import { InputError, openBundle, openText, readText } from '../../../src/bundle';
import { describeRedaction, redactBundle } from '../../../src/report';
import { temporaryFolder, writeTree } from '../../fixtures/archives';
import { contentsOf, identities, leaks, plantedAgentGather, plantedInstall, secrets } from './planted';

const opened = [];
after(() => Promise.all(opened.map((one) => one.close())));

async function open(opening) {
  opened.push(await (typeof opening === 'string' ? openBundle(opening) : opening));
  return opened.at(-1).bundle;
}

async function copyOf(path, options = {}) {
  const output = join(temporaryFolder(), 'copy.tar.gz');
  const original = await open(path);
  const redaction = await redactBundle(original, output, options);
  return { original, redaction, copy: await open(output), contents: contentsOf(output) };
}

async function plainCopyOf(text, options = {}) {
  const output = join(temporaryFolder(), 'copy.log');
  await redactBundle(await open(openText('a.log', text)), output, options);
  return readFileSync(output, 'utf8');
}

function leaksIn({ contents, redaction }, needles) {
  const outputs = [...Object.entries(contents).flat(), describeRedaction(redaction, Infinity)];
  return outputs.flatMap((data) => leaks(data, needles));
}

/** Each text file with its kind and its number of lines, and each host. */
async function layoutOf({ files, hosts }, without) {
  const kept = files.filter(({ path }) => !without.includes(path));
  const lines = async (file) => (await readText(file)).split('\n').length;
  return {
    files: await Promise.all(kept.map(async (file) => [file.path, file.kind, file.host, await lines(file)])),
    hosts: hosts.map(({ name, role, empty }) => [name, role, empty]),
  };
}

describe('redactBundle', () => {
  for (const [name, plant] of Object.entries({
    'an install directory': plantedInstall,
    'an agent-gather archive': plantedAgentGather,
  })) {
    it(`leaves no planted secret in the copy of ${name}`, async () =>
      assert.deepEqual(leaksIn(await copyOf(plant()), Object.values(secrets)), []));

    it(`leaves no name or address in the copy of ${name} with stand-ins`, async () =>
      assert.deepEqual(
        leaksIn(await copyOf(plant(), { standIns: true }), [...identities, ...Object.values(secrets)]),
        [],
      ));

    it(`keeps the files, hosts and line numbers of ${name}`, async () => {
      const { original, copy, redaction } = await copyOf(plant());
      const leftOut = redaction.leftOut.map(({ file }) => file);
      assert.deepEqual(await layoutOf(copy, ['REDACTED.md']), await layoutOf(original, leftOut));
      assert.deepEqual(copy.problems, []);
    });
  }

  it('is tested with a search that finds every secret and name in the originals', () => {
    const folder = plantedInstall();
    const files = [
      readFileSync(join(folder, '.openshift_install.log')),
      ...Object.values(contentsOf(join(folder, 'log-bundle-20260303104500.tar.gz'))),
      ...Object.values(contentsOf(plantedAgentGather())),
    ];
    const needles = [...Object.values(secrets), ...identities];
    assert.deepEqual(new Set(files.flatMap((data) => leaks(data, needles))), new Set(needles));
  });

  it('lists what it removed and left out, also inside the copy', async () => {
    const { redaction, contents } = await copyOf(plantedInstall());
    const inner = 'log-bundle-20260303104500.tar.gz/log-bundle-20260303104500';
    assert.deepEqual(
      redaction.leftOut.map(({ file }) => file),
      [
        '.openshift_install_state.json',
        'auth/kubeadmin-password',
        'install-config.yaml',
        `${inner}/bootstrap/core.dump`,
        `${inner}/clusterapi/Secret-a-b.yaml`,
        'vcenter-password.txt',
      ],
    );
    assert.match(describeRedaction(redaction), /\n {2}\.openshift_install\.log:3: URL signature\n[^]*best effort/);
    assert.match(String(contents['REDACTED.md']), /best effort[^]*\n- `\.openshift_install\.log:1`: pull secret\n/);
    assert.match(String(gunzipSync(contents[`${inner}/bootstrap/journals/journal.log.gz`])), /as root\/REDACTED by/);
  });

  it('changes nothing in a journal export but its secrets', async () => {
    const { original, copy } = await copyOf(plantedAgentGather());
    const text = (bundle) => readText(bundle.files.find(({ kind }) => kind === 'whole-journal'));
    const expected = (await text(original))
      .replace(secrets.token, 'REDACTED')
      .replace(/(?<=^ +)(?!indented)[\w+/=]+$/gm, 'REDACTED');
    assert.equal(await text(copy), expected);
  });

  it('removes a key that lies across two of the pieces in which a large file is read', async () => {
    const filler = 'nothing to see!\n'.repeat(32_760);
    const key = (line) => `-----BEGIN PRIVATE KEY-----\n${`${line}\n`.repeat(20)}-----END PRIVATE KEY-----\n`;
    assert.ok((await plainCopyOf(filler + key('Qx7/'.repeat(16)) + filler)) === filler + key('REDACTED') + filler);
  });

  it('removes a line that is too long to check, and keeps those after it', async () =>
    assert.equal(await plainCopyOf(`a\n${'word '.repeat(7_000_000)}\nb\r\nc`), 'a\nREDACTED\nb\r\nc'));

  const refusals = {
    'an existing file': [(_, folder) => join(folder, 'taken.tar.gz'), /already exists/],
    'the original': [(source) => source, /is the original/, { replace: true }],
    'a place inside the original': [(source) => join(source, 'copy.tar.gz'), /inside the original/],
    'a folder that does not exist': [(_, folder) => join(folder, 'no', 'copy.tar.gz'), /folder does not exist/],
    'a name that promises another format': [(_, folder) => join(folder, 'copy.zip'), /ends in \.tar\.gz/],
  };
  for (const [what, [output, message, options]] of Object.entries(refusals)) {
    it(`refuses to write to ${what}`, async () => {
      const source = writeTree({ 'a.log': 'a\n' });
      const folder = writeTree({ 'taken.tar.gz': 'mine' });
      await assert.rejects(
        redactBundle(await open(source), output(source, folder), options),
        (error) => error instanceof InputError && message.test(error.message),
      );
      assert.deepEqual([readdirSync(source), readdirSync(folder)], [['a.log'], ['taken.tar.gz']]);
      assert.equal(readFileSync(join(folder, 'taken.tar.gz'), 'utf8'), 'mine');
    });
  }

  it('leaves nothing behind when it is cancelled while writing', async () => {
    const folder = temporaryFolder();
    const stop = new AbortController();
    const onProgress = (done, total) => done > 0.6 * total && stop.abort();
    const writing = redactBundle(await open(plantedInstall()), join(folder, 'a.tar.gz'), {
      signal: stop.signal,
      onProgress,
    });
    await assert.rejects(writing, { name: 'AbortError' });
    assert.deepEqual(readdirSync(folder), []);
  });

  describe('stand-ins', () => {
    const standIns = (text) => plainCopyOf(text, { standIns: true });

    const names = {
      'keep the labels that tell what a name is for': [
        'https://api.falcon.quillco.com:6443 api-int.falcon.quillco.com *.apps.falcon.quillco.com quay.io.quillco.com',
        'https://api.name1.domain1.example:6443 api-int.name1.domain1.example *.apps.name1.domain1.example quay.io.domain1.example',
      ],
      "follow a host into its pods' names": [
        'node="osprey-master-0.quillco.com" pod=kube-apiserver-osprey-master-0.quillco.com OSPREY-master-0',
        'node="name1-master-0.domain1.example" pod=kube-apiserver-name1-master-0.domain1.example name1-master-0',
      ],
      'are found behind escapes and colour codes': [
        'a\\nquillco.com \x1b[31mquillco.com https%3A%2F%2Fquillco.com',
        'a\\ndomain1.example \x1b[31mdomain1.example https%3A%2F%2Fdomain1.example',
      ],
      'cover a cluster below a public domain': [
        'api-int.falcon.dev.openshift.com docs.openshift.com',
        'api-int.domain1.example docs.openshift.com',
      ],
      'cover a name that a search domain was added to': [
        'quillco.com a.quillco.com.cluster.local',
        'domain1.example a.domain1.example.cluster.local',
      ],
      'keep an ending that has a meaning': ['master-0.c.quillco.internal', 'master-0.c.domain1.internal'],
      'cover a domain with an unusual ending': [
        'lookup vault.quillco.zzz: no such host',
        'lookup name1.domain1.example: no such host',
      ],
    };
    for (const [title, [text, expected]] of Object.entries(names))
      it(title, async () => assert.equal(await standIns(text), expected));

    it('leave what identifies nobody', async () => {
      const text = `Mar 03 10:15:02 localhost.localdomain bootkube.sh[1]: sync.go:88 https://quay.io/v2/ ec2.us-east-1.amazonaws.com
        https://kubernetes.default.svc config.openshift.io/v1 node="master-0" hostname=timeout timeout 127.0.0.1 [::1] 0.0.0.0/0
        169.254.169.254 172.30.0.1 10.128.0.0/14 255.255.255.0 v1.2.3.4 4.18.0-305.19.1.el8 2026:10:15 fd02::1`;
      assert.equal(await standIns(text), text);
    });

    it('keep subnets, families and private ranges, and are the same in each spelling', async () => {
      const given = [
        '192.168.47.0/24',
        '192.168.47.11',
        '192.168.48.11',
        '2001:db8:47::/64',
        '2001:db8:47::5',
        '2001:db8:48::5',
      ];
      const result = (await standIns([...given, 'ip-192-168-47-11', '11.47.168.192.in-addr.arpa'].join(' '))).split(
        ' ',
      );
      for (const [network, inside, outside] of [result.slice(0, 3), result.slice(3, 6)]) {
        const isInside = (address) => ipaddr.parse(address).match(ipaddr.parseCIDR(network));
        assert.deepEqual([isInside(inside), isInside(outside)], [true, false]);
      }
      assert.deepEqual(
        result.filter((address) => given.includes(address)),
        [],
      );
      assert.match(result[1], /^192\.168\.\d+\.11$/);
      assert.deepEqual(result.slice(6), [
        `ip-${result[1].replaceAll('.', '-')}`,
        `${result[1].split('.').reverse().join('.')}.in-addr.arpa`,
      ]);
    });

    it("are the same in a host's folder and in the logs", async () => {
      const { copy, contents } = await copyOf(
        writeTree({
          'control-plane/192.168.47.11/': '',
          'gather.log': 'ssh: connect to host 192.168.47.11 port 22: No route to host\n',
        }),
        { standIns: true },
      );
      const [{ name, empty, gatherFailure }] = copy.hosts;
      assert.equal(String(contents['gather.log']), `ssh: connect to host ${name} port 22: No route to host\n`);
      assert.deepEqual([empty, gatherFailure.source.line], [true, 1]);
    });
  });
});
