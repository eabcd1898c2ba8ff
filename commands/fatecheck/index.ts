import { dateJson } from '../../src/calendar/format.js';
import { parseDate } from '../../src/calendar/parse-date.js';
import { findCharacter } from '../../src/campaign/characters/find.js';
import { refuse } from '../../src/common/index.js';
import { scoreOption } from '../../src/options/character-fields.js';
import { characterOption } from '../../src/options/characters.js';
import { dateOption } from '../../src/options/dates.js';
import { checkLineOption } from '../../src/options/rules.js';
import {
  ROLL_OPTIONS,
  type RollContext,
  rollUntracked,
  type UntrackedResult,
} from '../../src/options/untracked-roll.js';
import {
  clampLine,
  fateCheckRules,
  lineAfterBeingRaised,
  lineAfterSurviving,
  minSurvivingConstitution,
  nextCheckDay,
  rollCheck,
  rollCheckInterval,
} from '../../src/rules/fate-checks.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { rollLines } from '../../src/views/roll-steps.js';
import { checkWithoutConReply, failureReply, survivalReply } from '../../src/views/rolls.js';
import {
  autoButton,
  checkButton,
  hasDueCheck,
  onlyDueCheck,
  rollTrackedCheck,
  withDueCheckWarning,
} from './tracked.js';

interface CheckOptions {
  readonly con?: number;
  readonly line?: number;
  readonly date?: string;
}

function rollUntrackedCheck(setting: RollContext, given: CheckOptions): UntrackedResult {
  const { roller, ruleset, calendar } = setting;
  const rules = fateCheckRules(ruleset);
  const line = clampLine(rules, given.line ?? 1);
  const from = given.date === undefined ? undefined : parseDate(calendar, given.date);
  if (given.con === undefined) {
    const dice = roller(1, 100);
    const min = minSurvivingConstitution(rules, dice);
    return { reply: checkWithoutConReply(rules, line, dice, min), result: { leastConstitution: min ?? null } };
  }

  const check = rollCheck(roller, rules, given.con);
  const { survived, chance } = check;
  if (!survived) {
    return {
      reply: failureReply(rules, line, rollLines(setting, [check.step])),
      result: { survived, chance, lineIfRaised: lineAfterBeingRaised(rules, line) },
    };
  }
  const wait = rollCheckInterval(roller, rules, lineAfterSurviving(rules, line));
  const dates = from === undefined ? undefined : { from, due: nextCheckDay(calendar, from, wait) };
  const date = dates ? dateJson(calendar, dates.due) : null;
  const next = { line: wait.line, date, months: wait.months, days: wait.days };
  return { reply: survivalReply(setting, check, { wait, dates }), result: { survived, chance, next } };
}

const UNTRACKED_ROLL_OPTIONS = ['line', 'date', 'seed', 'secret', 'calendar'] as const;

export const fatecheck: Command = defineCommand({
  name: 'fatecheck',
  description: 'Roll a fate check: does old age take the character today?',
  access: 'anywhere',
  example: 'con:14 date:25 July 1653',
  options: {
    con: scoreOption('Constitution', 'Your Constitution. Leave it out if the bot has told you that your check is due'),
    line: checkLineOption('Which check this is: 1 for the first (default 1)'),
    date: dateOption('The date of this check, so that the bot can give the date of the next'),
    character: characterOption('A character in the campaign whose check is due', 'own'),
    ...ROLL_OPTIONS,
  },
  buttons: [checkButton, autoButton],
  run: async (args, context) => {
    const { user } = context.caller;
    const untrackedOption = UNTRACKED_ROLL_OPTIONS.find((name) => args[name] !== undefined && args[name] !== false);
    const hasConAndDice = args.con !== undefined && args.dice !== undefined;
    if (args.character === undefined && (untrackedOption || hasConAndDice || !(await hasDueCheck(context)))) {
      const answer = rollUntracked('fateChecks', args, context, (setting) => rollUntrackedCheck(setting, args));
      return withDueCheckWarning(context, answer);
    }
    if (untrackedOption) refuse(`Leave out ${untrackedOption}: when you roll for a character in the campaign.`);
    return context.change((campaign) => {
      const character = args.character ? findCharacter(campaign, user, args.character) : onlyDueCheck(campaign, user);
      return rollTrackedCheck(context, campaign, character, args);
    });
  },
});
