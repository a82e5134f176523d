/** Logs and team rules about an invented machine, so that what the editor does with a finding is tested alone. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const rules = `version: 1
rules:
  - id: network/jammed-sprocket
    match: { any: ['sprocket is jammed'] }
    capture: ['unit (?P<sprocket>\\S+):']
    explains: [network/idle-conveyor]
    title: A sprocket is jammed
    explanation: Nothing turns until it is freed.
    nextSteps: ['Free it with \`sprocketctl free --all\`.']
    examples: ['unit 7: sprocket is jammed']
  - id: network/idle-conveyor
    kind: symptom
    match: { any: ['conveyor stands idle'] }
    title: The conveyor stands idle
    explanation: It waits for a sprocket.
    nextSteps: ['Look at the sprockets.']
    examples: ['conveyor stands idle']
  - id: network/squeaky-belt
    kind: noise
    match: { any: ['belt squeaks loudly'] }
    title: The belt squeaks
    explanation: All belts do.
    examples: ['belt squeaks loudly']
`;

export const messages = {
  cause: 'Error: unit 7: sprocket is jammed',
  symptom: 'Error: conveyor stands idle',
  noise: 'Error: belt squeaks loudly',
  unknown: 'Error: widget 12 failed to wobble',
  calm: 'Polishing the widgets',
};

/** A journal line, `second` seconds after 10:00. */
export function entry(second: number, message: string, host = 'boot-0'): string {
  return `Mar 03 ${new Date(36e6 + second * 1000).toISOString().slice(11, 19)} ${host} mill[42]: ${message}`;
}

export function journal(...texts: string[]): string {
  return texts.map((message, index) => `${entry(index, message)}\n`).join('');
}

/** Larger than an editor colours, with the cause on `causeLine` and on the last line. */
export function hugeJournal(lines: number, causeLine: number): string {
  const text = (line: number): string =>
    line === causeLine || line === lines ? messages.cause : `${messages.calm} ${line} ${'.'.repeat(150)}`;
  return Array.from({ length: lines }, (_, index) => `${entry(index / 1000, text(index + 1))}\n`).join('');
}

export function writeFiles(folder: string, files: Record<string, string | Buffer>): string {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}
