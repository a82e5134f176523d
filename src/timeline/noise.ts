import { explainLine, type AnalysisContext } from '../diagnosis';
import { repeatKey } from '../logs';
import { locationOf, type Entry } from './entries';

/** Whether the diagnosis calls the entry harmless in its place. */
export function isNoise(context: AnalysisContext, entry: Entry): boolean {
  const explanation = explainLine(context, locationOf(entry), entry.text);
  return explanation?.kind === 'finding' && explanation.role === 'noise';
}

/** Bounds the memory that remembered answers take. */
const maxKeyCharacters = 4_000_000;

/** The lines of each file at which a finding's stretch starts or ends, where a message's role may change. */
function roleChanges({ analysis }: AnalysisContext): Map<string, number[]> {
  const changes = new Map<string, number[]>();
  for (const { file, firstLine, lastLine } of analysis.findings.flatMap(({ files }) => files)) {
    changes.set(file, [...(changes.get(file) ?? []), firstLine, lastLine + 1]);
  }
  return changes;
}

/** `isNoise` for whole logs, where most errors are repeats: it asks about each of them once. */
export function noiseTest(context: AnalysisContext): (entry: Entry) => boolean {
  const changes = roleChanges(context);
  const answers = new Map<string, boolean>();
  let keyCharacters = 0;
  return (entry) => {
    const { path } = entry.log.file;
    const { source, level, message } = entry.parts;
    const stretch = changes.get(path)?.filter((line) => line <= entry.line).length;
    const key = `${path}\n${stretch}\n${source}\n${level}\n${repeatKey(message)}`;
    let answer = answers.get(key);
    if (answer === undefined) {
      answer = isNoise(context, entry);
      keyCharacters += key.length;
      if (keyCharacters > maxKeyCharacters) {
        answers.clear();
        keyCharacters = key.length;
      }
      answers.set(key, answer);
    }
    return answer;
  };
}
