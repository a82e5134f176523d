/** The names that identify nobody, and that a diagnosis or a reader relies on. */

/** The start of a word, also after an escape or a colour code, which end in a letter or a digit themselves. */
export const wordStart = String.raw`(?!(?<=[[;])\d{1,2}m)(?:(?<![a-z\d\\%])|(?<=\\[nrt]|%[\da-f]{2}|\\u00[\da-f]{2}|\\x2[df]|[[;]\d{1,2}m)|(?<=[\\%])(?![nrt]|u00|x2|[2-7][\da-f]))`;

function set(words: string): ReadonlySet<string> {
  return new Set(words.split(/\s+/));
}

/** Public registries, clouds' endpoints, and the domains in Kubernetes' API groups and Go's import paths. */
export const publicDomains = set(`quay.io redhat.com redhat.io openshift.com openshift.io openshift.org okd.io
  docker.io docker.com gcr.io ghcr.io pkg.dev k8s.io x-k8s.io kubernetes.io coreos.com metal3.io ovn.org cncf.io
  etcd.io cri-o.io podman.io buildah.io opencontainers.org containers.io operatorframework.io projectatomic.io
  fedoraproject.org centos.org freedesktop.org kernel.org gnu.org ntp.org openssh.com libssh.org w3.org ietf.org
  github.com github.io githubusercontent.com golang.org go.dev gopkg.in uber.org opentelemetry.io prometheus.io
  terraform.io hashicorp.com amazonaws.com amazon.com cloudfront.net ec2.internal compute.internal googleapis.com
  google.com google.internal gserviceaccount.com azure.com azure.net windows.net microsoft.com microsoftonline.com
  cloudapp.net ibm.com vmware.com vsphere.local openstack.org nutanix.com dmtf.org nip.io sslip.io xip.io
  cluster.local svc localhost localdomain arpa rc.local`);

/** Endings that make a dotted word a domain wherever it stands. Others also end files and fields: `.sh`, `.name`. */
export const domainEndings = set(`com net org io edu gov mil biz cloud dev lab lan local internal intranet intra corp
  home test testing example at au be br ca ch cl cn co cz de dk es eu fi fr gr hk hu ie il it jp kr mx nl no nz pl
  pt ro ru sa se sg sk tr tw ua uk us vn za`);

/** Parts of names that tell a host's job. */
const jobs = set(`api int apps etcd server ssl tcp console oauth openshift canary ingress downloads bootstrap master
  masters worker workers control plane controlplane compute infra arbiter node host localhost localdomain cluster svc
  registry mirror proxy vcenter bastion helper lb dns ns ntp bmc www ip ec quay io redhat ocp okd sno
  kube apiserver controller manager scheduler guard installer revision pruner coredns haproxy keepalived`);

/** Whether a part of a name, such as `master` or `01` or `worker2`, may stay. */
export function isGeneric(part: string): boolean {
  const letters = part.replace(/\d+$/, '');
  return letters.length <= 1 || jobs.has(letters);
}
