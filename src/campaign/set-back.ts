import type { Day } from '../calendar/calendar.js';
import { formatDate, validateYear, writtenYear } from '../calendar/format.js';
import { LIMITS } from '../limits.js';
import { refuse } from '../refusal.js';
import { categoryKeyAt } from '../rules/categories.js';
import { requireWorker } from '../workload.js';
import type { Campaign } from './campaign.js';
import { labelOf } from './cast.js';
import { type Change, ChangeBuilder } from './change.js';
import { type Character, isAgeing } from './character.js';
import { type Clock, MAIN, settingsWithToday, withEntry } from './clocks.js';
import type { HistoryRecord, LifeEvent } from './events.js';
import { ageOf, birthdayAt } from './lifetime.js';
import { type Milestone, milestonesOf } from './milestones.js';
import { clockIdOf, rewindReminders } from './reminders.js';
import { catchUpScores } from './settle-age.js';
import { wholeSheetOf } from './table-view.js';

/** An event in a member's life that their clock cannot go back across. */
interface Barrier {
  readonly character: Character;
  readonly day: Day;
  readonly type: Milestone['type'] | 'checked';
}

const BARRIER_NAMES: Readonly<Record<Barrier['type'], string>> = {
  born: 'the birth',
  married: 'the wedding',
  checked: 'the fate check',
  died: 'the death',
  raised: 'the raising',
  reincarnated: 'the reincarnation',
  paused: 'the pause',
  resumed: 'the resumption',
};

type HistoryOf = (character: Character) => readonly HistoryRecord[];

function isCheck(event: LifeEvent): boolean {
  return ['checked', 'survivedMore'].includes(event.type) || (event.type === 'legacy' && event.kind === 'check');
}

/** Checks are dated only in a history, which is read just for those who have had one. */
function checksInHistory(character: Character, historyOf: HistoryOf): Barrier[] {
  if (!character.rolls.check) return [];
  const events = historyOf(character).flatMap(({ undone, events }) => (undone ? [] : events));
  return events.filter(isCheck).map(({ day }) => ({ character, day, type: 'checked' }));
}

function barriersOf({ calendar }: Campaign, character: Character, historyOf: HistoryOf): Barrier[] {
  const milestones = milestonesOf(calendar, wholeSheetOf(character)).map(({ day, type }) => ({ character, day, type }));
  // Magic can leave someone younger than their years, and no age goes under 0.
  const ageZero: Barrier = { character, day: birthdayAt(calendar, character, 0), type: 'born' };
  return [...milestones, ageZero, ...checksInHistory(character, historyOf)];
}

function ensureNoBarrier(campaign: Campaign, members: readonly Character[], to: Day, historyOf: HistoryOf): void {
  const crossed = members.flatMap((each) => barriersOf(campaign, each, historyOf)).filter(({ day }) => day > to);
  const [latest] = crossed.sort((a, b) => b.day - a.day);
  if (!latest) return;
  refuse(
    `That would cross ${BARRIER_NAMES[latest.type]} of ${labelOf(latest.character)}. The earliest date that can be reached is ${formatDate(campaign.calendar, latest.day)}. To go further, take back the change or the advance that brought it. /campaign log character: lists theirs.`,
  );
}

/** Sets one clock back. Ages, scores and reminders follow the date. Magic, edits and pending checks stand. */
export function setClockBack(campaign: Campaign, { id, name, today }: Clock, to: Day, historyOf: HistoryOf): Change {
  const { calendar } = campaign;
  if (to >= today)
    refuse(`That is not before today, ${formatDate(calendar, today)}. To go forward, use /time advance.`);
  validateYear(writtenYear(calendar, calendar.yearOn(to).year));
  const members = campaign.characters.filter(({ party }) => party === id);
  if (members.length > LIMITS.lightHistories) requireWorker();
  ensureNoBarrier(campaign, members, to, historyOf);

  const builder = new ChangeBuilder(campaign);
  builder.updateSettings(settingsWithToday(campaign, id, to));
  builder.updateSettings({ unreachedTargets: withEntry(campaign.unreachedTargets, id, undefined) });
  for (const draft of members.filter(isAgeing).map((each) => builder.draft(each))) {
    catchUpScores(draft, categoryKeyAt(draft.race, ageOf(campaign, draft.character).age));
  }
  rewindReminders(builder, (reminder) => clockIdOf(campaign, reminder) === id);
  return builder.finish({ type: 'back', from: today, to, party: id === MAIN ? undefined : name }, false);
}
