import type { Day } from '../../calendar/calendar.js';
import { displayYearOn, formatDate, validateYear } from '../../calendar/format.js';
import { LIMITS, refuse, requireWorker } from '../../common/index.js';
import { categoryKeyAt } from '../../rules/categories.js';
import type { Campaign, Clock } from '../campaign.js';
import { labelOf } from '../cast.js';
import { type Change, ChangeBuilder, type Draft } from '../change.js';
import { type Character, isAgeing } from '../character.js';
import { updateScoresForAge } from '../characters/age-change.js';
import { type Milestone, milestonesOf } from '../characters/milestones.js';
import type { HistoryRecord, LifeEvent } from '../events.js';
import { birthdayAt } from '../lifetime.js';
import { gmSheetOf } from '../table-view.js';
import { MAIN_CLOCK, settingsWithToday, withEntry } from './clocks.js';
import { clockIdOf, rewindReminders } from './reminders.js';

/** An event in a character's life that their clock cannot be set back across. */
interface SetBackBarrier {
  readonly character: Character;
  readonly day: Day;
  readonly type: Exclude<Milestone['type'], 'married'> | 'checked';
}

const BARRIER_NAMES: Readonly<Record<SetBackBarrier['type'], string>> = {
  born: 'the birth',
  checked: 'the fate check',
  died: 'the death',
  raised: 'the raising',
  reincarnated: 'the reincarnation',
  paused: 'the pause',
  resumed: 'the resumption',
};

type HistoryOf = (character: Character) => readonly Pick<HistoryRecord, 'undone' | 'events'>[];

function isCheck(event: LifeEvent): boolean {
  return ['checked', 'survivedMore'].includes(event.type) || (event.type === 'legacy' && event.isCheck);
}

/** Only the history has the dates of checks. It is slow to read, so it is skipped for characters who have had none. */
function checksInHistory(character: Character, historyOf: HistoryOf): SetBackBarrier[] {
  if (!character.rolls.check) return [];
  const events = historyOf(character).flatMap(({ undone, events }) => (undone ? [] : events));
  return events.filter(isCheck).map(({ day }) => ({ character, day, type: 'checked' }));
}

function barriersOf({ calendar }: Campaign, character: Character, historyOf: HistoryOf): SetBackBarrier[] {
  const milestones = milestonesOf(calendar, gmSheetOf(character)).flatMap(({ day, type }) =>
    type === 'married' ? [] : { character, day, type },
  );
  // Magic can leave someone younger than the years that they have lived, and no age may go below 0.
  const ageZero: SetBackBarrier = { character, day: birthdayAt(calendar, character, 0), type: 'born' };
  return [...milestones, ageZero, ...checksInHistory(character, historyOf)];
}

/** Finds the latest event that setting these characters back to a day would cross, and describes it. */
export function latestBarrier(
  campaign: Campaign,
  characters: readonly Character[],
  to: Day,
  historyOf: HistoryOf,
): { what: string; day: Day } | undefined {
  const crossed = characters.flatMap((each) => barriersOf(campaign, each, historyOf)).filter(({ day }) => day > to);
  const [latest] = crossed.sort((a, b) => b.day - a.day);
  return latest && { what: `${BARRIER_NAMES[latest.type]} of ${labelOf(latest.character)}`, day: latest.day };
}

/** Adjusts a character's scores for their younger age, after their clock has been set back from the day `from`. */
export function rewindScores(draft: Draft, from: Day): void {
  if (isAgeing(draft.character)) updateScoresForAge(draft, categoryKeyAt(draft.race, draft.ageOn(from).age));
}

export interface ClockSetBack extends Clock {
  readonly to: Day;
}

/** Sets clocks back. Ages, scores and reminders follow the date. Magic, edits and pending checks stay as they are. */
export function setClocksBack(
  campaign: Campaign,
  clocks: readonly [ClockSetBack, ...ClockSetBack[]],
  historyOf: HistoryOf,
): Change {
  const { calendar } = campaign;
  const builder = new ChangeBuilder(campaign);
  for (const { id, today, to } of clocks) {
    if (to >= today)
      refuse(`That is not before today, ${formatDate(calendar, today)}. To go forward, use /time advance.`);
    validateYear(displayYearOn(calendar, to));
    const members = campaign.characters.filter(({ party }) => party === id);
    if (members.length > LIMITS.lightHistories) requireWorker();
    const barrier = latestBarrier(campaign, members, to, historyOf);
    if (barrier) {
      refuse(
        `The clock cannot go back past ${barrier.what}. The earliest date that can be reached is ${formatDate(calendar, barrier.day)}. To go further, find that change in /campaign log and take it back.`,
      );
    }
    builder.updateSettings(settingsWithToday(builder.campaign, id, to));
    builder.updateSettings({ unreachedTargets: withEntry(builder.campaign.unreachedTargets, id, undefined) });
    for (const member of members.filter(isAgeing)) rewindScores(builder.draft(member), today);
  }
  rewindReminders(builder, (reminder) => clocks.some(({ id }) => id === clockIdOf(campaign, reminder)));
  const [{ id, name, today, to }] = clocks;
  return builder.finish({ type: 'back', from: today, to, party: id === MAIN_CLOCK ? undefined : name }, false);
}
