import assert from 'node:assert/strict';
import { openBundle } from '../../../src/bundle';
import { analyze, explainLine } from '../../../src/diagnosis';
import { bundleRow } from '../../../src/editor/tree/bundle-row';
import type { Row } from '../../../src/editor/tree/row';
import { builtInCatalogue } from '../../../src/rules';
import { Session } from '../../../src/server/session';
import { buildTimeline } from '../../../src/timeline';
import { writeTree } from '../../fixtures/archives';
import { Cluster, logLine } from '../../fixtures/cluster';

async function treeOf(path: string) {
  const session = new Session(
    { path },
    {
      catalogue: async () => builtInCatalogue(),
      text: () => undefined,
      changed() {},
      progress() {},
      crashed: assert.ifError,
    },
  );
  await session.update();
  const { state } = session;
  await session.close();
  return bundleRow(state);
}

const words = ({ label, description }: Row): string => `${label}: ${description}`;
const below = (row: Row, label: string): Row => row.children.find((each) => each.label === label);

describe('a must-gather in the editor', () => {
  const lastWords = logLine('10:57', 'F', 'the moon is wrong');
  const cluster = new Cluster().unfinished().down('console').crashing('console', lastWords);
  cluster.event('console', 'BackOff', `Back-off restarting failed container${' again and'.repeat(9)} again`, '10:58');
  let opened, context;
  before(async () => {
    opened = await openBundle(
      writeTree({ ...cluster.asMustGather(), 'namespaces/a/core/secrets.yaml': 'kind: SecretList\n' }),
    );
    context = { bundle: opened.bundle, analysis: await analyze(opened.bundle), catalogue: builtInCatalogue() };
  });
  after(() => opened.close());

  it('has operators, nodes and namespaces in its tree, the unhealthy first', async () => {
    const tree = await treeOf(context.bundle.source);
    const section = (label) => below(tree, label);
    assert.deepEqual(
      [section('Operators'), ...section('Operators').children.slice(0, 2), section('Nodes').children[0]].map(words),
      [
        'Operators: 1 unhealthy of 21',
        'console: not available',
        'authentication: available',
        'master-0: ready, master',
      ],
    );
    const [namespace] = section('Namespaces').children;
    const [container] = namespace.children[0].children;
    assert.deepEqual([namespace, namespace.children[0]].map(words), [
      'openshift-console: 1 unhealthy of 1 pod · verdict',
      'console-5c9f7d8b64-abcde: CrashLoopBackOff · verdict',
    ]);
    assert.match(words(container), /^console: CrashLoopBackOff, 9 restarts/);
    assert.match(container.opens.file, /previous\.log$/);
    assert.deepEqual(
      container.children.map(({ label }) => label),
      ['current.log', 'previous.log'],
    );
  });

  it("puts the verdict's namespace first, folds healthy pods away, and names each pod in its own finding", async () => {
    const creating = { state: { waiting: { reason: 'ContainerCreating' } } };
    const broken = new Cluster().degraded('network').crashing('ovnkube-control-plane', lastWords);
    broken.down('console').container('console', creating).down('image-registry').container('image-registry', creating);
    const tree = await treeOf(writeTree(broken.asMustGather()));
    assert.match(tree.description, /^broke after install/);
    assert.match(words(tree.children[0].children[1]), /^previous\.log:1: ovnkube-control-plane · the moon/);
    const [first, , third] = below(tree, 'Namespaces').children;
    assert.equal(first.label, 'openshift-ovn-kubernetes');
    assert.deepEqual(third.children.map(words), [
      'image-registry-5c9f7d8b64-abcde: ContainerCreating',
      'Other pods: 1',
    ]);
    const waiting = below(tree, 'Symptoms').children.find(({ key }) => key === 'operator/pod-not-starting');
    assert.deepEqual(waiting.children.map(({ label }) => label).sort(), [
      'console-5c9f7d8b64-abcde',
      'image-registry-5c9f7d8b64-abcde',
    ]);
  });

  it('does not show the pods of a node that is gone as running', async () => {
    const tree = await treeOf(writeTree(new Cluster().silent('master-0').asMustGather()));
    assert.match(words(below(tree, 'Namespaces').children[0].children[0]), /its node does not report$/);
  });

  it("explains a pod's last words, and why the errors of a healthy one do not count", () => {
    const explain = (file, text) => explainLine(context, { file, line: 1 }, text.trim());
    assert.equal(explain(context.analysis.verdict.evidence[0].file, lastWords)['isVerdict'], true);
    const [key, text] = Object.entries(cluster.logs)[0];
    const { path } = context.bundle.files.find(({ pod }) => key.startsWith(pod));
    assert.match(explain(path, text)['reason'], /state does not point to this line/);
  });

  it("merges events with the pods' logs in the timeline", async () => {
    const { lines } = await buildTimeline(context);
    const shown = lines.filter(({ offset }) => offset).map(({ text }) => text.replace(/ +/g, ' '));
    assert.match(shown[0], /^10:57:00 console-5c9f7d8b64-abcde console FATAL ▶ the moon is wrong$/);
    assert.match(shown[1], /^10:58:00 event pod\/console-5c9…64-abcde WARN │ Back-off restarting/);
    assert.match(shown[2], /^ │ +.*again$/);
    const { source } = lines.find(({ text }) => text.includes('Back-off'));
    assert.equal((await buildTimeline(context, { around: source })).around, '2026-03-03T10:58:00.000Z');
  });

  it('lists its Secrets, and never opens them', () => {
    const { kind, onDisk } = context.bundle.files.find(({ path }) => path.endsWith('secrets.yaml'));
    assert.deepEqual([kind, onDisk], ['secret', undefined]);
  });
});
