import type { TreeNode } from './node';

/**
 * Milliseconds for which a change waits for others. A bundle that was just opened waits longer, as most have their hosts,
 * or even their verdict, by then.
 */
const patience = { opening: 500, analyzing: 100, any: 50 };

/** Gathers the tree's changes into few drawings, since the editor answers no hover or click while it draws. */
export class Drawing {
  private nodes: Set<TreeNode> | 'roots' = new Set();
  private afterwards: (() => void)[] = [];
  private due = Infinity;
  private timer?: NodeJS.Timeout;

  /** `draw` gets nothing when the list of roots has changed. */
  constructor(private readonly draw: (nodes?: TreeNode[]) => void) {}

  add(changed: TreeNode[] | 'roots', wait: keyof typeof patience = 'any'): void {
    if (changed === 'roots' || this.nodes === 'roots') this.nodes = 'roots';
    else this.nodes = new Set([...this.nodes, ...changed]);
    if (performance.now() + patience[wait] >= this.due) return;
    this.due = performance.now() + patience[wait];
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), patience[wait]);
  }

  /** Acts once all changes so far are drawn. */
  after(act: () => void): void {
    if (this.due === Infinity) act();
    else this.afterwards.push(act);
  }

  dispose(): void {
    clearTimeout(this.timer);
  }

  private flush(): void {
    const { nodes, afterwards } = this;
    [this.nodes, this.afterwards, this.due] = [new Set(), [], Infinity];
    this.draw(nodes === 'roots' ? undefined : [...nodes]);
    for (const act of afterwards) act();
  }
}
