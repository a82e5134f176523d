import { stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { printable } from '../logs';
import { GatherFailure } from './failure';
import { parseHost, parseJumps, parsePort, parseUser } from './hosts/address';
import { findHosts } from './hosts/install-directory';
import { type Route, routeTo } from './hosts/route';
import { expandHome } from './hosts/ssh-config';

/** What the user asked for, as typed. With no host at all, the install directory supplies them. */
export interface GatherRequest {
  kind: 'bootstrap' | 'agent';
  /** The install directory. The bundle is written there. */
  dir: string;
  bootstrap?: string;
  masters?: string[];
  /** The hosts of an agent-based install. */
  agents?: string[];
  keys?: string[];
  user?: string;
  port?: string;
  jump?: string;
}

/** Where the user's SSH files and agent are. */
export interface Workstation {
  home: string;
  agentSocket?: string;
  systemKnownHosts: string;
}

export function thisWorkstation(platform = process.platform, env = process.env): Workstation {
  const windows = platform === 'win32';
  return {
    home: homedir(),
    agentSocket: env.SSH_AUTH_SOCK || (windows ? String.raw`\\.\pipe\openssh-ssh-agent` : undefined),
    systemKnownHosts: windows ? `${env.ProgramData}\\ssh\\ssh_known_hosts` : '/etc/ssh/ssh_known_hosts',
  };
}

/** A checked request. Making it touches no network, so it can be shown before anything connects. */
export interface GatherPlan {
  dir: string;
  bootstrap?: Route;
  masters: Route[];
  agents: Route[];
  keyFiles: string[];
  workstation: Workstation;
  /** Worth showing with the hosts. */
  notes: string[];
}

function noHosts(request: GatherRequest, dir: string, notes: string[]): GatherFailure {
  const why = notes.map((note) => ` ${note}`).join('');
  return request.kind === 'agent'
    ? new GatherFailure(
        'bad-input',
        `No rendezvous address was found in ${dir}.${why}`,
        'Name the install directory with {dir}, or each host with {host}, the rendezvous host first.',
      )
    : new GatherFailure(
        'bad-input',
        `No host addresses were found in ${dir}.${why}`,
        'Name the install directory with {dir}. If you made the machines yourself, or an older installer made them ' +
          'on vSphere, it holds no addresses: give them with {bootstrap} and {master}.',
      );
}

/** Throws a `GatherFailure` when the request cannot be carried out. */
export async function planGathering(request: GatherRequest, workstation = thisWorkstation()): Promise<GatherPlan> {
  const { home } = workstation;
  const dir = resolve(expandHome(request.dir, home));
  if (!(await stat(dir).catch(() => undefined))?.isDirectory()) {
    throw new GatherFailure(
      'bad-input',
      `${printable(dir)} is not a folder.`,
      'Name the install directory with {dir}.',
    );
  }
  const notes = new Set<string>();
  const note = (text: string): void => void notes.add(printable(text));

  let { bootstrap, masters = [], agents = [] } = request;
  if (request.kind === 'agent' ? agents.length === 0 : bootstrap === undefined && masters.length === 0) {
    const found = await findHosts(dir);
    ({ bootstrap, masters, agents } = found);
    found.notes.forEach(note);
    if (request.kind === 'bootstrap' && agents.length > 0) {
      note('This is an agent-based install. Until the hosts reboot, agent gathering collects more from them.');
    }
  }

  const user = request.user === undefined ? undefined : parseUser(request.user);
  const port = request.port === undefined ? undefined : parsePort(request.port);
  const jumps = request.jump === undefined ? undefined : parseJumps(request.jump);
  const routes = (hosts: string[]): Route[] => {
    const all = hosts.map((host) => routeTo({ host: parseHost(host), user, port }, jumps, { home, note }));
    return [...new Map(all.map((route) => [route.clusterName, route])).values()];
  };
  const hosts =
    request.kind === 'agent'
      ? { masters: [], agents: routes(agents) }
      : { bootstrap: routes(bootstrap === undefined ? [] : [bootstrap])[0], masters: routes(masters), agents: [] };
  if (!hosts.bootstrap && hosts.masters.length + hosts.agents.length === 0) throw noHosts(request, dir, [...notes]);
  const keyFiles = (request.keys ?? []).map((path) => resolve(expandHome(path, home)));
  return { dir, ...hosts, keyFiles, workstation, notes: [...notes] };
}
