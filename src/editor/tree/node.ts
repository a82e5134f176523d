import { isDeepStrictEqual } from 'node:util';
import type { Row } from './row';

/** The view refuses two rows with one id, and keys come from logs. */
function idsOf(parent: string, rows: Row[] = []): string[] {
  const seen = new Map<string, number>();
  return rows.map(({ key }) => {
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return `${parent}\n${key}\n${seen.get(key)}`;
  });
}

/** What the view holds of a row. Where a click leads, and what is copied, it asks the node when the time comes. */
function looksOf({ opens, judges, loads, copies, children = [], ...shown }: Row): object {
  return {
    ...shown,
    acts: Boolean(opens ?? judges ?? loads),
    copies: Boolean(copies),
    keys: children.map(({ key }) => key),
  };
}

/** A row in its place. The commands of a row's menu are given one. */
export class TreeNode {
  private nodes?: TreeNode[];

  constructor(
    readonly bundle: string,
    public row: Row,
    readonly id: string,
  ) {}

  get children(): TreeNode[] {
    const rows = this.row.children ?? [];
    return (this.nodes ??= idsOf(this.id, rows).map((id, index) => new TreeNode(this.bundle, rows[index]!, id)));
  }

  /**
   * Takes a newer row, and gives the nodes that have to be drawn again with all below them. Drawing a row holds up
   * hovers and swallows a click on it, so what looks the same is left alone.
   */
  update(row: Row): TreeNode[] {
    const looksSame = isDeepStrictEqual(looksOf(this.row), looksOf(row));
    const before = new Map(this.nodes?.map((node) => [node.id, node]));
    const changed: TreeNode[] = [];
    this.row = row;
    this.nodes &&= idsOf(this.id, row.children).map((id, index) => {
      const [node, child] = [before.get(id), row.children![index]!];
      changed.push(...(node?.update(child) ?? []));
      return node ?? new TreeNode(this.bundle, child, id);
    });
    return looksSame ? changed : [this];
  }
}
