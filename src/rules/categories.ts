export const categories = [
  'registry-auth',
  'registry-access',
  'dns',
  'api-unreachable',
  'network',
  'proxy',
  'certificate',
  'clock',
  'ignition',
  'etcd',
  'control-plane',
  'node-join',
  'os-update',
  'resources',
  'cloud-credentials',
  'cloud-quota',
  'infrastructure',
  'config',
  'operator',
  'ssh',
] as const;

export type Category = (typeof categories)[number];
