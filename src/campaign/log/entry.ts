import type { Day } from '../../calendar/calendar.js';
import type { Character } from '../character.js';
import { ALL_FIELDS, BODY_FIELDS, DETAIL_FIELDS, fieldsThatDiffer } from '../character-fields.js';
import type { Action } from '../events.js';
import { todayOf } from '../lifetime.js';
import { type ClockMove, clockMovesBetween, clocksOf } from '../time/clocks.js';
import type { ChangeHeader, CharacterVersions, PastChange, PastSettings } from './past-change.js';
import { keysOfChangedSettings } from './setting-items.js';

/** A character's name, party and date, before or after a change. */
export interface CharacterSummary extends Pick<Character, 'name' | 'party' | 'hidden'> {
  readonly day: Day;
}

export interface EffectOnCharacter {
  readonly id: string;
  /** This is null if the change added the character. */
  readonly from: CharacterSummary | null;
  /** This is null if the change removed them. */
  readonly to: CharacterSummary | null;
  /** Whether their body was changed by a command (`hand`), by time passing, or not at all. */
  readonly body: 'hand' | 'time' | null;
  /** Whether a command, and not a house's dice, added or removed the character or changed their details. */
  readonly details: boolean;
  /** The detail fields that changed, including those that a house's dice changed. */
  readonly fields: readonly (keyof Character)[];
}

/** A summary of a change and of what it touched. It is small, so that a whole log fits in memory. */
export interface LogEntry extends ChangeHeader {
  readonly effects: readonly EffectOnCharacter[];
  readonly clocks: readonly ClockMove[];
  /** The keys of the settings that changed, as `setting-items.ts` names them. */
  readonly settingKeys: readonly string[];
  /** The ids of the clocks whose party settings, running schedule or reminders changed. */
  readonly affectedClocks: readonly string[];
  readonly caughtUp: readonly string[];
  /** For an edit, the fields that it changed on any character. */
  readonly fields: readonly (keyof Character)[];
}

const CLOCK_ACTIONS: readonly Action['type'][] = ['advance', 'advanceAll', 'quietDays', 'back'];
const MOVE_ACTIONS: readonly Action['type'][] = ['move', 'addParty', 'removeParty'];

export function isChangeOfClocks({ action }: Pick<LogEntry, 'action'>): boolean {
  return CLOCK_ACTIONS.includes(action.type) || (action.type === 'legacy' && action.isAdvance === true);
}

function characterSummaryOf(settings: PastSettings, character: Character | null): CharacterSummary | null {
  if (!character) return null;
  const { name, party, hidden } = character;
  return { name, party, hidden, day: todayOf(settings, character) };
}

function effectOf(change: PastChange, { id, before, after }: CharacterVersions): EffectOnCharacter {
  const differing = (fields: typeof BODY_FIELDS): typeof BODY_FIELDS =>
    before && after ? fieldsThatDiffer(fields, before, after) : [];
  const fields = differing(DETAIL_FIELDS);
  const isOnlyTime = isChangeOfClocks(change) || change.caughtUp?.includes(id) === true;
  const cause = isOnlyTime || MOVE_ACTIONS.includes(change.action.type) ? 'time' : 'hand';
  return {
    id,
    from: characterSummaryOf(change.before, before),
    to: characterSummaryOf(change.after, after),
    body: differing(BODY_FIELDS).length > 0 || (isOnlyTime && !before) ? cause : null,
    details: !isOnlyTime && (before === null || after === null || fields.length > 0),
    fields,
  };
}

/** Whether the character was created by a house's dice while time passed. */
export function isHouseNewcomerEffect({ from, details }: EffectOnCharacter): boolean {
  return from === null && !details;
}

/** Whether a command added the character, removed them, or moved them to another clock. */
export function changesParty(effect: EffectOnCharacter): boolean {
  return effect.from?.party !== effect.to?.party && !isHouseNewcomerEffect(effect);
}

export function altersRules({ settingKeys }: LogEntry): boolean {
  return settingKeys.includes('rules') || settingKeys.includes('struck');
}

function affectedClocksOf({ before, after }: PastChange, settingKeys: readonly string[]): string[] {
  const reminders = [...before.reminders, ...after.reminders].filter(({ id }) =>
    settingKeys.includes(`reminder:${id}`),
  );
  const clocks = [...clocksOf(before), ...after.parties].filter(({ id }) =>
    [`party:${id}`, `running:${id}`].some((key) => settingKeys.includes(key)),
  );
  return [
    ...reminders.flatMap(({ party, character }) => (character === null ? party : [])),
    ...clocks.map(({ id }) => id),
  ];
}

function fieldsEditedBy({ action, characters, caughtUp }: PastChange): (keyof Character)[] {
  if (action.type !== 'edit') return [];
  const fields = characters.flatMap(({ id, before, after }) =>
    before && after && !caughtUp?.includes(id) ? fieldsThatDiffer(ALL_FIELDS, before, after) : [],
  );
  return [...new Set(fields)];
}

export function logEntryOf(change: PastChange): LogEntry {
  const { before, after, characters, caughtUp = [], ...header } = change;
  const clocks = clockMovesBetween(before, after);
  const settingKeys = isChangeOfClocks(change) ? [] : keysOfChangedSettings(before, after);
  const effects = characters.map((versions) => effectOf(change, versions));
  const affectedClocks = affectedClocksOf(change, settingKeys);
  return { ...header, effects, clocks, settingKeys, fields: fieldsEditedBy(change), affectedClocks, caughtUp };
}
