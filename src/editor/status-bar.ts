import { StatusBarAlignment, window, type Disposable } from 'vscode';
import { printable } from '../logs';
import { isBusy } from '../server/protocol';
import type { Bundles } from './bundles';
import { standing } from './tree/analysis-rows';
import { viewId } from './tree/view';

/** How the last bundle opened stands, for a user who opened a folder and has not found the view. */
export function showStatus(bundles: Bundles): Disposable[] {
  const item = window.createStatusBarItem('bootstrapTriage.status', StatusBarAlignment.Left);
  item.name = 'Bootstrap Triage';
  item.command = `${viewId}.focus`;
  const following = bundles.onChanged(() => {
    const [state] = bundles.all;
    if (!state || (!state.analysis && !isBusy(state))) return item.hide();
    const { name, analysis } = state;
    const { icon, words } = analysis ? standing(analysis) : { icon: ['watch'], words: 'Analyzing install logs' };
    item.text = `$(${icon[0]}) ${words}`;
    item.tooltip = printable(analysis ? `${name}: ${analysis.verdict?.title ?? analysis.summary}` : name);
    item.show();
  });
  return [item, following];
}
