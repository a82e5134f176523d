import { levelOf } from '../level';
import type { Decoder } from '../line';

const tags = [
  /(DEBUG|INFO|NOTICE|WARNING|ERROR|CRITICAL|ALERT|FATAL) {0,5}: /, // Ignition, scripts
  /<(trace|debug|info|warn|error)> {1,2}(?:\[\d{1,12}\.\d{1,6}\] )?/, // NetworkManager
  /\[(TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|ALERT|FATAL|debug|info|warning|error)\]:? {1,4}/, // CoreDNS, HAProxy, Terraform
  /conmon [\da-f]{20} <n?(debug|info|warn|error)>: /,
  /(?:ovs)?\|\d{5,10}\|[\w()-]{1,64}\|(DBG|INFO|WARN|ERR)\|/, // Open vSwitch, OVN
];
const header = new RegExp(`^(?:${tags.map((tag) => tag.source).join('|')})`);

/** A message that opens with its level. */
export const decodeTagged: Decoder = (text) => {
  const match = header.exec(text);
  if (!match) return undefined;
  return { format: 'tagged', level: levelOf(match.slice(1).join('')), message: text.slice(match[0].length) };
};
