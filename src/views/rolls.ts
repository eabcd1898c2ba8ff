import type { Calendar, Day } from '../calendar/calendar.js';
import { formatDate, formatDayOfYear } from '../calendar/format.js';
import { formatFormula } from '../dice/formula.js';
import type { DiceRoll } from '../dice/roller.js';
import { formatNumber, pluralise } from '../format.js';
import { compact } from '../records.js';
import { type Block, bold, code, notes, type PublicReply, type RollLine } from '../reply.js';
import { ageChangesScores } from '../rules/categories.js';
import type { DeathAge, RolledDay } from '../rules/death-age.js';
import {
  type CheckInterval,
  type CheckResult,
  fateCheckRules,
  isReconstructed,
  lineAfterBeingRaised,
  monthDiceForLine,
} from '../rules/fate-checks.js';
import { type FateCheckRules, type NamedRace, type Ruleset, raceAndClassLabel, raceLabel } from '../rules/ruleset.js';
import { formatScoreChanges, type Scores } from '../rules/scores.js';
import type { StartingAge } from '../rules/starting-age.js';
import { type CalendarAndRules, rollBlocks, rollLines } from './roll-steps.js';

export interface NextCheck {
  readonly wait: CheckInterval;
  /** These are known only if the user gave the date to count from. */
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
    body: [
      ...rollBlocks(setting, [...death.working, day.step]),
      ...compact([death.note || undefined]),
      ...notes(race.livesAs.note),
    ],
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
  return {
    title: `${raceAndClassLabel(race, classes)} starts at ${formatNumber(age)}`,
    body: [
      [
        bold(category),
        ageChangesScores(setting.ruleset) ? `: ${formatScoreChanges(adjustments) || 'no score changes'}` : '',
      ],
      ...rollBlocks(setting, working),
      ...notes(race.livesAs.note),
    ],
    tone: 'life',
  };
}

function describeNextCheckDate(calendar: Calendar, { wait, dates }: NextCheck): string {
  return dates
    ? `on ${formatDate(calendar, dates.due)}`
    : `in ${pluralise(wait.months, 'month')} and ${pluralise(wait.days, 'day')}`;
}

function waitBlocks(setting: CalendarAndRules, { wait, dates }: NextCheck): Block[] {
  const { calendar } = setting;
  const rules = fateCheckRules(setting.ruleset);
  const working = rollLines(setting, wait.working);
  if (dates)
    working.push({
      meaning: `counted from ${formatDate(calendar, dates.from)}`,
      value: formatDate(calendar, dates.due),
    });
  return [
    { working },
    ...notes(
      isReconstructed(rules, wait.line) &&
        `Line ${wait.line} is a reconstruction, not the source's. A GM can replace the lines with /campaign rules.`,
      wait.line === rules.lines.length && `Line ${wait.line} is the last, and repeats for good.`,
    ),
  ];
}

export function nextCheckReply(setting: CalendarAndRules, next: NextCheck): PublicReply {
  return {
    title: `The next fate check falls ${describeNextCheckDate(setting.calendar, next)}`,
    body: waitBlocks(setting, next),
    tone: 'plain',
  };
}

function describeLineIfRaised(rules: FateCheckRules, line: number): string {
  const next = lineAfterBeingRaised(rules, line);
  return `raised, line ${next} (${formatFormula(monthDiceForLine(rules, next))}) comes next.`;
}

export function survivalReply(setting: CalendarAndRules, check: CheckResult, next: NextCheck): PublicReply {
  return {
    title: 'Survives the fate check',
    body: [
      ...rollBlocks(setting, [check.step]),
      { heading: `Next check ${describeNextCheckDate(setting.calendar, next)}` },
      ...waitBlocks(setting, next),
    ],
    tone: 'life',
  };
}

export function failureReply(rules: FateCheckRules, line: number, working: readonly RollLine[]): PublicReply {
  const reconstructed = isReconstructed(rules, lineAfterBeingRaised(rules, line));
  return {
    title: 'Dies of old age',
    body: [
      { working },
      `If ${describeLineIfRaised(rules, line)}`,
      ...notes(reconstructed && 'That line is a reconstruction.'),
    ],
    tone: 'death',
  };
}

/** A check rolled with no Constitution given. */
export function checkWithoutConReply(rules: FateCheckRules, line: number, dice: DiceRoll, min?: number): PublicReply {
  if (min === undefined)
    return failureReply(rules, line, [{ dice, meaning: 'no Constitution survives this', value: 'dies' }]);
  return {
    title: min === 1 ? 'Survives with any Constitution' : `Survives with Constitution ${min} or more`,
    body: [
      { working: [{ dice, meaning: `needs ${rules.baseChance} + Con or less`, value: `Con ${min}` }] },
      ['A survivor rolls the date of the next with ', code('/nextcheck'), '.'],
      ...compact([min > 1 && `With less, it is death; if ${describeLineIfRaised(rules, line)}`]),
    ],
    tone: min === 1 ? 'life' : 'plain',
  };
}

/** Warns that a roll or some odds do not apply to this campaign's characters, because old age is turned off. */
export function oldAgeOffNote({ oldAge }: Ruleset): string | false {
  return !oldAge && 'Old age is off in this campaign, so none of its characters dies of it.';
}
