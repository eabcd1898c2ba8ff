import { dateJson } from '../../src/calendar/format.js';
import { parseDate } from '../../src/calendar/parse-date.js';
import type { Roller } from '../../src/dice/roller.js';
import type { RollContext, UntrackedResult } from '../../src/options/untracked-roll.js';
import {
  clampLine,
  fateCheckRules,
  lineAfterRaising,
  lineAfterSurviving,
  minSurvivingConstitution,
  nextCheckDay,
  rollCheck,
  rollCheckInterval,
} from '../../src/rules/fate-checks.js';
import type { FateCheckRules } from '../../src/rules/ruleset.js';
import { checkWithoutConReply, failureReply, survivalReply } from '../../src/views/rolls.js';
import { rollLines } from '../../src/views/working.js';

interface CheckOptions {
  readonly con?: number;
  readonly line?: number;
  readonly date?: string;
}

function rollWithoutConstitution(roller: Roller, rules: FateCheckRules, line: number): UntrackedResult {
  const dice = roller(1, 100);
  const min = minSurvivingConstitution(rules, dice);
  return {
    reply: checkWithoutConReply(rules, line, dice, min),
    result: { leastConstitution: min ?? null },
  };
}

export function rollUntrackedCheck(setting: RollContext, given: CheckOptions): UntrackedResult {
  const { roller, ruleset, calendar } = setting;
  const rules = fateCheckRules(ruleset);
  const line = clampLine(rules, given.line ?? 1);
  const from = given.date === undefined ? undefined : parseDate(calendar, given.date);
  if (given.con === undefined) return rollWithoutConstitution(roller, rules, line);

  const check = rollCheck(roller, rules, given.con);
  const { survived, chance } = check;
  if (!survived) {
    return {
      reply: failureReply(rules, line, rollLines(setting, [check.step])),
      result: { survived, chance, lineIfRaised: lineAfterRaising(rules, line) },
    };
  }
  const wait = rollCheckInterval(roller, rules, lineAfterSurviving(rules, line));
  const dates = from === undefined ? undefined : { from, due: nextCheckDay(calendar, from, wait) };
  const next = {
    line: wait.line,
    date: dates ? dateJson(calendar, dates.due) : null,
    months: wait.months,
    days: wait.days,
  };
  return { reply: survivalReply(setting, check, { wait, dates }), result: { survived, chance, next } };
}
