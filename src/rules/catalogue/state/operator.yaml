# Rules without `match`: the checks in src/diagnosis/checks report them and supply their names.
version: 1
docs: https://docs.okd.io/latest/support/troubleshooting/troubleshooting-operator-issues.html
rules:
  - id: operator/holding-up-others
    kind: symptom
    title: The {operator|cluster} operator is not working, and others wait for it
    explanation: >-
      Of the operators in trouble, {waiting|some} cannot work before this one does, and it waits for none of them. {?It
      reports: {message}}
    nextSteps: &inspect
      - Read its full conditions with `oc describe clusteroperator {operator}`.
      - >-
        Look for its pods among `oc get pods -A -o wide | grep -v -e Running -e Completed`, and read their logs and
        events.
    afterFix: goes-on

  - id: operator/unavailable
    kind: symptom
    title: The {operator|cluster} operator was degraded or not available when the logs were gathered
    explanation: 'The operators that it depends on report no trouble. {?It reports: {message}}'
    nextSteps: *inspect
    afterFix: goes-on

  - id: operator/assisted-cluster-stopped
    kind: symptom
    generic: true
    title: The installation service reports the cluster as {status|stopped}
    explanation: '{?The service says: {message}}'
    nextSteps:
      - >-
        Read the last entries of `cluster_events.json` and the controller's log, and run `oc get nodes,clusteroperators`
        if the API answers.

  - id: operator/container-keeps-exiting
    kind: symptom
    title: '{container|A container} keeps exiting on {node}'
    explanation: >-
      {?It has been started {starts} times, and its last run ended with exit code {code}.} Many pods do so until what
      they need is up, so look at any earlier finding first.
    nextSteps:
      - >-
        Read the end of its last log in the host's `containers/` folder. On the host, find it with
        `sudo crictl ps -a --name {container}` and read it with `sudo crictl logs <id>`.

  - id: operator/pod-crashing
    kind: symptom
    per: pod
    title: The pod{? {pod}} keeps crashing
    explanation: >-
      {?Its container {container} has been restarted {restarts} times.} Its operator is not available until it runs.
      {?Its last words: {message}}
    nextSteps:
      - Read the log of its last run with `oc -n {namespace} logs --previous {pod}{? -c {container}}`.
      - See whether a probe kills it, in `oc -n {namespace} get events --field-selector involvedObject.name={pod}`.

  - id: operator/port-taken
    title: 'Another process holds a port that the pod{? {pod}} needs{?: {port}}'
    explanation: >-
      The pod cannot listen on its port and exits. One that uses its node's network, as the router does, shares the
      node's ports with all else that runs there, such as a load balancer.
    nextSteps:
      - Find its node with `oc -n {namespace} get pod {pod} -o wide`.
      - On that node, find the owner with `sudo ss -ltnp sport = :{port}` and stop it.
    afterFix: goes-on

  - id: operator/release-not-applied
    kind: symptom
    title: The cluster version operator has not finished applying the release
    explanation: 'It applies the manifests in order, and waits for each operator. {?It reports: {message}}'
    nextSteps:
      - >-
        Run `oc get clusteroperators`, and read `oc -n openshift-cluster-version logs
        deployment/cluster-version-operator`.

  - id: operator/workload-short
    kind: symptom
    per: workload
    title: The {workload|workload of an operator} has {pods|too few pods} ready
    explanation: 'None of its pods shows why. {?It cannot create them: {message}}'
    nextSteps:
      - Run `oc -n {namespace} get pods -o wide` and `oc -n {namespace} get events`.

  - id: operator/pod-unschedulable
    kind: symptom
    per: pod
    title: No node can take the pod{? {pod}}
    explanation: 'It stays pending, and its operator waits for it. {?The scheduler says: {message}}'
    nextSteps:
      - >-
        Compare `oc -n {namespace} get pod {pod} -o jsonpath='{.spec.nodeSelector}'` with the labels, and mind the
        taints, in `oc describe nodes`.
    afterFix: goes-on

  - id: operator/pod-not-starting
    kind: symptom
    per: pod
    title: The pod{? {pod}} has a node, and does not start
    explanation: 'The kubelet has not got as far as running its containers. {?It reports: {message}}'
    nextSteps:
      - >-
        Read its events in `oc -n {namespace} get events --field-selector involvedObject.name={pod}`. A missing secret
        or config map is made by another
        operator, and a sandbox that fails is a matter of the pod network.
    afterFix: goes-on

  - id: operator/pod-not-ready
    kind: symptom
    per: pod
    title: The pod{? {pod}} runs, and is not ready
    explanation: 'Its readiness probe fails, so it gets no traffic. {?The kubelet reports: {message}}'
    nextSteps:
      - Read its log with `oc -n {namespace} logs {pod}{? -c {container}}`.
