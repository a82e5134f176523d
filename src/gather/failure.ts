/** Stored in gather records, so a kind is never renamed. */
export type FailureKind =
  | 'bad-input'
  | 'unsupported-config'
  | 'no-keys'
  | 'key-refused'
  | 'generated-key-only'
  | 'host-key-unknown'
  | 'host-key-changed'
  | 'name-unknown'
  | 'refused'
  | 'unreachable'
  | 'timed-out'
  | 'forwarding-denied'
  | 'connection-lost'
  | 'ssh-failed'
  | 'script-missing'
  | 'nothing-collected'
  | 'remote-disk-full'
  | 'local-disk-full'
  | 'cannot-write'
  | 'corrupt-archive'
  | 'cancelled';

/** What the user can change. Advice names these as `{key}`, and each face words them in its own way. */
export type Setting = 'bootstrap' | 'master' | 'host' | 'key' | 'jump' | 'user' | 'port' | 'dir';

/** An expected way for gathering to fail. `message` and `nextStep` are whole sentences for the user. */
export class GatherFailure extends Error {
  constructor(
    readonly kind: FailureKind,
    message: string,
    readonly nextStep: string,
  ) {
    super(message);
  }
}

/** Puts a face's own names in the place of `{key}` and the like. */
export function withSettingNames(text: string, name: (setting: Setting) => string): string {
  return text.replace(/\{(bootstrap|master|host|key|jump|user|port|dir)\}/g, (_, setting: Setting) => name(setting));
}

export function cancelled(): GatherFailure {
  return new GatherFailure('cancelled', 'Gathering was cancelled.', 'Gather again when you are ready.');
}

export function connectionLost(host: string): GatherFailure {
  return new GatherFailure(
    'connection-lost',
    `The connection to ${host} was lost.`,
    'The host may be rebooting, or a VPN or firewall cut the connection. Gather again in a minute.',
  );
}

export function corruptArchive(host: string, reason: string): GatherFailure {
  return new GatherFailure(
    'corrupt-archive',
    `The archive from ${host} is corrupt (${reason}).`,
    'Gather again. If it happens again, check the free space on that host with `df -h`.',
  );
}

export function remoteDiskFull(host: string): GatherFailure {
  return new GatherFailure(
    'remote-disk-full',
    `The disk of ${host} is full, so its gather script could not save everything.`,
    'A full disk can also be why the install failed. Check `df -h /tmp /var` there; earlier gathers leave ' +
      '/tmp/artifacts-* and ~/log-bundle-*.tar.gz behind.',
  );
}

/** Explains an error of the local file system; any other error comes back as it is. */
export function writeFailure(error: unknown, folder: string): unknown {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (code === 'ENOSPC' || code === 'EDQUOT') {
    return new GatherFailure(
      'local-disk-full',
      `The local disk that holds ${folder} is full.`,
      'Free some space there, about twice the size of the logs, and gather again.',
    );
  }
  if (syscall === undefined) return error;
  return new GatherFailure(
    'cannot-write',
    `Cannot write in ${folder} (${code}).`,
    'Make that folder writable, or name another with {dir}.',
  );
}

/** Resolves to the expected failure of `work`, if any. Faults of the program still reject. */
export async function failureOf(work: Promise<unknown>): Promise<GatherFailure | undefined> {
  const result = await orFailure(work);
  return result instanceof GatherFailure ? result : undefined;
}

/** Resolves to the result of `work` or to its expected failure. */
export async function orFailure<T>(work: Promise<T>): Promise<T | GatherFailure> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof GatherFailure) return error;
    throw error;
  }
}
