/** Stand-ins for IP and MAC addresses. Two addresses share as long a prefix as before, so subnets still work out. */
import { createHmac, randomBytes } from 'node:crypto';
import { isIPv6 } from 'node:net';
import { detached } from '../redaction/secret';
import { wordStart } from './words';

/** Addresses that mean something and identify nobody: special ranges, OpenShift's defaults, public resolvers. */
const kept = prefixes(`0.0.0.0/8 127.0.0.0/8 169.254.0.0/16 224.0.0.0/3 10.128.0.0/14 172.30.0.0/16 100.64.0.0/16
  100.88.0.0/16 10.88.0.0/16 168.63.129.16/32 8.8.8.8/32 8.8.4.4/32 1.1.1.1/32`);

/** An address stays inside, or outside, each of these. */
const ranges = [...kept, ...prefixes('10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 100.64.0.0/10')];

const octet = String.raw`(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
const forms = [
  String.raw`(?<!\d\.)(?<v4>${octet}(?:\.${octet}){3})(?!\.?\d)(?<reverse>\.in-addr)?(?:/(?<length>\d\d?)\b)?`,
  String.raw`(?<dashed>(?:ip|ec2|host)-${octet}(?:-${octet}){3})(?!\d)`,
  String.raw`(?<![\da-f]{2}:[\da-f]{2}:)(?<mac>[\da-f]{2}(?::[\da-f]{2}){5})(?!:?[\da-f])`,
  String.raw`(?<v6>(?:[23][\da-f]{3}|f[cd][\da-f]{2}|fe80)(?::[\da-f]{1,4}){0,7}(?:::(?:[\da-f]{1,4}(?::[\da-f]{1,4}){0,5})?)?)(?![\da-z])(?:/(?<length6>\d{1,3})\b)?`,
];
const address = new RegExp(`(?=[\\da-fhi])${wordStart}(?:${forms.join('|')})`, 'gi');

function prefixes(list: string): string[] {
  return list.split(/\s+/).map((range) => {
    const [start = '', length] = range.split('/');
    return toBits(start.split('.').map(Number), 8).slice(0, Number(length));
  });
}

function toBits(numbers: number[], width: number): string {
  return numbers.map((number) => number.toString(2).padStart(width, '0')).join('');
}

function fromBits(bits: string, width: number): number[] {
  return (bits.match(new RegExp(`.{${width}}`, 'g')) ?? []).map((group) => parseInt(group, 2));
}

/** A network's own address stays one: its host bits remain zero. */
function asNetwork(before: string, after: string, length: string | undefined): string {
  const isNetwork = length !== undefined && !before.includes('1', Number(length));
  return isNetwork ? after.slice(0, Number(length)).padEnd(after.length, '0') : after;
}

export class AddressStandIns {
  /** Never stored, so that nobody can work back from the copy. */
  private readonly key = randomBytes(32);
  private readonly given = new Map<string, string>();

  /** How many different ones were replaced. */
  get size(): number {
    return [...this.given].filter(([written, standIn]) => written !== standIn).length;
  }

  replace(text: string): string {
    return text.replace(address, (written: string, ...rest: unknown[]) => {
      const groups = rest.at(-1) as Record<string, string | undefined>;
      // Most of these are years and process ids.
      if (groups.v6 && !isIPv6(groups.v6)) return written;
      let standIn = this.given.get(written);
      if (standIn !== undefined) return standIn;
      standIn = detached(this.make(groups));
      if (this.given.size < 100_000) this.given.set(detached(written), standIn);
      return standIn;
    });
  }

  private make({ v4, reverse, length, dashed, mac = '', v6, length6 }: Record<string, string | undefined>): string {
    if (v4) {
      const octets = v4.split('.');
      if (reverse) return this.ipv4(octets.reverse()).reverse().join('.') + reverse;
      return this.ipv4(octets, length).join('.') + (length ? `/${length}` : '');
    }
    if (dashed) return dashed.replace(/(?<=-).*/, (octets) => this.ipv4(octets.split('-')).join('-'));
    if (v6) return this.ipv6(v6, length6) + (length6 ? `/${length6}` : '');
    if (/^(?:00:){5}00|(?:ff:){5}ff$/i.test(mac)) return mac;
    return `02${this.hash(mac.toLowerCase()).toString('hex', 0, 5).replace(/../g, ':$&')}`;
  }

  private ipv4(octets: string[], length?: string): number[] {
    const bits = toBits(octets.map(Number), 8);
    if (kept.some((range) => bits.startsWith(range))) return octets.map(Number);
    let from = 0;
    while (ranges.some((range) => range.length > from && range.startsWith(bits.slice(0, from)))) from++;
    // The last octet stays where it can: people know their hosts and gateways by it.
    return fromBits(asNetwork(bits, this.scramble(bits, from, from < 24 ? 24 : 32), length), 8);
  }

  private ipv6(written: string, length?: string): string {
    // fd01::/48 and fd02::/112 are OpenShift's defaults, and fd69, fd97 and fd98 are OVN's.
    if (/^fd(?:0[12]|69|9[78]):/i.test(written)) return written;
    const [head = [], tail = []] = written.split('::').map((half) => half.split(':').filter(Boolean));
    const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill('0'), ...tail];
    const bits = toBits(
      groups.map((group) => parseInt(group, 16)),
      16,
    );
    const network = /^fe80/i.test(written) ? bits.slice(0, 64) : this.scramble(bits.slice(0, 64), 8, 64);
    // A long interface id may be made from the MAC address.
    const host = bits.slice(64, 112).includes('1') ? toBits([...this.hash(bits).subarray(0, 8)], 8) : bits.slice(64);
    const hex = fromBits(asNetwork(bits, network + host, length), 16).map((group) => group.toString(16));
    return new URL(`http://[${hex.join(':')}]`).hostname.slice(1, -1);
  }

  /** Whether a bit flips depends only on those before it. The first always does, so no address stands for itself. */
  private scramble(bits: string, from: number, to: number): string {
    const flips = (at: number): boolean => at === from || this.hash(bits.slice(0, at)).readUInt8() < 128;
    return [...bits].map((bit, at) => (at >= from && at < to && flips(at) ? 1 - Number(bit) : bit)).join('');
  }

  private hash(text: string): Buffer {
    return createHmac('sha256', this.key).update(text).digest();
  }
}
