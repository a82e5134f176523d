import assert from 'node:assert/strict';
import { textReport, withoutSecrets } from '../../../src/report';
import { under } from '../../fixtures/archives';
import { Cluster, logLine } from '../../fixtures/cluster';
import { analysisOf, assertNothingRaised } from './check';

const waiting = (reason, message?) => ({ state: { waiting: { reason, message } } });
const stack = ['goroutine 1 [running]:', 'k8s.io/klog.stacks(0xc000, 0x1)', '\t/go/src/klog.go:100 +0xb9']
  .map((line) => `2026-03-03T10:57:01.000000000Z ${line}\n`)
  .join('')
  .repeat(200);
const refused = 'reading manifest sha256:0a1b in registry.example.com/ocp: unauthorized: authentication required';
const canary = 'CanaryChecksSucceeding=False (CanaryChecksRepetitiveFailures: Canary route checks are failing)';
const noRoute = 'dial tcp: lookup oauth-openshift.apps.lab.example.com on 172.30.0.10:53: no such host';
const noConsole = (cluster: Cluster) => cluster.unfinished().down('console');

/** The rule, and what its first line says. With `byLog`, only a must-gather shows it. */
const faults: Record<string, [(cluster: Cluster) => Cluster, rule: string, line: RegExp, byLog?: true]> = {
  'no worker joined': [(c) => c.withoutWorkers(), 'node-join/no-workers', /0\/3 nodes/],
  'requests of workers are pending': [
    (c) => c.withoutWorkers().request('csr-aaaaa'),
    'node-join/workers-not-approved',
    /csr-aaaaa/,
  ],
  'the platform refused a machine': [
    (c) => c.withoutWorkers({ phase: 'Failed', errorMessage: 'error launching instance: VcpuLimitExceeded: too many' }),
    'cloud-quota/aws-limit',
    /VcpuLimitExceeded/,
  ],
  'a machine failed for a reason that no rule knows': [
    (c) => c.withoutWorkers({ phase: 'Failed', errorMessage: 'the moon is wrong' }),
    'node-join/machine-failed',
    /moon/,
  ],
  'a machine was created and never joined': [
    (c) => c.withoutWorkers({ phase: 'Provisioned' }),
    'node-join/machine-without-node',
    /Provisioned/,
  ],
  'a bare-metal host is in error': [
    (c) =>
      c.withoutWorkers({ phase: 'Provisioning' }).add('BareMetalHost', 'w0', 'openshift-machine-api', {
        status: {
          errorMessage: 'the moon is wrong',
          errorType: 'inspection error',
          provisioning: { state: 'inspecting' },
        },
      }),
    'infrastructure/host-in-error',
    /moon/,
  ],
  'a selector matches none of the workers that joined': [
    (c) =>
      c
        .withoutIngress()
        .unscheduled('router-default', "0/5 nodes are available: 5 node(s) didn't match Pod's node affinity/selector."),
    'operator/pod-unschedulable',
    /0\/5 nodes/,
  ],
  'the workers are too small': [
    (c) => c.withoutIngress().unscheduled('router-default', '0/5 nodes are available: 2 Insufficient memory.'),
    'resources/pods-do-not-fit',
    /Insufficient memory/,
  ],
  'the registry refuses a pull, as the status says': [
    (c) => c.withoutIngress().container('router-default', waiting('ErrImagePull', refused)),
    'registry-auth/pull-refused',
    /unauthorized/,
  ],
  'the registry refuses a pull, as only an event says': [
    (c) =>
      c
        .withoutIngress()
        .container('router-default', waiting('ImagePullBackOff', 'Back-off pulling image "registry.example.com/ocp"'))
        .event('router-default', 'Failed', `Failed to pull image "registry.example.com/ocp": ${refused}`),
    'registry-auth/pull-refused',
    /unauthorized/,
  ],
  'a pod has no sandbox': [
    (c) =>
      noConsole(c)
        .container('console', waiting('ContainerCreating'))
        .event('console', 'FailedCreatePodSandBox', 'the moon is wrong'),
    'operator/pod-not-starting',
    /moon/,
  ],
  'a pod is killed for lack of memory': [
    (c) => noConsole(c).crashing('console', '', { exitCode: 137, reason: 'OOMKilled' }),
    'resources/pod-out-of-memory',
    /OOMKilled/,
  ],
  'admission refuses the pods of a deployment': [
    (c) => {
      c.objects = c.objects.filter(({ metadata }) => !metadata.name.startsWith('console-'));
      c.get('Deployment', 'console').status = {};
      return noConsole(c).set('Deployment', 'console', 'ReplicaFailure', 'True', 'the moon is wrong');
    },
    'operator/workload-short',
    /moon/,
  ],
  'the routes do not resolve': [
    (c) => c.withoutIngress().set('ClusterOperator', 'ingress', 'Available', 'True').degraded('ingress', canary),
    'dns/apps-name',
    /no such/,
  ],
  'the routes do not answer': [(c) => noConsole(c).degraded('ingress', canary), 'operator/route-unreachable', /Canary/],
  'a pool is degraded': [
    (c) =>
      c
        .unfinished()
        .degraded('machine-config')
        .set('MachineConfigPool', 'master', 'NodeDegraded', 'True', 'the moon is wrong'),
    'os-update/pool-degraded',
    /moon/,
  ],
  'a node is gone': [
    (c) =>
      c
        .degraded('dns')
        .set('Node', 'master-0', 'Ready', 'Unknown', 'Kubelet stopped posting node status.')
        .container('console', {}),
    'node-join/nodes-unready',
    /Kubelet stopped/,
  ],
  'a node is gone, and the daemon sets lack its pods': [
    (c) => c.silent('worker-0'),
    'node-join/nodes-unready',
    /Kubelet stopped/,
  ],
  'a node is gone, and the others are too full for its pods': [
    (c) =>
      c
        .silent('worker-0')
        .down('console')
        .unscheduled(
          'console',
          '0/5 nodes are available: 1 node(s) had untolerated taint {node.kubernetes.io/unreachable: }, 4 Insufficient memory.',
        ),
    'node-join/nodes-unready',
    /Kubelet stopped/,
  ],
  "a node's runtime hangs, so that its pods are not ready": [
    (c) =>
      c
        .degraded('network')
        .set('Node', 'master-0', 'Ready', 'False', 'PLEG is not healthy')
        .container('ovnkube-control-plane', {}),
    'node-join/nodes-unready',
    /PLEG/,
  ],
  'an operator gives its reason only as progress': [
    (c) =>
      c
        .down('image-registry')
        .set('ClusterOperator', 'image-registry', 'Progressing', 'True', 'storage backend not configured'),
    'operator/registry-storage',
    /storage backend/,
  ],
  'a node that fell silent asks to join again': [
    (c) => c.silent('master-0', '09:45').request('csr-aaaaa', 'master-0'),
    'node-join/certificates-lapsed',
    /csr-aaaaa/,
  ],
  'a node is gone, long after a request that it no longer needs': [
    (c) => c.silent('master-0', '10:40').request('csr-aaaaa', 'master-0'),
    'node-join/nodes-unready',
    /Kubelet stopped/,
  ],
  'the machine controller cannot ask the platform': [
    (c) => {
      const message = 'Failed to check if machine exists: secrets "aws-cloud-credentials" not found';
      return c.withoutWorkers({
        conditions: [{ message, reason: 'ErrorCheckingProvider', status: 'Unknown', type: 'InstanceExists' }],
      });
    },
    'cloud-credentials/operator-secret-missing',
    /aws-cloud-credentials/,
  ],
  'a machine stalls, and its controller only says that it will look again': [
    (c) =>
      c.withoutWorkers({ phase: 'Provisioning' }).add('Event', 'again', 'openshift-machine-api', {
        involvedObject: { kind: 'Machine', name: 'lab-worker-0' },
        message: 'lab-worker-0: reconciler failed to Create machine: requeue in: 20s',
        reason: 'FailedCreate',
        type: 'Warning',
      }),
    'node-join/machine-stalled',
    /Provisioning/,
  ],
  'one container cannot pull its image, and another has started since': [
    (c) =>
      noConsole(c)
        .container('console', waiting('ImagePullBackOff', 'Back-off pulling image "registry.example.com/ocp"'))
        .event('console', 'Failed', `Failed to pull image "registry.example.com/ocp": ${refused}`, '10:20')
        .event('console', 'Started', 'Started container proxy', '10:21', 'Normal'),
    'registry-auth/pull-refused',
    /unauthorized/,
  ],
  'the routes do not resolve for lack of their load balancer': [
    (c) =>
      c
        .withoutIngress()
        .down('ingress', 'LoadBalancerReady=False (LoadBalancerPending: The LoadBalancer service is pending)')
        .crashing('console', logLine('10:57', 'F', noRoute)),
    'operator/ingress-load-balancer',
    /LoadBalancerReady/,
  ],
  'the routes answer with a certificate that is not trusted': [
    (c) =>
      noConsole(c)
        .degraded('ingress', canary)
        .down(
          'authentication',
          'Get "https://oauth-openshift.apps.lab.example.com/healthz": tls: failed to verify certificate: x509: certificate signed by unknown authority',
        ),
    'certificate/route-refused',
    /x509|verify/,
  ],
  'the certificate of a route under a domain of its own is refused': [
    (c) =>
      c
        .unfinished()
        .down(
          'authentication',
          'Get "https://oauth-openshift.web.example.com/healthz": x509: certificate signed by unknown authority',
        ),
    'certificate/route-refused',
    /x509/,
  ],
  "another process holds the router's port": [
    (c) =>
      c
        .withoutIngress()
        .crashing('router-default', logLine('10:57', 'F', 'listen tcp :1936: bind: address already in use')),
    'operator/port-taken',
    /:1936/,
    true,
  ],
  "a pod's status keeps its reason, and a stack after that": [
    (c) => {
      const message =
        'starting\npanic: the moon is wrong\n\ngoroutine 1 [running]:\nmain.main()\n\t/go/src/main.go:41 +0x2c\n';
      return noConsole(c).crashing('console', '', { exitCode: 2, message }).log('console', 'current', '');
    },
    'operator/pod-crashing',
    /moon/,
  ],
  'an operator has never reported': [
    (c) => {
      c.get('ClusterOperator', 'storage').status = {};
      return c.unfinished();
    },
    'operator/unavailable',
    /storage/,
  ],
  'the release does not apply': [
    (c) => c.unfinished().set('ClusterVersion', 'version', 'Failing', 'True', 'the moon is wrong'),
    'operator/release-not-applied',
    /moon/,
  ],
  'a pod dies, and prints its stacks after its reason': [
    (c) =>
      noConsole(c).crashing(
        'console',
        logLine('10:50', 'E', 'x509: certificate signed by unknown authority') +
          logLine('10:57', 'F', 'the moon is wrong') +
          stack,
      ),
    'operator/pod-crashing',
    /moon/,
    true,
  ],
  'its last words are JSON, which names a source file as a stack does': [
    (c) =>
      noConsole(c).crashing(
        'console',
        '2026-03-03T10:57:00.1Z {"level":"fatal","caller":"main/run.go:20","msg":"the moon is wrong"}\n',
      ),
    'operator/pod-crashing',
    /moon/,
    true,
  ],
  'its last words name a cause': [
    (c) => noConsole(c).crashing('console', logLine('10:57', 'F', 'write /tmp/x: no space left on device')),
    'resources/disk-full',
    /no space left/,
    true,
  ],
  'the network plugin dies, so that nodes are not ready': [
    (c) =>
      c
        .withoutIngress()
        .set('Node', 'master-0', 'Ready', 'False', 'NetworkReady=false')
        .crashing('ovnkube-control-plane', logLine('10:57', 'F', 'the moon is wrong')),
    'network/pod-crashing',
    /moon/,
    true,
  ],
  "only the operator's own log says why": [
    (c) => {
      const error =
        'Head "https://s3.example.com/": proxyconnect tcp: dial tcp 192.0.2.9:3128: connect: connection refused';
      const log = ['10:50', '10:53', '10:56', '10:59'].map((clock) => logLine(clock, 'E', error)).join('');
      return c.unfinished().degraded('image-registry').log('cluster-image-registry-operator', 'current', log);
    },
    'proxy/unreachable',
    /proxyconnect/,
    true,
  ],
};

const forms = {
  'a must-gather': (cluster: Cluster) => under('must-gather.local.1/image', cluster.asMustGather()),
  'a bundle': (cluster: Cluster) => under('log-bundle', cluster.asBundle()),
  'pasted JSON': (cluster: Cluster) => cluster.asPaste('json'),
  'pasted YAML': (cluster: Cluster) => cluster.asPaste('yaml'),
};

describe("the walk through a cluster's state", () => {
  for (const [title, [breakIt, rule, line, byLog]] of Object.entries(faults)) {
    it(`finds that ${title}${byLog ? '' : ', in every form'}`, async () => {
      for (const [name, form] of Object.entries(forms).slice(0, byLog ? 1 : undefined)) {
        const { outcome, verdict } = await analysisOf(form(breakIt(new Cluster())));
        assert.deepEqual([name, outcome, verdict?.rule, verdict?.phase], [name, 'failed', rule, 'operators']);
        assert.match(verdict.evidence[0].text, line);
      }
    });
  }

  for (const [state, breakIt] of Object.entries({
    crashes: (c: Cluster) => c.crashing('image-registry', logLine('10:57', 'F', 'the sun is wrong')),
    'does not start': (c: Cluster) => c.container('image-registry', waiting('ContainerCreating')),
  })) {
    it(`proves that one pod ${state} without the lines of another, which is the runner-up`, async () => {
      const cluster = noConsole(new Cluster()).crashing('console', logLine('10:57', 'F', 'the moon is wrong'));
      const { verdict } = await analysisOf(breakIt(cluster.down('image-registry')).asMustGather());
      assert.match(verdict.title, /pod image-registry-/);
      assert.deepEqual(
        verdict.evidence.filter(({ file }) => file.includes('console')),
        [],
      );
      assert.match(`${verdict.runnerUp.title}. ${verdict.runnerUp.reason}`, /pod console-.* a fault of its own/);
    });
  }

  it('quotes a message that YAML folded once and whole, without its secrets', async () => {
    const message = `initializing source docker://registry.example.com/ocp@sha256:0a1b through http://bob:Xy7madeUp@proxy.example.com:3128 and then ${refused}`;
    const cluster = new Cluster().withoutIngress().container('router-default', waiting('ErrImagePull', message));
    const analysis = await analysisOf(cluster.asMustGather());
    const ofPod = analysis.verdict.evidence.filter(({ file }) => file.endsWith('pods.yaml'));
    assert.deepEqual(
      ofPod.flatMap(({ unfolded }) => unfolded ?? []),
      [message],
    );
    const shown = textReport(await withoutSecrets(analysis), { width: 500, colour: false });
    assert.match(shown, /initializing source .* unauthorized: authentication required/);
    assert.doesNotMatch(shown, /Xy7madeUp/);
  });

  it('gives the chain from the cause to the timeout, each link with its line', async () => {
    const installer = [
      'time="2026-03-03T10:05:00Z" level=info msg="Waiting up to 40m0s for the cluster at https://api.lab.example.com:6443 to initialize..."',
      'time="2026-03-03T10:45:00Z" level=fatal msg="failed to initialize the cluster: Cluster operators console, ingress are not available"\n',
    ].join('\n');
    const tree = forms['a must-gather'](new Cluster().withoutWorkers().request('csr-aaaaa'));
    const { verdict } = await analysisOf({ ...tree, '.openshift_install.log': installer });
    assert.equal(verdict.confidence, 'high');
    assert.deepEqual(
      verdict.chain.map(({ text, evidence }) => `${text} (${evidence.file.split('/').at(-1)})`),
      [
        'Workers cannot join until their certificate requests are approved (csr-aaaaa.yaml)',
        'no worker is ready (master-0.yaml)',
        'the pod router-default-5c9f7d8b64-abcde cannot be scheduled (pods.yaml)',
        'the deployment router-default has 0 of 1 pod ready (deployments.yaml)',
        'the ingress operator is not available (clusteroperators.yaml)',
        'authentication and console wait for it (clusteroperators.yaml)',
        'the install does not complete (clusterversions.yaml)',
        'the installer gave up waiting for the cluster operators (.openshift_install.log)',
      ],
    );
    const late = await analysisOf({
      ...forms['a must-gather'](new Cluster()),
      '.openshift_install.log': installer.replace('10:45', '10:08'),
    });
    assert.equal(late.outcome, 'succeeded', 'the install completed after the installer gave up');
    assertNothingRaised(late);
  });

  const ingressWaitedFor = [/ingress operator/, /^authentication and console wait/];
  const chains: Record<string, [(cluster: Cluster) => Cluster, links: RegExp[]]> = {
    'the routers, when other pods want a worker too': [
      (c) => {
        const taint = '0/3 nodes are available: 3 node(s) had untolerated taint {node-role.kubernetes.io/master: }.';
        c.withoutWorkers({ phase: 'Failed' }).down('image-registry').degraded('network');
        return c.unscheduled('image-registry', taint).unscheduled('ovnkube-control-plane', taint);
      },
      [/machine/, /no worker/, /pod router/, /deployment router/, ...ingressWaitedFor],
    ],
    'the operator that the others wait for, when all report one error': [
      (c) =>
        c
          .withoutIngress()
          .down('ingress', noRoute)
          .crashing('console', logLine('10:57', 'F', noRoute)),
      [/wildcard/, ...ingressWaitedFor],
    ],
    'what ran on a worker that is gone, and not the control plane': [
      (c) => c.silent('worker-0').degraded('etcd'),
      [/worker-0/, /daemon set multus/, /network operator/, /^etcd waits/],
    ],
  };
  for (const [title, [breakIt, links]] of Object.entries(chains)) {
    it(`leads the chain through ${title}`, async () => {
      const { verdict } = await analysisOf(breakIt(new Cluster()).asMustGather());
      for (const [index, link] of links.entries()) assert.match(verdict.chain[index].text, link);
    });
  }

  it('says that a cluster installed and broke later, whatever the installer saw', async () => {
    const broken = new Cluster()
      .down('console', 'none ready', '10:40')
      .crashing('console', logLine('10:57', 'F', 'odd'));
    const complete = 'time="2026-03-03T10:11:00Z" level=info msg="Install complete!"\n';
    for (const beside of [{}, { '.openshift_install.log': complete }]) {
      const { outcome, summary, completed, stopped, verdict } = await analysisOf({
        ...forms['a must-gather'](broken),
        ...beside,
      });
      assert.deepEqual(
        [outcome, completed, stopped, verdict.rule],
        ['failed', 'install', undefined, 'operator/pod-crashing'],
      );
      assert.equal(summary, 'The install completed, and the cluster broke later.');
    }
  });

  it('never tells the owner of a running cluster to destroy it', async () => {
    const lastWords = logLine(
      '10:57',
      'F',
      'Get "https://s3.amazonaws.com": x509: certificate signed by unknown authority',
    );
    const broken = (): Cluster => new Cluster().down('image-registry').crashing('image-registry', lastWords);
    for (const [cluster, last] of [
      [broken(), /needs no new install/],
      [broken().unfinished(), /retry by themselves/],
    ] as const) {
      const { verdict } = await analysisOf(cluster.asMustGather());
      assert.match(verdict.nextSteps.at(-1), last);
      assert.doesNotMatch(verdict.nextSteps.join(), /destroy/);
    }
  });

  it("reads one namespace's folder, under any name, by its state and not by its old errors", async () => {
    const folderOf = (cluster: Cluster) =>
      Object.fromEntries(
        Object.entries(cluster.asMustGather()).flatMap(([path, text]) =>
          path.includes('/openshift-console/') ? [[path.replace('namespaces/openshift-console', 'sent'), text]] : [],
        ),
      );
    assertNothingRaised(await analysisOf(folderOf(new Cluster())));
    const { verdict } = await analysisOf(
      folderOf(new Cluster().crashing('console', logLine('10:57', 'F', 'the moon is wrong'))),
    );
    assert.match(verdict.evidence[0].text, /moon/);
  });

  const harmless: Record<string, (cluster: Cluster) => Cluster> = {
    'the errors of its first minutes': (c) => c,
    'Insights and a catalogue that cannot reach the internet': (c) =>
      c.degraded('insights').container('redhat-operators', waiting('ErrImagePull', refused)),
    'a machine and a request that it does not need': (c) =>
      c.request('csr-aaaaa').add('Machine', 'spare', 'openshift-machine-api', { status: { phase: 'Failed' } }),
  };
  for (const [title, change] of Object.entries(harmless)) {
    it(`raises nothing for a healthy cluster with ${title}`, async () => {
      for (const form of Object.values(forms)) {
        const analysis = await analysisOf(form(change(new Cluster())));
        assert.deepEqual([analysis.outcome, analysis.completed], ['succeeded', 'install']);
        assertNothingRaised(analysis);
      }
    });
  }

  it('takes a moment of trouble, and a reboot into a new configuration, for none', async () => {
    const cluster = new Cluster()
      .degraded('dns', 'odd', '10:59')
      .set('Node', 'worker-0', 'Ready', 'Unknown', 'gone', '10:56');
    cluster.get('Node', 'worker-0').metadata.annotations = { 'machineconfiguration.openshift.io/state': 'Working' };
    assertNothingRaised(await analysisOf(cluster.asMustGather()));
  });

  it('calls a young install undecided, with a lead', async () => {
    const { outcome, waiting } = await analysisOf(new Cluster().withoutWorkers().unfinished('10:45').asMustGather());
    assert.deepEqual([outcome, waiting.phase, waiting.lead.rule], ['undecided', 'operators', 'node-join/no-workers']);
  });

  it('does not blame a spare machine for the trouble of an operator', async () => {
    const cluster = noConsole(new Cluster()).add('Machine', 'spare', 'openshift-machine-api', {
      status: { phase: 'Failed' },
    });
    assert.equal((await analysisOf(cluster.asMustGather())).verdict.rule, 'operator/unavailable');
  });

  it('reads one inspected namespace, whose list of pods is empty, from the files of its pods', async () => {
    const cluster = new Cluster().crashing('console', logLine('10:57', 'F', 'the moon is wrong'));
    const pod = cluster.get('Pod', 'console-5c9f7d8b64-abcde');
    const folder = 'namespaces/openshift-console';
    const own = Object.entries(cluster.asMustGather()).filter(([path]) => path.startsWith(folder));
    const { verdict } = await analysisOf({
      ...Object.fromEntries(own),
      [`${folder}/core/pods.yaml`]: 'apiVersion: v1\nitems: []\nkind: PodList\n',
      [`${folder}/pods/${pod.metadata.name}/${pod.metadata.name}.yaml`]: JSON.stringify(pod, null, 2),
    });
    assert.match(verdict.explanation, /restarted 9 times.* the moon is wrong/);
  });

  it('keeps what comes before the cut in a list, and says that it is cut', async () => {
    const tree = noConsole(new Cluster()).asMustGather();
    const path = 'cluster-scoped-resources/config.openshift.io/clusteroperators.yaml';
    const text = tree[path] as string;
    const { verdict, problems } = await analysisOf({ ...tree, [path]: text.slice(0, text.indexOf('name: dns') - 150) });
    assert.deepEqual(
      [verdict.rule, problems],
      ['operator/unavailable', [{ file: path, message: 'Its list is cut short.' }]],
    );
    assert.match(verdict.title, /console/);
  });
});
