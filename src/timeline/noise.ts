import type { BundleFile } from '../bundle';
import { explainLine, type AnalysisContext } from '../diagnosis';
import { repeatKey } from '../logs';
import { labelsOf, matcherFor } from '../rules';
import { locationOf, type Entry } from './entries';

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

/** Tells whether the diagnosis calls an entry harmless in its place. Most are repeats, and it asks about each once. */
export function noiseTest(context: AnalysisContext): (entry: Entry) => boolean {
  const changes = roleChanges(context);
  const answers = new Map<string, boolean>();
  let keyCharacters = 0;
  const { bundle, catalogue, analysis } = context;
  const labels = new Map<BundleFile, string[]>();
  const harmlessHere = new Set(analysis.findings.filter(({ role }) => role === 'noise').map(({ rule }) => rule));
  return (entry) => {
    const { file } = entry.log;
    if (!labels.has(file)) labels.set(file, labelsOf(bundle, file));
    // Explaining a line also words its advice, which costs far more than matching it.
    const rule = matcherFor(catalogue).match(entry.text, labels.get(file)!).best?.rule;
    if (!rule || rule.kind === 'noise' || !harmlessHere.has(rule.id)) return rule?.kind === 'noise';

    const { path } = file;
    const { source, level, message } = entry.parts;
    const stretch = changes.get(path)?.filter((line) => line <= entry.line).length;
    const key = `${path}\n${stretch}\n${source}\n${level}\n${repeatKey(message)}`;
    let answer = answers.get(key);
    if (answer === undefined) {
      const explanation = explainLine(context, locationOf(entry), entry.text);
      answer = explanation?.kind === 'finding' && explanation.role === 'noise';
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
