import { dateJson } from '../src/calendar/format.js';
import { parseDate } from '../src/calendar/parse-date.js';
import { dateOption } from '../src/options/dates.js';
import { checkLineOption } from '../src/options/rules.js';
import { ROLL_OPTIONS, rollUntracked } from '../src/options/untracked-roll.js';
import { fateCheckRules, nextCheckDay, rollCheckInterval } from '../src/rules/fate-checks.js';
import { type Command, defineCommand } from '../src/toolkit/command.js';
import { required } from '../src/toolkit/options.js';
import { nextCheckReply } from '../src/views/rolls.js';

export const nextcheck: Command = defineCommand({
  name: 'nextcheck',
  description: 'Roll the date of the next fate check',
  access: 'anywhere',
  example: 'from:11 March 1651',
  options: {
    from: required(dateOption('The 61st birthday or the last check, such as 11 March 1651')),
    line: checkLineOption('Which check comes next: 1 for the first (default 1)'),
    ...ROLL_OPTIONS,
  },
  run: (args, context) =>
    rollUntracked('fateChecks', args, context, ({ roller, ruleset, calendar }) => {
      const rules = fateCheckRules(ruleset);
      const from = parseDate(calendar, args.from);
      const wait = rollCheckInterval(roller, rules, args.line ?? 1);
      const due = nextCheckDay(calendar, from, wait);
      return {
        reply: nextCheckReply({ calendar, ruleset }, { wait, dates: { from, due } }),
        result: { line: wait.line, date: dateJson(calendar, due) },
      };
    }),
});
