// This loads ssh2, so the faces import it only when the user gathers.
export { GatherFailure, type Setting, withSettingNames } from './failure';
export { gather, type GatherOptions, type GatherResult } from './gather';
export { parseHost, parseJumps, parsePort, parseUser } from './hosts/address';
export { findHosts, findInstallDirectories, type FoundHosts } from './hosts/install-directory';
export { type HostKeyQuestion, type Interaction, type Progress } from './interaction';
export { type GatherPlan, type GatherRequest, planGathering } from './plan';
export { describeHosts, describePlan, type Trouble, troublesOf } from './summary';
