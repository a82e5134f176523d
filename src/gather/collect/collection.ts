import type { GatheredHost } from '../../bundle';
import type { HostArchive } from '../archive/bundle-file';
import type { Staging } from '../archive/staging';
import type { Entry } from '../archive/tar-stream';
import type { GatherFailure } from '../failure';
import type { Context } from '../interaction';
import type { Keyring } from '../keys/keyring';
import type { Connector } from '../ssh/connector';

/** What collecting from any host needs. */
export interface Gathering extends Context {
  id: string;
  keyring: Keyring;
  connector: Connector;
  staging: Staging;
}

export interface HostResult extends Omit<GatheredHost, 'failure'> {
  failure?: GatherFailure;
}

/** What the hosts gave. */
export interface Collection {
  hosts: HostResult[];
  entries: Entry[];
  archive?: HostArchive;
  /** Whether the bootstrap host took no key but the installer's own. */
  generatedKeyOnly?: boolean;
}

/** How many hosts are worked on at once. A jump host's sshd allows ten logins in progress by default. */
export const hostsAtOnce = 5;
