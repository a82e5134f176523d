/** One address on two hosts, by their `ip addr`. */
import { readLines, type BundleFile, type Quote } from '../../bundle';
import { inRange } from './address-ranges';
import type { Check, Observation } from './check';
import { filesNamed, hostOf, listOf } from './gathering';
import { installConfig } from './install-config';

interface Held {
  address: string;
  /** keepalived adds a virtual IP with a prefix that covers nothing else. */
  alone: boolean;
  /** Of the interface: the same host can be gathered under two names. */
  hardware: string;
  file: BundleFile;
  quote: Quote;
}

/** Every host has the same addresses on these. */
const localInterface = /^(lo$|cni-|podman|docker|virbr|tun\d|ovn-|veth|dummy|kube-)/;
const localAddress = /^(169\.254\.|fd69:|fe80:)/i;

async function heldAddresses(file: BundleFile): Promise<Held[]> {
  const held: Held[] = [];
  let usable = false;
  let hardware = '';
  for (const [index, text] of (await readLines(file, 1, 5000)).entries()) {
    const [, name, flags] = /^\d+: ([^:\s]+): <([^>]*)>/.exec(text) ?? [];
    if (name !== undefined) {
      usable = !localInterface.test(name) && flags!.includes('LOWER_UP');
      hardware = file.path;
    }
    hardware = /^\s+link\/\w+ ([0-9a-f:]+)/.exec(text)?.[1] ?? hardware;
    const [, address, prefix] = /^\s+inet6? ([0-9a-f.:]+)\/(\d+) .*scope global/.exec(text.slice(0, 300)) ?? [];
    if (address === undefined || !usable || localAddress.test(address)) continue;
    const start = text.indexOf(`${address}/`);
    const quote = { file: file.path, line: index + 1, text, range: { start, end: start + address.length } };
    held.push({ address, alone: prefix === (address.includes(':') ? '128' : '32'), hardware, file, quote });
  }
  return held;
}

export const sharedAddresses: Check = async (context) => {
  const files = filesNamed(context, 'network/ip-addr.txt');
  const read = files.map((file) => context.remember(file, 'addresses', () => heldAddresses(file)));
  const byAddress = new Map<string, Held[]>();
  for (const held of (await Promise.all(read)).flat()) {
    const key = `${held.file.root} ${held.address}`;
    const others = byAddress.get(key) ?? [];
    const known = others.some(({ hardware, file }) => hardware === held.hardware || file === held.file);
    if (!known) byAddress.set(key, [...others, held]);
  }
  const shared = [...byAddress.values()].filter((holders) => holders.length > 1);
  const config = shared.length > 0 ? await installConfig(context) : undefined;

  return shared.flatMap((holders): Observation[] => {
    const { address, alone } = holders[0]!;
    const ofIngress = config?.ingressVips.includes(address);
    const ofApi = config?.apiVips.length ? config.apiVips.includes(address) : alone;
    // Outside the cluster's network, such as on the USB link to each server's own BMC, it does no harm.
    if (!ofApi && !ofIngress && !config?.machineRanges.some((cidr) => inRange(address, cidr))) return [];
    const hosts = listOf(holders.map(({ file }) => hostOf(context, file)?.name ?? file.path));
    return [
      {
        rule: ofApi ? 'api-unreachable/vip-on-two-hosts' : 'network/address-on-two-hosts',
        quotes: holders.map(({ quote }) => quote),
        names: { address, hosts },
        phase: ofIngress ? 'operators' : 'control-plane',
      },
    ];
  });
};
