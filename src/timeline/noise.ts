import { explainLine, type AnalysisContext } from '../diagnosis';
import { locationOf, type Entry } from './entries';

/** Whether the diagnosis calls the entry harmless in its place. */
export function isNoise(context: AnalysisContext, entry: Entry): boolean {
  const explanation = explainLine(context, locationOf(entry), entry.text);
  return explanation?.kind === 'finding' && explanation.role === 'noise';
}
