import assert from 'node:assert/strict';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { looksLikeBundle } from '../../../src/bundle';
import { tar, tarGz, under, writeFile, writeTree, xz, type Tree } from '../../fixtures/archives';
import {
  agentTree,
  assistedTree,
  bootstrapTree,
  containerId,
  failedUnits,
  installerLine,
  journalLine,
} from '../../fixtures/bundles';
import { check, checkPacked, fileAt, hosts, kinds } from './check';

const threeHosts = ['bootstrap bootstrap', '192.0.2.10 control-plane', '192.0.2.11 control-plane empty'];

describe('bundle layouts', () => {
  it('gives every file of a bootstrap bundle its kind', () =>
    check(bootstrapTree(), (bundle) => {
      assert.deepEqual(kinds(bundle), {
        [`bootstrap/containers/etcd-${containerId('a')}.inspect`]: 'inspect etcd',
        [`bootstrap/containers/etcd-${containerId('a')}.log`]: 'container-log etcd',
        'bootstrap/journals/bootkube.log': 'journal bootkube',
        'bootstrap/journals/ironic.log': 'journal ironic',
        'bootstrap/journals/journal.log.gz': 'whole-journal',
        'bootstrap/journals/release-image.log': 'journal release-image',
        'bootstrap/network/resolv.conf': 'network',
        'bootstrap/rpm-ostree/status': 'other',
        'bootstrap/services/bootkube.json': 'service-record bootkube',
        'control-plane/192.0.2.10/failed-units.txt': 'failed-units',
        'control-plane/192.0.2.10/journals/kubelet.log': 'journal kubelet',
        'failed-units.txt': 'failed-units',
        'gather.log': 'gather-log',
        'rendered-assets/openshift/manifests/cluster-config.yaml': 'rendered-asset',
        'resources/nodes.json': 'resource',
        'unit-status/release-image.service.log': 'journal release-image',
        'unit-status/release-image.service.txt': 'unit-status release-image',
      });
      assert.deepEqual(
        bundle.files.filter(({ empty }) => empty).map(({ unit }) => unit),
        ['ironic'],
      );
      assert.deepEqual(bundle.problems, []);
    }));

  for (const [prefix, root] of [
    ['.', ''],
    ['log-bundle-20260303114500', 'log-bundle-20260303114500'],
    ['case 42/control-plane/resources/artifacts-1', 'case 42/control-plane/resources/artifacts-1'],
  ]) {
    it(`finds a bundle under ${prefix}`, () =>
      checkPacked(under(prefix, bootstrapTree()), (bundle) => {
        assert.deepEqual(
          bundle.roots.map(({ path }) => path),
          [root],
        );
        assert.deepEqual(hosts(bundle), threeHosts);
        assert.ok(bundle.files.every((file) => file.root === root));
      }));
  }

  it('joins the console logs to host data that a relative --dir put one folder deeper', () =>
    checkPacked(
      under('ocp/log-bundle-1', {
        ...under('log-bundle-1', bootstrapTree()),
        'serial/demo-x1-bootstrap-serial.log': 'Booting\n',
        'clusterapi/etcd.log': 'local\n',
      }),
      (bundle) => {
        assert.equal(bundle.roots.length, 1);
        assert.equal(fileAt(bundle, 'ocp/log-bundle-1/clusterapi/etcd.log').kind, 'cluster-api');
        assert.equal(fileAt(bundle, 'ocp/log-bundle-1/serial/demo-x1-bootstrap-serial.log').host, bundle.hosts[0].id);
      },
    ));

  it('keeps the two trees of bootstrap-in-place apart', () =>
    check(
      {
        'control-plane/master/journals/kubelet.log': journalLine,
        'log-bundle-bootstrap/bootstrap/journals/bootkube.log': journalLine,
      },
      (bundle) =>
        assert.deepEqual(
          bundle.hosts.map(({ root, name }) => [root, name]),
          [
            ['', 'master'],
            ['log-bundle-bootstrap', 'bootstrap'],
          ],
        ),
    ));

  const partial: [path: string, kind: string, hosts: string[]][] = [
    ['bootstrap/journals/x.log', 'journal x', ['bootstrap bootstrap']],
    ['serial/demo-master-0-serial.log', 'serial', []],
    ['control-plane/m0/containers/kube-apiserver-3f.log', 'container-log kube-apiserver', ['m0 control-plane']],
    ['control-plane/m0/containers/etcd.log', 'container-log etcd', ['m0 control-plane']],
    ['unit-status/crio.service.txt', 'unit-status crio', ['bootstrap bootstrap']],
    ['master-1/journals/crio.log', 'journal crio', ['master-1 control-plane']],
    [
      'bootstrap/containers/bootstrap-control-plane/kube-scheduler.log',
      'container-log kube-scheduler',
      ['bootstrap bootstrap'],
    ],
  ];
  for (const [path, kind, expected] of partial) {
    it(`knows a folder that holds only ${path}`, () =>
      check({ [path]: journalLine }, (bundle) => {
        assert.deepEqual(kinds(bundle), { [path]: kind });
        assert.deepEqual(hosts(bundle), expected);
        assert.deepEqual(
          bundle.roots.map((root) => root.path),
          [''],
        );
      }));
  }

  it("opens one host's folder by itself", async () => {
    const folder = writeTree({
      ...bootstrapTree(),
      'control-plane/192.0.2.10/failed-units.txt': failedUnits('crio.service'),
    });
    await check(join(folder, 'bootstrap'), (bundle) => {
      assert.deepEqual(hosts(bundle), ['bootstrap bootstrap']);
      assert.equal(kinds(bundle)['services/bootkube.json'], 'service-record bootkube');
    });
    await check(join(folder, 'control-plane/192.0.2.10'), (bundle) => {
      assert.deepEqual(hosts(bundle), ['192.0.2.10 unknown']);
      assert.equal(bundle.hosts[0].failedUnits[0].name, 'crio.service');
    });
  });

  for (const folder of ['2001:db8::10', '2001_db8__10', '2001\uF03Adb8\uF03A\uF03A10', '2001%3Adb8%3A%3A10']) {
    it(`names the host in the folder ${encodeURI(folder)} by its IPv6 address`, () =>
      checkPacked({ [`control-plane/${folder}/journals/crio.log`]: journalLine, 'control-plane/db_1/': '' }, (bundle) =>
        assert.deepEqual(
          bundle.hosts.map(({ name }) => name),
          ['2001:db8::10', 'db_1'],
        ),
      ));
  }

  it('drops what macOS adds', async () => {
    const tree = { 'a.log': journalLine, '._a.log': 'x', '.DS_Store': 'x', '__MACOSX/bootstrap/journals/b.log': 'x' };
    for (const input of [tree, tar(tree)])
      await check(input, (bundle) => assert.deepEqual(kinds(bundle), { 'a.log': 'log' }));
  });

  it('opens an agent-gather archive, browsable by unit and named by its journal', () =>
    check(xz(tar(agentTree())), (bundle) => {
      assert.deepEqual(kinds(bundle), {
        'agent-gather/etc/assisted/rendezvous-host.env': 'secret',
        'agent-gather/ipaddr': 'network',
        'agent-gather/journal.export': 'whole-journal',
        'agent-gather/journal.export/agent.log': 'journal agent',
        'agent-gather/journal.export/assisted-service.log': 'journal assisted-service',
        'agent-gather/lsblk': 'other',
        'agent-gather/var/log/agent/agent-tui.log': 'log',
      });
      assert.deepEqual(hosts(bundle), ['node-0 bootstrap']);
      assert.equal(bundle.roots[0].layout, 'agent');
      assert.equal(fileAt(bundle, 'agent-gather/journal.export/agent.log').derivedFrom, 'agent-gather/journal.export');
    }));

  it('takes the agent hosts of one gathering as one root', () => {
    const failure = { kind: 'refused', message: 'It refused the connection.' };
    const record = { gatheredAt: '2026-03-03T12:00:00Z', hosts: [{ name: '192.0.2.21', role: 'agent', failure }] };
    const tree = {
      '.openshift_install.log': installerLine,
      'gather-record.json': JSON.stringify(record),
      'agent/192.0.2.22/journals/kubelet.log': journalLine,
      'agent/192.0.2.20/agent-gather.tar.xz': xz(tar(agentTree())),
    };
    return check(tarGz(under('b', tree)), (bundle) => {
      assert.deepEqual(bundle.roots, [{ path: 'b', layout: 'agent', gatheredAt: Date.parse(record.gatheredAt) }]);
      assert.deepEqual(hosts(bundle), ['192.0.2.20 bootstrap', '192.0.2.21 unknown empty', '192.0.2.22 unknown']);
      assert.equal(bundle.hosts[1].gatherFailure?.message, failure.message);
    });
  });

  it("opens the Assisted Installer's nested archives", () =>
    check(tar(assistedTree()), (bundle) => {
      const upload = 'demo_bootstrap_node-0.tar/demo_bootstrap_node-0.tar.gz/logs_host_0a1b';
      assert.deepEqual(
        bundle.roots.map(({ path, layout }) => [path, layout]),
        [
          ['', 'assisted'],
          [`${upload}/log-bundle-20260303114500.tar.gz/log-bundle-20260303114500`, 'bootstrap'],
        ],
      );
      assert.deepEqual(hosts(bundle), ['node-0 bootstrap', 'node-3 worker', ...threeHosts]);
      assert.equal(kinds(bundle)[`${upload}/bootkube.logs`], 'journal bootkube');
      assert.equal(fileAt(bundle, `${upload}/bootkube.logs`).host, bundle.hosts[0].id);
      assert.deepEqual(bundle.problems, []);
    }));

  it('keeps two Assisted Installer hosts of one name', () => {
    const member = { path: 'demo_master_localhost.tar', content: tar({ 'logs_host_1/agent.logs': journalLine }) };
    return check(tar([member, member]), (bundle) =>
      assert.deepEqual(hosts(bundle), ['localhost control-plane', 'localhost control-plane']),
    );
  });
});

describe('loose files', () => {
  const cases: [name: string, inFolder: string, alone?: string][] = [
    ['bootkube.log', 'journal bootkube'],
    ['bootkube (1).log.txt', 'journal bootkube'],
    ['bootkube.service.log', 'journal bootkube'],
    ['bootkube.LOG', 'journal bootkube'],
    ['journalctl.txt', 'whole-journal'],
    ['openshift_install.log', 'installer-log'],
    ['kube-apiserver-0123456789ab.log', 'container-log kube-apiserver'],
    ['demo-master-0-serial.log', 'serial'],
    ['console.txt', 'log'],
    ['output', 'log'],
    ['kubeconfig-error.txt', 'log'],
    ['pull-secret-error.txt', 'log'],
    ['notes.md', 'other', 'log'],
    ['values.yaml', 'other', 'log'],
    ['main.go', 'other', 'log'],
  ];
  for (const [name, inFolder, alone = inFolder] of cases) {
    it(`takes ${name} as ${inFolder} in a folder and as ${alone} alone`, async () => {
      await check({ [name]: journalLine }, (bundle) => assert.deepEqual(kinds(bundle), { [name]: inFolder }));
      await check(writeFile(name, journalLine), (bundle) => assert.deepEqual(kinds(bundle), { [name]: alone }));
    });
  }

  it('takes journal JSON as a log whatever its name', () =>
    check({ 'out.json': '{"__CURSOR":"s=1","__REALTIME_TIMESTAMP":"1772532902123456","MESSAGE":"a"}\n' }, (bundle) =>
      assert.deepEqual(kinds(bundle), { 'out.json': 'log' }),
    ));

  it('keeps the name of a lone compressed log', () =>
    check(writeFile('kubelet.log.gz', gzipSync(journalLine)), (bundle) => {
      assert.equal(bundle.kind, 'file');
      assert.deepEqual(kinds(bundle), { 'kubelet.log.gz': 'journal kubelet' });
    }));
});

describe('install directories', () => {
  const log = { '.openshift_install.log': installerLine };
  const many = (folder: string): Tree =>
    Object.fromEntries(Array.from({ length: 320 }, (_, n) => [`${folder}/${n}`, 'x']));

  it('lists credentials and never reads them, also in an archive', async () => {
    const secrets =
      `.openshift_install_state.json auth/kubeconfig auth/kubeadmin-password bootstrap.ign agent.x86_64.iso
      install-config.yaml install-config.yaml.bak install-config-backup.yaml terraform.cluster.tfstate terraform.tfvars.json
      pull-secret.txt kubeconfig id_ed25519 .clusterapi_output/Secret-openshift-bootstrap.yaml`.split(/\s+/);
    const tree = Object.fromEntries(secrets.map((path) => [path, 'made-up']));
    for (const input of [tree, tar(tree)]) {
      await check(input, ({ files }) =>
        assert.deepEqual(
          files.map(({ kind, onDisk }) => [kind, onDisk]),
          secrets.map(() => ['secret', undefined]),
        ),
      );
    }
  });

  it('opens its bundles under any name, and leaves other archives and large trees alone', () =>
    check(
      {
        ...log,
        'log-bundle-20260303114500.tar.gz': tarGz(under('log-bundle-20260303114500', bootstrapTree())),
        node0: xz(tar(agentTree())),
        'openshift-install-linux.tar.gz': tarGz({ 'README.md': 'x', 'openshift-install': Buffer.alloc(2e6, 1) }),
        '.git/HEAD': 'x',
        '.gathering-a1b2c3/1.part': 'x',
        'terraform/plugins/a.txt': 'x',
        'earlier/.openshift_install.log': installerLine,
        ...many('mirror'),
      },
      (bundle) => {
        assert.equal(bundle.kind, 'install-directory');
        assert.deepEqual(
          bundle.roots.map(({ layout }) => layout),
          ['bootstrap', 'agent'],
        );
        assert.deepEqual(
          bundle.files.filter(({ root }) => root === undefined).map(({ path, kind }) => [path, kind]),
          [
            ['.openshift_install.log', 'installer-log'],
            ['openshift-install-linux.tar.gz', 'other'],
          ],
        );
      },
    ));

  it('takes a bundle once when it was unpacked beside its archive', () => {
    const tree = under('log-bundle-1', bootstrapTree());
    return check({ ...log, ...tree, 'log-bundle-1.tar.gz': tarGz(tree) }, (bundle) =>
      assert.deepEqual(hosts(bundle), threeHosts),
    );
  });

  it('reads the archive when the folder beside it holds only a part', () => {
    const tree = { 'log-bundle-1/bootstrap/journals/bootkube.log': journalLine };
    return check({ ...tree, 'log-bundle-1.tar.gz': tarGz(under('log-bundle-1', bootstrapTree())) }, (bundle) =>
      assert.ok(hosts(bundle).includes('192.0.2.10 control-plane')),
    );
  });

  const judged: [string, Tree, boolean][] = [
    ['an install directory', log, true],
    ['a bundle', bootstrapTree(), true],
    ['a folder with a gathered archive', { 'log-bundle-20260303114500.tar.gz': '' }, true],
    ['only control-plane hosts', { 'control-plane/m0/journals/crio.log': '' }, true],
    ['an agent-gather archive, unpacked', agentTree(), true],
    [
      'a project with folders of the same names',
      { 'bootstrap/app.php': '', 'bootstrap/services/a.ts': '', 'control-plane/a/main.go': '', 'serial/a.c': '' },
      false,
    ],
    ['an empty folder', {}, false],
  ];
  for (const [title, tree, expected] of judged) {
    it(`${expected ? 'recognises' : 'passes over'} ${title} at a glance`, () =>
      assert.equal(looksLikeBundle(writeTree(tree)), expected));
  }
});
