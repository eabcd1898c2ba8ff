import { dateJson } from '../../src/calendar/format.js';
import { parseDate } from '../../src/calendar/parse-date.js';
import type { Roller } from '../../src/dice/roller.js';
import type { RollSetting, UntrackedResult } from '../../src/options/untracked-roll.js';
import {
  dateAfter,
  fateCheckRules,
  leastSurvivingConstitution,
  lineAfterRaising,
  lineAfterSurviving,
  lineNumber,
  rollCheck,
  rollWait,
} from '../../src/rules/fate-checks.js';
import type { FateCheckRules } from '../../src/rules/ruleset.js';
import { failureReply, openCheckReply, survivalReply } from '../../src/views/rolls.js';
import { workingLines } from '../../src/views/working.js';

interface Given {
  readonly con?: number;
  readonly line?: number;
  readonly date?: string;
}

function rollWithoutConstitution(roller: Roller, rules: FateCheckRules, line: number): UntrackedResult {
  const dice = roller(1, 100);
  const least = leastSurvivingConstitution(rules, dice);
  return {
    reply: openCheckReply(rules, line, dice, least),
    result: { leastConstitution: least ?? null },
  };
}

export function rollUntrackedCheck(setting: RollSetting, given: Given): UntrackedResult {
  const { roller, ruleset, calendar } = setting;
  const rules = fateCheckRules(ruleset);
  const line = lineNumber(rules, given.line ?? 1);
  const from = given.date === undefined ? undefined : parseDate(calendar, given.date);
  if (given.con === undefined) return rollWithoutConstitution(roller, rules, line);

  const check = rollCheck(roller, rules, given.con);
  const { survived, chance } = check;
  if (!survived) {
    return {
      reply: failureReply(rules, line, workingLines(setting, [check.step])),
      result: { survived, chance, lineIfRaised: lineAfterRaising(rules, line) },
    };
  }
  const wait = rollWait(roller, rules, lineAfterSurviving(rules, line));
  const dates = from === undefined ? undefined : { from, due: dateAfter(calendar, from, wait) };
  const next = {
    line: wait.line,
    date: dates ? dateJson(calendar, dates.due) : null,
    months: wait.months,
    days: wait.days,
  };
  return { reply: survivalReply(setting, check, { wait, dates }), result: { survived, chance, next } };
}
