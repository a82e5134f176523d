import type { Command } from 'commander';
import { InputError } from '../bundle';
import { ruleList, ruleText } from '../report';
import { exitCodes } from './exit-codes';
import { catalogueFor, rulesOption, type RulesFlags } from './input';
import { terminalStyle } from './print';

export function addRules(program: Command): void {
  program
    .command('rules')
    .description('list the rules, or explain one')
    .argument('[id]', 'a rule id, or a category to list')
    .addOption(rulesOption())
    .addHelpText('after', '\nExits with 2 when a team rule is faulty, so it can check rule files.')
    .action(async (id: string | undefined, flags: RulesFlags) => {
      const { catalogue, faulty } = await catalogueFor(flags);
      const rule = catalogue.rules.find((each) => each.id === id);
      const listed = catalogue.rules.filter(({ category }) => id === undefined || category === id);
      if (!rule && listed.length === 0)
        throw new InputError(`there is no rule ${id}; "bootstrap-triage rules" lists them`);
      process.stdout.write(rule ? ruleText(rule, terminalStyle()) : ruleList(listed));
      if (faulty) process.exitCode = exitCodes.couldNotRun;
    });
}
