import { readText, secretTexts, type Bundle, type BundleFile } from '../../bundle';
import { KnownSecrets } from '../redaction/known';
import { detached, type SecretKind } from '../redaction/secret';
import { findSecrets } from '../redaction/text';

const largestBytes = 32 * 1024 * 1024;

/** What people call the files in which they keep a password beside their install. */
const secretName =
  /(?:^|\/)(?:[^/]*[-_.])?(?:passwords?|(?:ht)?passwd|secrets?|tokens?|creds|credentials?|netrc|openrc|pgpass)(?:\.(?:txt|json|sh|b64))?$/i;

/** Whether a file is credentials throughout, so that nothing of it is worth keeping. */
export function holdsOnlySecrets({ kind, path, derivedFrom }: BundleFile): boolean {
  return (
    kind === 'secret' || (kind !== 'service-record' && kind !== 'resource' && !derivedFrom && secretName.test(path))
  );
}

/** Finding them may mean unpacking an archive again, and the editor asks for each page and timeline. */
const remembered = new WeakMap<Bundle, Map<string, SecretKind>>();

/** The secrets in a bundle's credential files, so that they can be removed where a log repeats them bare. */
export async function learnBundleSecrets(bundle: Bundle, signal?: AbortSignal): Promise<KnownSecrets> {
  const secrets = remembered.get(bundle) ?? (await secretsOfFiles(bundle, signal));
  remembered.set(bundle, secrets);
  const known = new KnownSecrets();
  for (const [value, kind] of secrets) known.learn(value, kind);
  return known;
}

async function secretsOfFiles(bundle: Bundle, signal?: AbortSignal): Promise<Map<string, SecretKind>> {
  const secrets = new Map<string, SecretKind>();
  const onSecret = (value: string, kind: SecretKind): void => {
    if (kind === 'password' || !secrets.has(value)) secrets.set(detached(value), kind);
  };
  const learn = (text: string): void => {
    // A file such as kubeadmin-password is the secret and nothing else.
    if (findSecrets(text, { onSecret }).length === 0 && /^\S+$/.test(text.trim())) onSecret(text, 'password');
  };
  for await (const { text } of secretTexts(bundle, signal)) learn(text);
  for (const file of bundle.files.filter(holdsOnlySecrets)) {
    if (file.onDisk !== undefined && file.size <= largestBytes) learn(await readText(file));
  }
  return secrets;
}
