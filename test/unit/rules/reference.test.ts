import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { referenceFolder, referencePages } from '../../../scripts/rule-reference';
import schema from '../../../schemas/rules.schema.json';
import { builtInCatalogue, categories, phases } from '../../../src/rules';

describe('the rule reference and the schema', () => {
  it('is up to date', () => {
    const stale = Object.entries(referencePages(builtInCatalogue())).filter(
      ([name, text]) => readFileSync(join(referenceFolder, name), 'utf8') !== text,
    );
    assert.deepEqual(
      stale.map(([name]) => name),
      [],
      'Run npm run docs:rules',
    );
  });

  it('know the same categories and phases as the code', () => {
    const { id, phase } = schema.definitions.rule.properties;
    assert.deepEqual([/\((.*?)\)/.exec(id.pattern)[1].split('|'), phase.enum], [categories, phases]);
  });
});
