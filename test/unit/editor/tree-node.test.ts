import assert from 'node:assert/strict';
import { TreeNode } from '../../../src/editor/tree/node';

const row = (key, more = {}) => ({ key, label: key, ...more });
const bundle = (log = {}, ...more) =>
  row('bundle', { children: [row('host', { children: [row('log', log)] }), row('files'), ...more] });

function shown(first = bundle()) {
  const root = new TreeNode('b', first, 'b');
  const [log] = root.children[0].children;
  return { root, log };
}

describe('a node of the tree', () => {
  it('is not drawn again when it looks the same, and still leads to the newer line', () => {
    const { root, log } = shown(bundle({ opens: { file: 'a', line: 1 } }));
    assert.deepEqual(root.update(bundle({ opens: { file: 'a', line: 9 } })), []);
    assert.deepEqual(log.row.opens, { file: 'a', line: 9 });
  });

  for (const change of [{ description: '2 errors' }, { icon: ['error'] }, { opens: 'overview' }, { copies: 'x' }]) {
    it(`is the only one drawn again when it gets ${Object.keys(change)}`, () => {
      const { root, log } = shown();
      assert.deepEqual(root.update(bundle(change)), [log]);
    });
  }

  it('is drawn again when it gets a child, and keeps those that it had', () => {
    const { root, log } = shown();
    assert.deepEqual(root.update(bundle({ description: 'new' }, row('files'))), [root]);
    assert.equal(root.children[0].children[0], log);
    assert.equal(log.row.description, 'new');
    assert.equal(new Set(root.children.map(({ id }) => id)).size, 3);
  });
});
