/** Shows the rows in the editor's tree view. */
import {
  EventEmitter,
  ThemeColor,
  ThemeIcon,
  TreeItem,
  TreeItemCollapsibleState,
  window,
  type Disposable,
  type TreeDataProvider,
} from 'vscode';
import { printable } from '../../logs';
import type { BundleState } from '../../server/protocol';
import { counted } from '../../words';
import type { Bundles } from '../bundles';
import type { RunFolders } from '../run-folders';
import type { Server } from '../server-client';
import { bundleRow, statusKey } from './bundle-row';
import { TreeNode } from './node';
import { runFolderRow, type RunFolder } from './run-rows';

export const viewId = 'bootstrapTriage.bundles';

/** One path may be listed both as a folder of runs and as a bundle. */
export const runFolderId = (path: string): string => `runs\n${path}`;

/**
 * Milliseconds for which a bundle that was just opened is not drawn. Each drawing holds up hovers, and most bundles have
 * their hosts, or even their verdict, by then.
 */
const patience = { opening: 500, analyzing: 100 };

export function showTree(
  server: Server,
  bundles: Bundles,
  runFolders: RunFolders,
): { provider: TreeDataProvider<TreeNode>; subscriptions: Disposable[] } {
  const roots = new Map<string, TreeNode>();
  const rootOf = (state: BundleState): TreeNode => {
    if (!roots.has(state.id)) roots.set(state.id, new TreeNode(state.id, bundleRow(state), state.id));
    return roots.get(state.id)!;
  };
  const folderRootOf = (folder: RunFolder): TreeNode => {
    const id = runFolderId(folder.path);
    if (!roots.has(id)) roots.set(id, new TreeNode(folder.path, runFolderRow(folder), id));
    return roots.get(id)!;
  };
  const changed = new EventEmitter<TreeNode[] | undefined>();
  const provider: TreeDataProvider<TreeNode> = {
    onDidChangeTreeData: changed.event,
    getTreeItem: treeItem,
    // Only roots are ever revealed.
    getParent: () => undefined,
    getChildren: (node) => node?.children ?? [...runFolders.all.map(folderRootOf), ...bundles.all.map(rootOf)],
  };
  const view = window.createTreeView(viewId, { treeDataProvider: provider, showCollapseAll: true });

  const showProgress = (id: string, message: string): void => {
    const status = roots.get(id)?.children.find(({ row }) => row.key === statusKey);
    if (!status) return;
    status.row.description = message;
    changed.fire([status]);
  };
  server.listen('progress', ({ bundle, message }) => showProgress(bundle, message));
  server.listen('summarizing', ({ path, done, total }) => showProgress(runFolderId(path), `${done} of ${total}`));
  const drawn = new Set<string>();
  const undrawn = new Map<string, { timer?: NodeJS.Timeout; isWanted?: boolean }>();
  const reveal = (state: BundleState): void =>
    // It fails when the bundle is refused and closed in the meantime.
    void view.reveal(rootOf(state), { select: false, expand: true }).then(undefined, () => undefined);
  const drawRoots = (id: string): void => {
    const [state, { timer, isWanted } = {}] = [bundles.get(id), undrawn.get(id)];
    clearTimeout(timer);
    undrawn.delete(id);
    if (state) drawn.add(id);
    else for (const kept of [drawn, roots]) kept.delete(id);
    changed.fire(undefined);
    if (state && isWanted) reveal(state);
  };
  const draw = (id: string): void => {
    const state = bundles.get(id);
    const nodes = (state && roots.get(id)?.update(bundleRow(state))) ?? [];
    if (state && drawn.has(id)) return void (nodes.length > 0 && changed.fire(nodes));
    if (state?.status !== 'opening' && state?.status !== 'analyzing') return drawRoots(id);
    clearTimeout(undrawn.get(id)?.timer);
    undrawn.set(id, { ...undrawn.get(id), timer: setTimeout(() => drawRoots(id), patience[state.status]) });
  };
  const following = bundles.onChanged((id) => {
    draw(id);
    const failed = bundles.all.filter(({ analysis }) => analysis?.outcome === 'failed').length;
    if (failed !== (view.badge?.value ?? 0))
      view.badge = { value: failed, tooltip: `${counted(failed, 'bundle')} with a failure` };
  });
  const revealing = bundles.onWanted((state) => {
    const waiting = undrawn.get(state.id);
    if (waiting) waiting.isWanted = true;
    else reveal(state);
  });
  const analyzeIfSeen = (): void => void (view.visible && runFolders.analyzeOffered());
  const ofFolders = [
    view.onDidChangeVisibility(analyzeIfSeen),
    runFolders.onChanged((path) => {
      roots.delete(runFolderId(path));
      changed.fire(undefined);
      queueMicrotask(analyzeIfSeen);
    }),
    runFolders.onWanted((folder) => {
      view.reveal(folderRootOf(folder), { select: false, expand: true }).then(undefined, () => undefined);
    }),
  ];
  return { provider, subscriptions: [view, following, revealing, ...ofFolders] };
}

function treeItem(node: TreeNode): TreeItem {
  const { label, description, tooltip, icon, opens, judges, loads, copies, menus = [], expanded, children } = node.row;
  const item = new TreeItem(printable(label));
  item.id = node.id;
  item.description = description && printable(description);
  item.tooltip = (tooltip ?? [label, description].filter(Boolean).join('\n')).split('\n').map(printable).join('\n');
  item.iconPath = icon && new ThemeIcon(icon[0], icon[1] ? new ThemeColor(icon[1]) : undefined);
  item.contextValue = [...menus, ...(copies ? ['copyable'] : [])].join(' ');
  if (children?.length) item.collapsibleState = TreeItemCollapsibleState[expanded ? 'Expanded' : 'Collapsed'];
  if (opens || judges || loads) item.command = { title: 'Open', command: 'bootstrapTriage.openRow', arguments: [node] };
  return item;
}
