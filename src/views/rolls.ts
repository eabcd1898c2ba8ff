import type { Calendar, Day } from '../calendar/calendar.js';
import { formatDate, formatDayOfYear } from '../calendar/format.js';
import { formatNumber, pluralise } from '../common/index.js';
import type { DiceRoll } from '../dice/roller.js';
import { type Block, bold, code, type Line, notes, type PublicReply, type RollLine, RULING_NOTE } from '../reply.js';
import { ageChangesScores } from '../rules/categories.js';
import type { DeathAge, RolledDay } from '../rules/death-age.js';
import {
  type CheckInterval,
  type CheckResult,
  fateCheckRules,
  isReconstructedLine,
  lineAfterBeingRaised,
  lineAfterSurviving,
  survivalChance,
} from '../rules/fate-checks.js';
import { type FateCheckRules, type NamedRace, type Ruleset, raceAndClassLabel, raceLabel } from '../rules/ruleset.js';
import { formatScoreChanges, type Scores } from '../rules/scores.js';
import type { StartingAge } from '../rules/starting-age.js';
import { type CalendarAndRules, rollBlocks, rollLines } from './roll-steps.js';

interface NextCheck {
  readonly wait: CheckInterval;
  /** The days on which the wait starts and ends. They are known only if the user gave a date to count from. */
  readonly dates?: { readonly from: Day; readonly due: Day };
}

export function deathAgeReply(
  setting: CalendarAndRules,
  race: NamedRace,
  death: DeathAge,
  day: RolledDay,
): PublicReply {
  return {
    title: `${raceLabel(race)} dies at ${formatNumber(death.age)}, on ${formatDayOfYear(setting.calendar, day.day)}`,
    body: [...rollBlocks(setting, [...death.working, day.step]), ...notes(death.note, race.livesAs.note)],
    tone: 'death',
  };
}

export function startingAgeReply(
  setting: CalendarAndRules,
  race: NamedRace,
  classes: readonly string[],
  { age, working }: StartingAge,
  category: string,
  adjustments: Scores,
): PublicReply {
  const changes = ageChangesScores(setting.ruleset) ? `: ${formatScoreChanges(adjustments) || 'no score changes'}` : '';
  const body = [[bold(category), changes], ...rollBlocks(setting, working), ...notes(race.livesAs.note)];
  return { title: `${raceAndClassLabel(race, classes)} starts at ${formatNumber(age)}`, body, tone: 'life' };
}

function describeNextCheckDate(calendar: Calendar, { wait, dates }: NextCheck): string {
  return dates
    ? `on ${formatDate(calendar, dates.due)}`
    : `in ${pluralise(wait.months, 'month')} and ${pluralise(wait.days, 'day')}`;
}

function nextCheckBlocks(setting: CalendarAndRules, { wait, dates }: NextCheck): Block[] {
  const { calendar } = setting;
  const rules = fateCheckRules(setting.ruleset);
  const working = rollLines(setting, wait.working);
  const from = dates && `counted from ${formatDate(calendar, dates.from)}`;
  if (from) working.push({ meaning: from, value: formatDate(calendar, dates.due) });
  return [{ working }, ...notes(isReconstructedLine(rules, wait.line) && RULING_NOTE)];
}

export function nextCheckReply(setting: CalendarAndRules, next: NextCheck): PublicReply {
  const title = `Your next fate check is ${describeNextCheckDate(setting.calendar, next)}`;
  return { title, body: nextCheckBlocks(setting, next), tone: 'plain' };
}

function nextCheckHint(condition: string, line: number): Line {
  return [
    `${condition} check number ${line} comes next. To roll its date, use `,
    code(`/nextcheck line:${line} from:`),
    " with today's date.",
  ];
}

export function survivalReply(setting: CalendarAndRules, check: CheckResult, next: NextCheck): PublicReply {
  const heading = `Your next check is ${describeNextCheckDate(setting.calendar, next)}`;
  const body = [...rollBlocks(setting, [check.step]), { heading }, ...nextCheckBlocks(setting, next)];
  return { title: 'You survive the fate check', body, tone: 'life' };
}

export function failureReply(rules: FateCheckRules, line: number, working: readonly RollLine[]): PublicReply {
  const body = [{ working }, nextCheckHint('If you are raised,', lineAfterBeingRaised(rules, line))];
  return { title: 'You die of old age', body, tone: 'death' };
}

/** A check rolled with no Constitution given. `min` is the lowest that would survive, if any would. */
export function checkWithoutConReply(rules: FateCheckRules, line: number, dice: DiceRoll, min?: number): PublicReply {
  if (min === undefined) return failureReply(rules, line, [{ dice, meaning: 'nobody survives this roll' }]);
  const isSafe = min === 1;
  const meaning = isSafe
    ? `${survivalChance(rules, 1)} or less is always safe`
    : `must be at most ${rules.baseChance} plus your Constitution`;
  const title = isSafe ? 'You survive the fate check' : `You survive if your Constitution is ${min} or more`;
  const next = nextCheckHint(isSafe ? 'Your' : 'If you survive,', lineAfterSurviving(rules, line));
  return { title, body: [{ working: [{ dice, meaning }] }, next], tone: isSafe ? 'life' : 'plain' };
}

/** Warns that a roll or some odds do not apply to this campaign's characters, because old age is turned off. */
export function oldAgeOffNote({ oldAge }: Ruleset): string | false {
  return !oldAge && 'Old age is off in this campaign, so none of its characters dies of it.';
}
