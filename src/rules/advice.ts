/** Turns a rule's texts into advice for one cluster. */
import { quote } from 'shlex';
import { printable } from '../logs';
import type { Names } from './names';
import type { Activity, Fault, NextStep, Rule } from './rule';

export interface Situation {
  names: Names;
  activity?: Activity;
  fault?: Fault;
  platform?: string;
}

export interface Wording {
  title: string;
  explanation: string;
  nextSteps: string[];
}

/** `{name}` or `{name|what to say when the logs do not give it}` */
export const placeholder = /\{([a-z][A-Za-z]*)(?:\|([^{}]*))?\}/g;

/** The names that every rule may use, and what prose says in place of one that is unknown. */
export const standardNames: Names = {
  host: 'the host',
  address: 'its address',
  port: 'its port',
  url: 'the URL',
  resolver: 'the resolver',
  proxy: 'the proxy',
  registry: 'the registry',
  image: 'the image',
  cluster: '<cluster>.<base-domain>',
  node: 'the host',
  unit: 'the unit',
  container: 'the container',
  doing: 'talking to another service',
  matters: '',
  says: 'the call failed',
  means: '',
};

const longestName = 240;

/** Inside backticks a name is one shell word that cannot pass for an option; outside, it is plain text. */
function fill(template: string, names: Names): string {
  const parts = template.split('`').map((part, index) =>
    part.replace(placeholder, (_, name: string, fallback?: string) => {
      const value = Object.hasOwn(names, name)
        ? printable(names[name]!).replaceAll('`', "'").replace(/\s+/g, ' ').trim()
        : '';
      if (index % 2 === 0) {
        const shown = value.length > longestName ? `${value.slice(0, longestName)}…` : value;
        return shown || (fallback ?? standardNames[name] ?? `<${name}>`);
      }
      if (value && value.length <= longestName && !value.startsWith('-')) return quote(value);
      return fallback ?? (name === 'cluster' ? standardNames.cluster! : `<${name}>`);
    }),
  );
  return parts.join('`').replace(/ {2,}/g, ' ').trim();
}

function applies(step: NextStep, platform: string | undefined): boolean {
  return typeof step === 'string' || platform === undefined || step.on.includes(platform);
}

/** A rule that takes any activity is completed by the activity's own next steps. */
export function word(rule: Rule, { names, activity, fault, platform }: Situation): Wording {
  const chain: Names = {
    ...(activity && { doing: activity.doing, matters: activity.matters }),
    ...(fault && { says: fault.says, means: fault.means }),
  };
  // The chain's sentences are templates of the catalogue, not names from a log.
  const compose = (template: string): string =>
    fill(
      template.replace(placeholder, (whole, name: string) => (Object.hasOwn(chain, name) ? chain[name]! : whole)),
      names,
    );
  const steps = rule.nextSteps.filter((step) => applies(step, platform));
  const borrowed = rule.match.some((clause) => clause.while) ? [] : (activity?.nextSteps ?? []);
  return {
    title: compose(rule.title).replace(/^(the|a|its) /, (start) => start[0]!.toUpperCase() + start.slice(1)),
    explanation: compose(rule.explanation),
    nextSteps: [...steps, ...borrowed].map((step) => compose(typeof step === 'string' ? step : step.step)),
  };
}

/** The rule's texts with no cluster in view, for the reference, and a few words on how it is judged. */
export function wordInGeneral(rule: Rule): Wording & { traits: string[] } {
  const traits = [
    rule.generic ? `generic ${rule.kind}` : rule.kind,
    rule.phase && `phase ${rule.phase}`,
    rule.transient && 'normal while waiting',
    rule.match.length === 0 && 'found in the state of the bundle',
  ];
  return { ...word(rule, { names: {} }), traits: traits.filter((trait) => typeof trait === 'string') };
}
