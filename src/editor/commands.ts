/** Every command, by its id without the prefix. */
import { commands, env, window, type Disposable, type Uri } from 'vscode';
import { confirmationFor } from '../check';
import { printable } from '../logs';
import { isBusy, isLogLanguage, schemes, type BundleState } from '../server/protocol';
import { checkCommand } from './check';
import { Comparisons } from './comparisons';
import { showLocation } from './documents';
import { goToLine, moveExcerpt } from './excerpts';
import { gatherCommand } from './gather';
import { confirm, report } from './notices';
import { analyzeFile, examplePath, openAndShow, openCommand, openGathered } from './opening';
import type { Overviews } from './overview';
import { showReasoning } from './reasoning';
import type { RunFolders } from './run-folders';
import { Sharing } from './sharing';
import { targetBundle, targetDocument, targetLine, type Parts } from './targets';
import { draftRule } from './team-rules';
import { filterTimeline, goToSource, moveTimeline, showTimeline } from './timeline';
import { TreeNode } from './tree/node';
import { runFolderId } from './tree/view';
import { stopWatching, watchCommand } from './watch';

type Command = (target?: unknown, more?: unknown) => unknown;

export function registerCommands(parts: Parts, overviews: Overviews, runFolders: RunFolders): Disposable[] {
  const { context, server, bundles } = parts;
  const sharing = new Sharing(parts);
  const comparisons = new Comparisons(parts);
  context.subscriptions.push(...comparisons.subscriptions);

  const onBundle =
    (run: (state: BundleState) => unknown): Command =>
    async (target) => {
      const state = await targetBundle(parts, target);
      return state && run(state);
    };
  const onAnalysis = (run: (state: BundleState) => unknown): Command =>
    onBundle(async (given) => {
      const state = given.analysis ? given : await bundles.open(given.source);
      if (state.error) throw new Error(state.error);
      return state.analysis && run(state);
    });
  const onRunFolder =
    (run: (path: string) => unknown, otherwise: Command): Command =>
    (target) =>
      target instanceof TreeNode && target.id.startsWith(runFolderId('')) ? run(target.bundle) : otherwise(target);
  const onDocument =
    (run: (uri: Uri, more?: unknown) => unknown): Command =>
    (target, more) => {
      const uri = targetDocument(target);
      return uri && run(uri, more);
    };
  const move = (direction: -1 | 1): Command =>
    onDocument((uri) => (uri.scheme === schemes.timeline ? moveTimeline : moveExcerpt)(server, uri, direction));

  /** Around the row's line, the cursor's line in a log, or else the verdict's. */
  async function timelineCommand(target: unknown): Promise<unknown> {
    if (target instanceof TreeNode && typeof target.row.opens === 'object') {
      const { file, line } = target.row.opens;
      return showTimeline(server, target.bundle, { around: { file, line } });
    }
    const isInLog = typeof target !== 'string' && isLogLanguage(window.activeTextEditor?.document.languageId);
    const line = isInLog ? targetLine(undefined) : undefined;
    if (!line) return onAnalysis(({ id }) => showTimeline(server, id, {}))(target);
    const source = await server.ask('source', line);
    if (!source) throw new Error('This line is in no open bundle. Open the bundle that it came from first.');
    return showTimeline(server, source.bundle, { around: source.location });
  }

  const table: Record<string, Command> = {
    open: (target, selection) => openCommand(bundles, runFolders, target, selection),
    openExample: () => openAndShow(bundles, { path: examplePath(context) }),
    analyzeFile: (target) => analyzeFile(bundles, target),
    gather: () => gatherCommand(context, (path) => openGathered(bundles, path)),
    check: (target) => checkCommand(context, target),
    confirm: onAnalysis(({ analysis, bundle }) => {
      const confirmation = analysis && bundle && confirmationFor(analysis, bundle);
      return confirmation && checkCommand(context, confirmation);
    }),
    watch: (target) => watchCommand(parts, target),
    stopWatching,
    refresh: onRunFolder(
      (path) => runFolders.analyze(path),
      onBundle(({ source }) => bundles.open(source)),
    ),
    close: onRunFolder(
      (path) => runFolders.close(path),
      onBundle(({ id }) => bundles.close(id)),
    ),
    cancel: onRunFolder(
      (path) => runFolders.cancel(path),
      (target) => {
        const busy = bundles.all.filter(
          (state) => isBusy(state) && (!(target instanceof TreeNode) || target.bundle === state.id),
        );
        return Promise.all(busy.map(({ id }) => server.ask('cancel', { bundle: id })));
      },
    ),
    openRow: (node) => {
      if (!(node instanceof TreeNode)) return;
      if (node.row.judges !== undefined) return bundles.judge(node.bundle, node.row.judges);
      if (node.row.loads) return openAndShow(bundles, node.row.loads);
      if (!node.row.opens) return;
      if (node.row.opens === 'confirm') return table.confirm?.(node);
      if (node.row.opens === 'reasoning') return table.explain?.(node);
      return node.row.opens === 'overview'
        ? overviews.show(node.bundle)
        : showLocation(server, node.bundle, node.row.opens);
    },
    copy: async (node) => {
      if (!(node instanceof TreeNode) || !node.row.copies) return;
      await env.clipboard.writeText(printable(node.row.copies));
      confirm('Copied');
    },
    showVerdict: onAnalysis(({ id, analysis }) => {
      const evidence = analysis?.verdict?.evidence[0];
      return evidence ? showLocation(server, id, evidence) : overviews.show(id);
    }),
    showOverview: onAnalysis(({ id }) => overviews.show(id)),
    explain: onAnalysis(showReasoning),
    compare: (target, good) => onAnalysis((state) => comparisons.show(state, good))(target),
    showTimeline: timelineCommand,
    filterTimeline: onDocument((uri, name) => filterTimeline(server, uri, name)),
    goToSource: (target) => {
      const line = targetLine(target);
      return line && goToSource(server, line);
    },
    showEarlier: move(-1),
    showLater: move(1),
    goToLine: onDocument((uri) => goToLine(server, uri)),
    copyReport: onAnalysis((state) => sharing.copyReport(state)),
    copyBrief: onAnalysis((state) => sharing.copyBrief(state)),
    saveReport: onAnalysis((state) => sharing.saveReport(state)),
    exportRedacted: onAnalysis((state) => sharing.exportRedacted(state)),
    draftRule: (target) => {
      const line = targetLine(target);
      return line && draftRule(server, line);
    },
  };

  return Object.entries(table).map(([name, run]) =>
    commands.registerCommand(`bootstrapTriage.${name}`, async (target?: unknown, more?: unknown) => {
      try {
        await run(target, more);
      } catch (error) {
        report(error);
      }
    }),
  );
}
