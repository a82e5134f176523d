/** The steps of an install, in order. `gather` comes after a failure and is no part of the install. */
export const phases = [
  'config',
  'infrastructure',
  'validation',
  'ignition',
  'release-image',
  'bootkube',
  'api',
  'control-plane',
  'operators',
  'gather',
] as const;

export type Phase = (typeof phases)[number];

export const phaseTitles: Record<Phase, string> = {
  config: 'Configuration',
  infrastructure: 'Infrastructure',
  validation: 'Host validation',
  ignition: 'First boot',
  'release-image': 'Release image',
  bootkube: 'Bootstrap services',
  api: 'Kubernetes API',
  'control-plane': 'Control plane',
  operators: 'Cluster operators',
  gather: 'Gathering logs',
};

/** Negative when `a` comes before `b`. */
export function comparePhases(a: Phase, b: Phase): number {
  return phases.indexOf(a) - phases.indexOf(b);
}
