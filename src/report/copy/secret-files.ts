import { readText, secretTexts, type Bundle, type BundleFile } from '../../bundle';
import { KnownSecrets } from '../redaction/known';
import { learnSecrets } from '../redaction/text';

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

/** The secrets in a bundle's credential files, so that they can be removed where a log repeats them bare. */
export async function learnBundleSecrets(bundle: Bundle, signal?: AbortSignal): Promise<KnownSecrets> {
  const known = new KnownSecrets();
  const learn = (text: string): void => {
    // A file such as kubeadmin-password is the secret and nothing else.
    if (learnSecrets(text, known).length === 0 && /^\S+$/.test(text.trim())) known.learn(text, 'password');
  };
  for await (const { text } of secretTexts(bundle, signal)) learn(text);
  for (const file of bundle.files.filter(holdsOnlySecrets)) {
    if (file.textPath !== undefined && file.size <= largestBytes) learn(await readText(file));
  }
  return known;
}
