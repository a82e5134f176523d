import assert from 'node:assert/strict';
import { loadGrammar } from './tokenizer';

describe('the grammar', () => {
  let grammar;
  before(async () => (grammar = await loadGrammar()));

  /** Each token that has a scope is marked `‹role text›`, by the last word of the scope before the language's name. */
  function check(marked) {
    const text = marked.replace(/‹\w+ |›/g, '');
    const { tokens, ruleStack } = grammar.tokenizeLine(text, null);
    const actual = tokens.map(({ startIndex, endIndex, scopes }) => {
      const role = scopes
        .findLast((scope) => scope.endsWith('.openshift-log'))
        ?.split('.')
        .at(-2);
      const token = text.slice(startIndex, endIndex);
      return role ? `‹${role} ${token}›` : token;
    });
    assert.equal(actual.join(''), marked);
    assert.equal(ruleStack.depth, 1, 'nothing carries over to the next line');
  }

  const origin = '‹host boot-0› ‹unit crio›‹pid [18]›:';
  // prettier-ignore
  const cases = {
    'a journal line': `‹time Mar 03 10:15:02› ${origin} text`,
    'a journal line without a pid': '‹time Mar  3 10:15:02.123456› ‹host boot-0› ‹unit kernel›: eth0: up',
    'a month in another language': `‹time févr. 03 10:15:02› ${origin} text`,
    'short-iso': `‹time 2026-03-03T10:15:02+0000› ${origin} text`,
    'with-unit': `‹time Tue 2026-03-03 10:15:02 UTC› ${origin} text`,
    "the journal's remarks": '‹journal -- No entries --›',
    'a boot': `‹boot -- Boot ${'a'.repeat(32)} --›`,
    klog: '‹warning W0303› ‹time 10:15:02.123456›       ‹pid 1› ‹source a.go:8]› slow',
    'klog in a journal line': `‹time Mar 03 10:15:02› ${origin} ‹error E0303› ‹time 10:15:02.123456› ‹pid 18› ‹source a.go:8]› "No luck" ‹key err=›"dial ‹address 192.0.2.1:53›: ‹failure no such host›" ‹key pod=›‹value "ns/a"›`,
    'klog in a CRI line': '‹time 2026-03-03T10:15:02.1+00:00› ‹punctuation stderr F› ‹info I0303› ‹time 10:15:02.123456› ‹pid 1› ‹source a.go:8]› up',
    "the installer's file": '‹time time="2026-03-03T10:15:02Z"› ‹punctuation level=›‹debug debug› ‹punctuation msg=›"Get \\"‹address https://api.example.com:6443/version›\\": EOF"',
    'the installer in a pipe': '‹punctuation level=›‹error fatal› ‹punctuation msg=›no luck',
    'the installer on a terminal': '‹warning WARNING› Making control-plane schedulable',
    'the installer in colour': '\x1b[31m‹error ERROR›\x1b[0m no luck',
    'the installer under a CI job': '‹time 2026-03-03T10:15:02+00:00› ‹info INFO› Waiting: now',
    "etcd's JSON": '{‹key "level"›:"‹warning warn›",‹key "ts"›:‹time "2026-03-03T10:15:02.123Z"›,‹key "caller"›:‹source "a.go:9"›,‹key "msg"›:"slow"}',
    'older etcd': '‹time 2026-03-03 10:15:02.123456› ‹error C› | ‹source etcdmain›: no luck',
    Ignition: '‹time [   42.123456]› ‹unit ignition›‹pid [812]›: ‹error CRITICAL› : no luck',
    Ironic: '‹time 2026-03-03 10:15:02.123› ‹pid 1› ‹error ERROR› ‹source ironic.common› no luck',
    "a program's last words": '‹error Error›: no luck',
    addresses: '‹address [2001:db8::1]:6443› ‹address fd00::/48› ‹address 52:54:00:6b:10:11› ‹key ip=›‹address 192.0.2.0/24›',
    'nothing in versions and prose': 'v1.2.3.4.5 at 10:15:02 is an error-free NodeDegraded::Reason',
    "a timeline's entry": '‹time 10:15:02› ‹host master-0›  ‹unit kubelet› ‹error ERROR› ‹repeats ×12› ‹focus ▶› ‹failure i/o timeout›',
    "a timeline's entry without a level": '‹time 10:15:02› ‹host 192.0.2.11› ‹unit crio›          ‹punctuation │› text',
    "a timeline's further line": '                    ‹punctuation │› text',
    "a timeline's note": '‹note # 3 entries›',
    "a timeline's warning": '# ‹warning Warning:›‹note  The clock is wrong.›',
  };
  for (const [title, marked] of Object.entries(cases)) it(`marks ${title}`, () => check(marked));

  it('marks the end of a line of 20,000 characters', () => {
    for (const piece of [
      'a',
      ' ',
      '"',
      '\\"',
      '1.',
      'a:',
      '[',
      'a="',
      'key=value ',
      'https://',
      '2026-03-03T',
      '{"a":',
      'é ',
    ]) {
      const text = `Mar 03 10:15:02 h a[1]: ${piece.repeat(19_900 / piece.length)} no such host`;
      assert.match(grammar.tokenizeLine(text, null).tokens.at(-1).scopes.at(-1), /failure/, piece);
    }
  });
});
