/** The installer's first certificates last 24 hours from the making of the Ignition configs. Did the hosts boot within them? */
import { readText, type BundleFile, type Host, type Quote } from '../../bundle';
import { duration } from '../../words';
import { minute } from '../judge/thresholds';
import type { Check, CheckContext, Observation } from './check';
import { firstLines, firstTimed, lastLines } from './log-ends';
import { serviceRecords } from './service-entries';

/** Made by the installer. Other files in that folder are the user's CAs, or are made on the bootstrap host. */
const installersOwn =
  /\/tls\/(root-ca|admin-kubeconfig|aggregator|apiserver-proxy|kube-|kubelet-|machine-config-server)[\w-]*\.crt$/;
const maxBytes = 64 * 1024;

/** Less than this is over before anything checks a certificate. */
const slack = 5 * minute;

interface Validity {
  from: number;
  to: number;
  quote: Quote;
}

async function validityOf(file: BundleFile): Promise<Validity | undefined> {
  const [text, { X509Certificate }] = await Promise.all([readText(file), import('node:crypto')]);
  try {
    const { validFrom, validTo } = new X509Certificate(text);
    return { from: Date.parse(validFrom), to: Date.parse(validTo), quote: firstLines(file)[0]! };
  } catch {
    return undefined;
  }
}

/** By the host's own clock. */
interface Uptime {
  host: Host;
  first: number;
  last: number;
  quote: Quote;
}

async function uptimeOf(context: CheckContext, host: Host): Promise<Uptime[]> {
  const own = context.files.filter((file) => file.host === host.id && file.onDisk !== undefined && !file.empty);
  const whole = own.filter(({ kind }) => kind === 'whole-journal');
  const logged = (whole.length > 0 ? whole : own.filter(({ kind }) => kind === 'journal')).flatMap((file) => {
    const first = firstTimed(firstLines(file), context.bundle.time);
    const last = firstTimed(lastLines(file), context.bundle.time);
    if (!first || !last || !context.bundle.yearKnown) return [];
    return {
      first: first.time,
      last: last.time,
      quote: () => ({ file: first.file, line: first.line, text: first.text }),
    };
  });
  const recorded = (await serviceRecords(context)).flatMap(({ file, entries }) => {
    const [first, last] = [entries[0], entries.at(-1)];
    if (file.host !== host.id || first?.time === undefined) return [];
    return { first: first.time, last: last?.time ?? first.time, quote: () => first.quote() };
  });
  const spans = [...logged, ...recorded].sort((a, b) => a.first - b.first);
  const last = Math.max(...spans.map((span) => span.last));
  return spans.slice(0, 1).map(({ first, quote }) => ({ host, first, last, quote: quote() }));
}

function dateOf(time: number): string {
  return `${new Date(time).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
}

export const certificateDates: Check = async (context) => {
  const files = context.files.filter(
    ({ kind, path, size, onDisk }) =>
      kind === 'rendered-asset' && onDisk && size < maxBytes && installersOwn.test(path),
  );
  const read = await Promise.all(files.map((file) => context.remember(file, 'validity', () => validityOf(file))));
  const certificates = read.filter((each): each is Validity => each !== undefined && each.from < each.to);
  if (certificates.length === 0) return [];
  const shortest = certificates.reduce((a, b) => (b.to < a.to ? b : a));
  const oldest = certificates.reduce((a, b) => (b.from < a.from ? b : a));
  const uptimes = (await Promise.all(context.bundle.hosts.map((host) => uptimeOf(context, host)))).flat();

  const observations: Observation[] = [];
  // A clock that began in the future and was then set right ends before it began.
  const late = uptimes.find(({ first, last }) => first > shortest.to && last >= first);
  if (late) {
    observations.push({
      rule: 'certificate/expired-before-boot',
      quotes: [shortest.quote, late.quote],
      names: { node: late.host.name, expiry: dateOf(shortest.to), duration: duration(late.first - shortest.to) },
      phase: late.host.role === 'bootstrap' ? 'api' : 'control-plane',
      time: late.first,
    });
  }
  for (const { host, first, last, quote } of uptimes.filter((uptime) => uptime.first < oldest.from - slack)) {
    observations.push({
      rule: 'clock/booted-before-certificates',
      quotes: [quote, oldest.quote],
      names: { node: host.name, issued: dateOf(oldest.from), duration: duration(oldest.from - first) },
      phase: host.role === 'bootstrap' ? 'api' : 'control-plane',
      recovered: last >= oldest.from ? 'Its clock has passed that time since.' : undefined,
    });
  }
  return observations;
};
