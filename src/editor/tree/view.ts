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
import { Drawing } from './drawing';
import { TreeNode } from './node';
import { runFolderRow, type RunFolder } from './run-rows';

export const viewId = 'bootstrapTriage.bundles';

/** One path may be listed both as a folder of runs and as a bundle. */
export const runFolderId = (path: string): string => `runs\n${path}`;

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

  const drawing = new Drawing((nodes) => {
    if (nodes?.length !== 0) changed.fire(nodes);
    const failed = bundles.all.filter(({ analysis }) => analysis?.outcome === 'failed').length;
    if (failed !== (view.badge?.value ?? 0))
      view.badge = { value: failed, tooltip: `${counted(failed, 'bundle')} with a failure` };
  });
  const reveal = (root: () => TreeNode | undefined): void =>
    drawing.after(() => {
      const node = root();
      // It fails when the bundle is refused and closed in the meantime.
      if (node) view.reveal(node, { select: false, expand: true }).then(undefined, () => undefined);
    });

  const showProgress = (id: string, message: string): void => {
    const status = roots.get(id)?.children.find(({ row }) => row.key === statusKey);
    if (status) drawing.add(status.update({ ...status.row, description: message }));
  };
  server.listen('progress', ({ bundle, message }) => showProgress(bundle, message));
  server.listen('summarizing', ({ path, done, total }) => showProgress(runFolderId(path), `${done} of ${total}`));

  const listed = new Set<string>();
  const following = bundles.onChanged((id) => {
    const state = bundles.get(id);
    const nodes = (state && roots.get(id)?.update(bundleRow(state))) ?? [];
    const staysListed = state !== undefined && listed.has(id);
    if (state) listed.add(id);
    else for (const known of [listed, roots]) known.delete(id);
    drawing.add(
      staysListed ? nodes : 'roots',
      state?.status === 'opening' || state?.status === 'analyzing' ? state.status : 'any',
    );
  });
  const revealing = bundles.onWanted(({ id }) =>
    reveal(() => {
      const state = bundles.get(id);
      return state && rootOf(state);
    }),
  );
  const analyzeIfSeen = (): void => void (view.visible && runFolders.analyzeOffered());
  const ofFolders = [
    view.onDidChangeVisibility(analyzeIfSeen),
    runFolders.onChanged((path) => {
      roots.delete(runFolderId(path));
      drawing.add('roots');
      queueMicrotask(analyzeIfSeen);
    }),
    runFolders.onWanted(({ path }) =>
      reveal(() => runFolders.all.filter((folder) => folder.path === path).map(folderRootOf)[0]),
    ),
  ];
  return { provider, subscriptions: [view, drawing, following, revealing, ...ofFolders] };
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
