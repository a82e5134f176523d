import assert from 'node:assert/strict';
import { containerAt, containerLinks, foldingRanges, outline } from '../../../src/server/navigation';

const journal = (message, program = 'bootkube.sh') => `Mar 03 10:15:02 boot-0 ${program}[7]: ${message}`;
const installer = (message, level = 'info') => `time="2026-03-03T10:15:02+01:00" level=${level} msg="${message}"`;

describe('outline', () => {
  function check(lines, expected) {
    const flat = (symbols, indent) =>
      symbols.flatMap(({ name, range, children }) => [
        `${indent}${name} ${range.start.line}-${range.end.line}`,
        ...flat(children, `${indent}  `),
      ]);
    assert.deepEqual(flat(outline(lines), ''), expected);
  }

  it("lists the installer's runs with their waits and ends", () =>
    check(
      [
        installer('OpenShift Installer 4.18.4', 'debug'),
        installer('Waiting up to 20m0s (until 10:35AM CET) for the Kubernetes API at https://api.example.com:6443...'),
        installer('API v1.31.6 up'),
        installer('Waiting up to 30m0s for bootstrapping to complete...'),
        installer('no luck\\nat all', 'fatal'),
        installer('OpenShift Installer 4.18.4', 'debug'),
        'INFO Waiting up to 40m0s for the cluster at https://api.example.com:6443 to initialize...\r',
      ],
      [
        'OpenShift Installer 4.18.4 0-4',
        '  Waiting for the Kubernetes API 1-2',
        '    API v1.31.6 up 2-2',
        '  Waiting for bootstrapping to complete 3-4',
        '    no luck 4-4',
        'OpenShift Installer 4.18.4 5-6',
        '  Waiting for the cluster to initialize 6-6',
      ],
    ));

  it("lists bootkube's runs and stages, and a line that was logged twice once", () =>
    check(
      [
        journal('Started Bootstrap a Kubernetes cluster.', 'systemd'),
        journal('Rendering MCO manifests...'),
        journal('Starting cluster-bootstrap...'),
        journal('API is up'),
        journal('API is up', 'cluster-bootstrap'),
        journal("bootkube.service: Failed with result 'exit-code'.", 'systemd'),
        journal('Started Bootstrap a Kubernetes cluster.', 'systemd'),
        `-- Boot ${'a1'.repeat(16)} --`,
        journal('Started Bootstrap a Kubernetes cluster.', 'systemd'),
      ],
      [
        'bootkube, run 1 0-5',
        '  Rendering MCO manifests 1-1',
        '  Starting cluster-bootstrap 2-5',
        '    API is up 3-3',
        '    bootkube.service failed (exit-code) 5-5',
        'bootkube, run 2 6-6',
        'Boot a1a1a1a1 7-8',
        '  bootkube, run 1 8-8',
      ],
    ));

  it("lists each of a host's stages once", () =>
    check(
      ['a', 'b', 'a'].map((host, at) =>
        installer(`Host: ${host}, reached installation stage Writing image to disk: ${at}%`),
      ),
      ['a: Writing image to disk 0-0', 'b: Writing image to disk 1-1'],
    ));

  it("does not take cluster-bootstrap's wait for the installer's", () =>
    check([journal('Waiting up to 20m0s for the Kubernetes API')], []));

  it('gives times as the lines write them', () => {
    const [run] = outline([installer('OpenShift Installer 4.18.4'), installer('API v1.31.6 up')]);
    assert.deepEqual([run.detail, run.children[0].detail], ['2026-03-03 10:15:02', '10:15:02']);
  });

  it('keeps the first and the last of endless restarts', () => {
    const symbols = outline(Array(6000).fill(journal('Starting Kubernetes Kubelet...', 'systemd')));
    assert.deepEqual(
      [symbols.length, symbols[0].name, symbols.at(-1).name],
      [5000, 'kubelet, run 1', 'kubelet, run 6000'],
    );
  });
});

describe('foldingRanges', () => {
  const klog = (message) => `I0303 10:15:02.123456 1 a.go:8] ${message}`;
  const panic = [
    'panic: no luck',
    '',
    'goroutine 1 [running]:',
    'main.(*Server).run(0xc000123456, {0x1, 0x2})',
    '\t/src/main.go:8 +0x1d',
    'created by main.main',
    '\t/src/main.go:3 +0x2',
    '',
  ];
  // prettier-ignore
  const cases = {
    'a Go panic': [[klog('up'), ...panic, klog('again')], ['1-7']],
    'a Go panic in a journal': [[...panic, 'Main process exited'].map((line) => journal(line)), ['0-6']],
    'a Python traceback': [['Traceback (most recent call last):', '  File "a.py", line 1', '    run()', 'OSError: no luck', 'next'], ['0-3']],
    "an API server's trace": [[klog('Trace[12]: "List"'), 'Trace[12]: ---"Writing"', 'Trace[12]: END', klog('next')], ['0-2']],
    'a klog value in a journal': [[klog('"Probe failed" output=<'), '\t[+]ping ok', ' >', klog('next')].map((line) => journal(line)), ['0-2']],
    'a run of repeats': [['start', 'try #1 in 2s', 'try #2 in 4s', 'try #3 in 8s', 'end'].map(klog), ['1-3']],
    'lines that repeat in turn': [['a', 'b', 'a', 'b', 'a', 'b', 'c'].map(klog), ['0-5']],
    'nothing for a line that comes twice': [['a', 'a', 'b', 'b'].map(klog), []],
    'nothing for lines that differ in an address': [['192.0.2.1', '192.0.2.2', '192.0.2.3'].map(klog), []],
  };
  for (const [title, [lines, expected]] of Object.entries(cases)) {
    it(`folds ${title}`, () =>
      assert.deepEqual(
        foldingRanges(lines).map(({ startLine, endLine }) => `${startLine}-${endLine}`),
        expected,
      ));
  }
});

describe('container ids', () => {
  const etcd = 'ab12'.repeat(16);
  const render = 'cd34'.repeat(16);
  const containers = [
    { name: 'etcd', runs: [{ id: etcd, log: 'etcd.log', state: 'exited', exitCode: 1 }] },
    { name: 'render', runs: [{ id: render.slice(0, 12), log: 'render.log' }, { id: 'e'.repeat(64) }] },
  ];
  const bundle = { hosts: [{ name: 'bootstrap', containers }] };

  const cases = {
    'a whole id': [`containerID="cri-o://${etcd}"`, 'etcd.log'],
    'a shortened id': [`conmon ${etcd.slice(0, 20)} <nwarn>`, 'etcd.log'],
    "an id in a scope's name": [`crio-conmon-${etcd}.scope`, 'etcd.log'],
    "a whole id of which the file's name has the start": [`container died ${render}`, 'render.log'],
    'an id that only starts alike': [`${etcd.slice(0, 12)}ffff`, undefined],
    "an image's digest": [`image@sha256:${etcd}`, undefined],
    'a container without a log': ['e'.repeat(64), undefined],
  };
  for (const [title, [text, expected]] of Object.entries(cases)) {
    it(`lead ${expected ? 'to the log' : 'nowhere'} from ${title}`, () =>
      assert.equal(containerLinks([text], bundle, (path) => path)[0]?.target, expected));
  }

  it('give the range and say how the container ended', () => {
    const text = `id ${etcd.slice(0, 13)} gone`;
    assert.deepEqual(containerAt(text, 5, bundle), {
      start: 3,
      end: 16,
      log: 'etcd.log',
      title: 'Log of etcd on bootstrap, exited with code 1',
    });
    assert.equal(containerAt(text, 1, bundle), undefined);
  });

  it('do not lead from a log to itself', () =>
    assert.deepEqual(containerLinks([etcd], bundle, String, 'etcd.log'), []));
});
