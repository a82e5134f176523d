/** A node takes its host's name. The bootstrap host never becomes one, and is often called localhost. */
import type { Check, Observation } from './check';
import { filesNamed, hostOf } from './gathering';
import { firstLines } from './log-ends';

export function isLocalhost(name: string): boolean {
  return /^localhost\d?(\.localdomain\d?)?$/i.test(name.trim());
}

export const hostNames: Check = (context) => {
  const quotes = filesNamed(context, 'network/hostname.txt')
    .filter((file) => ['control-plane', 'worker'].includes(hostOf(context, file)?.role ?? ''))
    .flatMap((file) => firstLines(file).filter(({ text }) => isLocalhost(text)));
  const observation: Observation = {
    rule: 'node-join/named-localhost',
    quotes,
    phase: 'control-plane',
    count: quotes.length,
  };
  return Promise.resolve(quotes.length > 0 ? [observation] : []);
};
