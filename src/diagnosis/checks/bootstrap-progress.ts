/** What the service records and bootkube's marker files prove, also when the journals are empty or were not gathered. */
import type { Phase } from '../../rules';
import type { Achievement, Check, CheckContext } from './check';
import { bootkubeDone, wholeOf } from './gathering';
import { serviceRecords, successOf, type ServiceEntry, type ServiceRecord } from './service-entries';

const titles = {
  booted: 'The bootstrap host finished its first boot',
  pulled: 'The release image was pulled',
  rendered: 'The temporary control plane was started',
  handedOver: "The control plane's own pods started",
  completed: 'bootkube completed',
};

function proof(finishes: Phase, title: string, entry: ServiceEntry | undefined): Achievement[] {
  return entry ? [{ finishes, title, quote: entry.quote(), time: entry.time }] : [];
}

function recorded(record: ServiceRecord): Achievement[] {
  const { unit, entries } = record;
  if (unit === 'release-image') {
    return [
      ...proof('ignition', titles.booted, entries[0]),
      ...proof('release-image', titles.pulled, successOf(record)),
    ];
  }
  if (unit !== 'bootkube') return [];
  const clusterBootstrap = entries.filter(({ stage }) => stage === 'cb-bootstrap');
  const handedOver = clusterBootstrap.find(({ result }) => result === 'success');
  // On a single node bootkube only prepares the disk; the real control plane starts after a reboot.
  const inPlace = entries.some(({ stage }) => stage === 'master-ignition');
  return [
    ...proof('bootkube', titles.rendered, clusterBootstrap[0]),
    ...(inPlace ? [] : proof('api', titles.handedOver, handedOver)),
    ...proof(inPlace ? 'api' : 'control-plane', titles.completed, successOf(record)),
  ];
}

function marked(context: CheckContext): Achievement[] {
  const markers = context.files.filter(({ kind, path }) => kind === 'rendered-asset' && path.endsWith('.done'));
  const marker = (stage: string): string | undefined =>
    markers.find(({ path }) => path.endsWith(`${stage}.done`))?.path;
  const inPlace = marker('/master-ignition') !== undefined;
  const proofs: [Phase, string, string | undefined][] = [
    ['release-image', titles.pulled, marker('-bootstrap')],
    ['api', titles.handedOver, inPlace ? undefined : marker('/cb-bootstrap')],
    [inPlace ? 'api' : 'control-plane', titles.completed, bootkubeDone(context)?.path],
  ];
  return proofs.flatMap(([finishes, title, path]) => (path ? { finishes, title, quote: wholeOf(path) } : []));
}

export const bootstrapProgress: Check = async (context) => {
  const dated = (await serviceRecords(context)).flatMap(recorded);
  return [...dated, ...marked(context).filter(({ title }) => !dated.some((other) => other.title === title))];
};
