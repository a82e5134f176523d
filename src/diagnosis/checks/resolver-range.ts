/** Once the cluster network is up, a node routes the pod and service ranges into it, and loses any DNS server there. */
import { inRange } from './address-ranges';
import type { Check, Observation } from './check';
import { installConfig } from './install-config';
import { firstLines } from './log-ends';

export const resolverRange: Check = async (context) => {
  const servers = context.files
    .filter(({ kind, path, onDisk }) => kind === 'network' && path.endsWith('resolv.conf') && onDisk)
    .flatMap(firstLines)
    .flatMap((quote) => {
      const resolver = /^\s*nameserver\s+(\S+)/.exec(quote.text)?.[1];
      return resolver === undefined ? [] : { resolver, quote };
    });
  const ranges = (servers.length > 0 && (await installConfig(context))?.internalRanges) || [];
  return ranges.flatMap(({ field, cidr, quote }): Observation[] => {
    const inside = servers.filter(({ resolver }) => inRange(resolver, cidr));
    if (inside.length === 0) return [];
    return [
      {
        rule: 'network/resolver-in-cluster-range',
        quotes: [inside[0]!.quote, quote, ...inside.slice(1, 4).map((server) => server.quote)],
        names: { resolver: inside[0]!.resolver, field, range: cidr },
      },
    ];
  });
};
