import type { BundleSummary } from '../wording';
import type { KnownSecrets } from './known';
import { blankOut, findSecrets } from './text';

/** The bundle's name and hosts without secrets: the reason why gathering failed quotes a log. */
export function redactSummary({ name, kind, hosts }: BundleSummary, known: KnownSecrets): BundleSummary {
  const redact = (text: string): string => blankOut(text, findSecrets(text, { known }));
  return {
    name: redact(name),
    kind,
    hosts: hosts.map(({ gatherFailure, ...host }) => ({
      ...host,
      ...(gatherFailure && { gatherFailure: { ...gatherFailure, message: redact(gatherFailure.message) } }),
    })),
  };
}
