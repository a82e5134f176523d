/** Which settings hold secrets, going by their names. */
import type { SecretKind } from './secret';

/** How every such name ends. A cheap first test, as the source of a case-insensitive pattern. */
export const nameEnding =
  '(?:pass(?:word|wd|phrase)?|pwd|psk|secret|token|auth|credentials?|creds|key|keyid|key_id|dockerconfigjson|dockercfg|htpasswd|soap_session)' +
  '(?:[-_.]?(?:hash|data|value|b64|base64|\\d))?';

const kinds: [RegExp, SecretKind][] = [
  [/(?:^| )(?:pull ?secret|auth|dockerconfigjson|dockercfg)$/, 'pull secret'],
  [/(?:password|passwd|passphrase|(?:^| )(?:pass|psk|creds|credentials?)| pwd)$/, 'password'],
  [/(?:private|priv|client|tls|ca|signing|signer|encryption|shared|account) ?key$/, 'private key'],
  [/(?:(?:access|secret|api|storage|subscription) ?key(?: ?id)?|client ?secret)$/, 'cloud key'],
  [/(?:token|secret|soap session)$/, 'token'],
];

/** Tokens that page through lists or make requests repeatable, and switches that end like a secret's name. */
const harmless = /(?:(?:next|page|continue|continuation|client|idempotency|automount.*) token|(?:no|use|skip) \w+)$/;

export interface SecretName {
  kind: SecretKind;
  /** Kubernetes also uses this name for a reference to a Secret, as in `secret="ns/name"`. */
  mayBeReference: boolean;
}

/** What a setting called `name` holds, in any spelling: `bmcPassword`, `BMC_PASSWORD`, `--bmc-password`. */
export function secretName(name: string): SecretName | undefined {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[-_.]+/g, ' ')
    .toLowerCase()
    .replace(/ ?(?:hash|data|value|b64|base64|\d)$/, '')
    .trim();
  const kind = kinds.find(([pattern]) => pattern.test(words))?.[1];
  if (!kind || harmless.test(words)) return undefined;
  const mayBeReference = kind !== 'cloud key' && /(?:secret|credentials?|auth)$/.test(words) && /[a-z]/.test(name);
  return { kind, mayBeReference };
}
