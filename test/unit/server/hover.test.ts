import assert from 'node:assert/strict';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { hoverText } from '../../../src/server/hover';

const markdown = new MarkdownIt({ html: true, linkify: true });
const range = { start: 0, end: 1 };

function tagsIn(text: string): string[] {
  return [...new Set(markdown.render(text).match(/(?<=<)[a-z]\w*/g))].sort();
}

function finding(text: string, docs?: string, confidence = 'high'): string {
  const advice = { rule: 'dns/x', category: 'dns', title: text, explanation: text, nextSteps: [text], docs };
  return hoverText(
    { kind: 'finding', advice, role: 'cause', reason: text, count: 1, isVerdict: true, range },
    { verdict: { confidence } },
  );
}

describe('hover text', () => {
  const pieces = [
    ...['[x](command:evil)', '![x](https://example.com/a.png)', '<img src=x>', 'https://example.com', 'a@example.com'],
    ...['`', '``', '```', '\n', '\n\n# ', '\r', '\\', '**', '_', '> ', '    ', '- ', '|', '\x1b[31m', 'word', ' '],
  ];
  const hostile = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(''));

  it('never lets text from a log or a rule become markup', () => {
    const ours = ['code', 'li', 'ol', 'p', 'strong', 'ul'];
    const property = fc.property(hostile, (text) => {
      const parts = { formats: [], message: text, host: text, fields: { [text]: text } };
      for (const hover of [finding(text), hoverText({ kind: 'unknown-error', parts, range }, { yearKnown: true })]) {
        assert.deepEqual(
          tagsIn(hover).filter((tag) => !ours.includes(tag)),
          [],
        );
      }
    });
    fc.assert(property, { seed: 7, numRuns: 2000 });
  });

  it('shows a command as code, letter for letter', () => {
    assert.match(markdown.render(finding('Run `dig *.apps.example.com`.')), /<code>dig \*\.apps\.example\.com<\/code>/);
  });

  it('calls a verdict of low confidence a lead', () => {
    assert.match(finding('x', undefined, 'low'), /^\*\*Best lead: x/);
  });

  it('links only to documentation on the web', () => {
    assert.ok(tagsIn(finding('x', 'https://docs.example.com/a')).includes('a'));
    assert.ok(!tagsIn(finding('x', 'command:workbench.action.quit')).includes('a'));
  });

  it('leaves out a year that the logs do not give', () => {
    const parts = { formats: [], message: 'x', time: Date.UTC(2001, 2, 3, 10, 15, 2) };
    assert.match(hoverText({ kind: 'unknown-error', parts, range }, { yearKnown: false }), /` 03-03 10:15:02/);
  });
});
