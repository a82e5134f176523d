import { parseLine, printable } from '../logs';
import { plainText } from './plain-text';
import { fragmentsOf, shapeOf } from './shape';

/** A team rule file whose one rule matches `lineText`, for the user to finish. Mask secrets in the line first. */
export function draftRule(lineText: string): string {
  const line = printable(lineText).trim();
  const message = plainText(parseLine(lineText).message).trim();
  const constant = fragmentsOf(shapeOf(message)).filter((fragment) => plainText(line).includes(fragment));
  const fragments = constant.length > 0 ? constant.slice(0, 2) : [plainText(line).slice(-80)];
  const name = (fragments[0]!.toLowerCase().match(/[a-z]+/g) ?? ['my-rule']).slice(0, 5).join('-');
  const text = (value: string): string => JSON.stringify(value);
  return `version: 1
rules:
  # The id starts with a category, such as dns, network, etcd or config.
  - id: config/${name}
    # cause, symptom or noise
    kind: cause
    match:
      # Fragments that the program always prints. Leave out names and numbers.
      all: [${fragments.map(text).join(', ')}]
    title: ${text(fragments[0]!.replace(/[`{}]/g, ''))}
    explanation: Say what happened and why it stops the install.
    nextSteps:
      - Say what to check or run. Put commands in backticks.
    examples:
      - ${text(line)}
`;
}
