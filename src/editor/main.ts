import { ExtensionMode, type ExtensionContext, type TreeDataProvider } from 'vscode';
import { offerToAssistant } from './assistant';
import { Bundles } from './bundles';
import { markConfigs } from './check';
import { registerCommands } from './commands';
import { followDocuments, serveViews } from './documents';
import { presentExcerpts } from './excerpts';
import { openUnasked } from './opening';
import { Overviews } from './overview';
import { linkReasoning } from './reasoning';
import { RunFolders } from './run-folders';
import { Server } from './server-client';
import { showStatus } from './status-bar';
import { followTeamRules } from './team-rules';
import { offerFilters } from './timeline';
import type { TreeNode } from './tree/node';
import { showTree } from './tree/view';
import { stopWatching } from './watch';
import { completeTimelines } from './whole-timelines';

/** The editor's API cannot read a tree view, so tests are handed its source. */
export interface TestHandle {
  tree: TreeDataProvider<TreeNode>;
}

let server: Server | undefined;

export function activate(context: ExtensionContext): TestHandle | undefined {
  server = new Server(context);
  const bundles = new Bundles(server, context.workspaceState);
  const runFolders = new RunFolders(server, context.workspaceState);
  const parts = { context, server, bundles };
  const overviews = new Overviews(parts);
  const tree = showTree(server, bundles, runFolders);
  context.subscriptions.push(
    ...tree.subscriptions,
    ...overviews.subscriptions,
    ...showStatus(bundles),
    ...registerCommands(parts, overviews, runFolders),
    ...followTeamRules(server, () => runFolders.offerAgain()),
    ...serveViews(server, bundles),
    ...openUnasked(bundles, runFolders),
    ...followDocuments(server, bundles),
    ...presentExcerpts(server),
    ...markConfigs(),
    ...offerToAssistant(context, bundles),
    completeTimelines(server),
    offerFilters(server),
    linkReasoning(server, bundles),
  );
  return context.extensionMode === ExtensionMode.Test ? { tree: tree.provider } : undefined;
}

export async function deactivate(): Promise<void> {
  await stopWatching();
  await server?.stop();
}
