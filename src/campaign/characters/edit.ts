import { isDeepStrictEqual } from 'node:util';
import { type Calendar, type DayOfYear, monthAt } from '../../calendar/calendar.js';
import type { TypedDate } from '../../calendar/parse-date.js';
import type { PartialDate } from '../../calendar/partial-dates.js';
import { formatList, LIMITS, namesOf, pluralise, refuse, shortNameList } from '../../common/index.js';
import { replaceScores, scoresAlreadyAged } from '../../rules/aged-scores.js';
import { validateEnteredAge } from '../../rules/fate-checks.js';
import type { NamedRace } from '../../rules/ruleset.js';
import { type Scores, scoreDifferences } from '../../rules/scores.js';
import type { Campaign } from '../campaign.js';
import { areAllHidden, type Cast, ensureNameUnused, visibleUnlessAllHidden } from '../cast.js';
import { type Change, ChangeBuilder, type Draft } from '../change.js';
import { type Character, isAuto, type Lifetime } from '../character.js';
import { isPublicNews } from '../event-types.js';
import type { EventOf } from '../events.js';
import { birthDateOf, correctBirthAndAge, lifetimeFromAge, lifetimeFromBirth } from '../lifetime.js';
import { isCheckDue, resolveFateCheck } from '../mortality/fate-checks.js';
import { updateWayOfDying, wayOfDying, wayOfDyingFor } from '../mortality/index.js';
import { outdateFateAfterAgeEdit } from '../mortality/outdate.js';
import { sealOfSheet, sheetOf } from '../table-view.js';
import { filterReminders } from '../time/reminders.js';
import { raceFields } from './add.js';
import { applyAgeChange } from './age-change.js';

export interface Edits
  extends Partial<
    Pick<Character, 'name' | 'hidden' | 'classes' | 'player' | 'playerLabel' | 'kind' | 'tags' | 'note' | 'auto'>
  > {
  readonly race?: NamedRace;
  readonly age?: number;
  readonly birthday?: PartialDate;
  /** New scores, as they stand at the character's present age. */
  readonly scores?: Scores;
  readonly potions?: number;
  /** The scores already suit the corrected age or race, and are left alone. */
  readonly adjusted?: boolean;
}

type EditEvent = EventOf<'edited'>;

function recordEdit(draft: Draft, field: EditEvent['field'], from: EditEvent['from'], to: EditEvent['to']): void {
  if (from !== to) draft.record({ type: 'edited', field, from, to });
}

function editDetails(draft: Draft, edits: Edits): void {
  const old = draft.character;
  const { name = old.name, player = old.player, classes = old.classes, potions = old.potions.drunk } = edits;
  // An NPC who is given to a player becomes a PC. If they stayed an NPC, an advance would not stop for their checks or
  // their death, and would reveal their fate without asking the GM first.
  const isGivenToPlayer = old.kind === 'npc' && Boolean(edits.player);
  const { playerLabel = old.playerLabel, tags = old.tags, auto = old.auto } = edits;
  const kind = edits.kind ?? (isGivenToPlayer ? 'pc' : old.kind);
  draft.update({ name, player, playerLabel, classes, kind, tags, auto, potions: { ...old.potions, drunk: potions } });
  recordEdit(draft, 'name', old.name, name);
  recordEdit(draft, 'class', old.classes.join('/'), classes.join('/'));
  recordEdit(draft, 'potions', old.potions.drunk, potions);
  recordEdit(draft, 'kind', old.kind, kind);
  recordEdit(draft, 'tags', old.tags.join(', '), tags.join(', '));
  if (isAuto(old) !== isAuto(draft.character)) draft.record({ type: 'auto', on: !isAuto(old) });
  if (player !== old.player || playerLabel !== old.playerLabel) draft.record({ type: 'newPlayer' });
  if (edits.note !== undefined && edits.note !== old.note) {
    draft.update({ note: edits.note });
    draft.record({ type: 'noted', note: edits.note });
  }
}

/** If only a year or a month was typed, the rest of the date of birth is kept. */
function completeBirthday(calendar: Calendar, old: DayOfYear, typed: PartialDate): TypedDate {
  if (typed.day !== undefined) return typed;
  const { year, month = old.month } = typed;
  const { firstDay, lastDay } = monthAt(calendar, month);
  return { year, month, day: Math.max(firstDay, Math.min(old.day, lastDay)) };
}

function raceName({ race, livesAs }: Character): string {
  return livesAs ? `${race} (lives as ${livesAs})` : race;
}

export function changeRace(draft: Draft, race: NamedRace): void {
  const old = raceName(draft.character);
  draft.update(raceFields(race));
  recordEdit(draft, 'race', old, raceName(draft.character));
}

/**
 * Works out the lifetime after an edit. A birthday typed without a year keeps the year of birth, unless a new age is
 * given too. A new age moves the year of birth, unless a year was typed. For the dead, the age is the age at death.
 */
function editedLifetime(draft: Draft, { age, ...edits }: Edits): Lifetime {
  const { campaign, character } = draft;
  const { calendar } = campaign;
  const { ageing } = character;
  const today = age === undefined ? (character.pausedOn ?? draft.today) : draft.lastAgeingDay;
  const birthday = completeBirthday(calendar, character.birthday, edits.birthday ?? character.birthday);
  if (ageing)
    return correctBirthAndAge(calendar, { ...character, ageing }, today, birthday, age, Boolean(character.rolls.life));
  if (age !== undefined && birthday.year === undefined)
    return lifetimeFromAge(calendar, today, age, birthday, character.magicYears);
  const born = { ...birthday, year: birthday.year ?? character.birthYear };
  return lifetimeFromBirth(calendar, today, born, character.magicYears, age);
}

function editAgeAndRace(draft: Draft, edits: Edits): void {
  const { character: old, race: raceBefore, lastAgeingDay } = draft;
  const { age: from, lived: livedBefore } = draft.ageOn(lastAgeingDay);
  draft.update({ ...editedLifetime(draft, edits), pausedOn: old.pausedOn });
  if (edits.race) changeRace(draft, edits.race);
  const { character, campaign } = draft;
  const reached = draft.ageOn(lastAgeingDay);
  const age = Math.max(0, reached.age);
  if ((edits.age ?? edits.birthday?.year) !== undefined) {
    validateEnteredAge(campaign.ruleset, draft.race, edits.age === undefined ? reached.lived : reached.age);
  }
  if (old.death && age !== from) draft.update({ death: { ...old.death, age } });
  // The events record what was typed, so that a take-back can apply the edit again.
  if (edits.birthday && !isDeepStrictEqual(birthDateOf(old), birthDateOf(character))) {
    draft.record({ type: 'redated', from: birthDateOf(old), to: birthDateOf(character), age });
  }
  if (edits.age !== undefined) recordEdit(draft, 'age', from, age);
  outdateFateAfterAgeEdit(draft, raceBefore.name, livedBefore);
  if (wayOfDying(character) !== wayOfDyingFor(campaign.ruleset, draft.race)) updateWayOfDying(draft, raceBefore.name);
  else if (draft.race !== raceBefore) wayOfDying(character).onNewLifespan?.(draft, raceBefore.name);
  if (edits.adjusted) draft.update(scoresAlreadyAged(campaign.ruleset, draft.race, character.scores, reached));
  applyAgeChange(draft, { cause: 'correction', from }, raceBefore);
}

function editScores(draft: Draft, given: Scores): void {
  const { campaign, character, race, today } = draft;
  // The scores of the dead stand as they were on the day of death.
  const age = draft.ageOn(character.death?.day ?? today);
  draft.update(replaceScores(campaign.ruleset, race, character, given, age));
  const scoreChanges = scoreDifferences(character.scores, draft.character.scores);
  if (scoreChanges) draft.record({ type: 'rescored', ...scoreChanges });
}

export function applyEdits(draft: Draft, edits: Edits): void {
  const { campaign, character: old } = draft;
  const { name = old.name, hidden = old.hidden } = edits;
  if (name !== old.name || hidden !== old.hidden) ensureNameUnused(campaign, { id: old.id, name, hidden });
  // Hide first and show last, so that the other edits happen while the character is hidden and stay secret.
  if (hidden && !old.hidden) {
    draft.record({ type: 'left' });
    draft.update({ hidden });
  }
  editDetails(draft, edits);
  if (edits.race || edits.birthday || edits.age !== undefined) editAgeAndRace(draft, edits);
  if (edits.scores) editScores(draft, edits.scores);
  if (!hidden && old.hidden) {
    draft.update({ hidden });
    draft.record({ type: 'shown', seal: sealOfSheet(sheetOf(draft.character)) });
  }
  if (!isAuto(old) && isAuto(draft.character) && isCheckDue(campaign, draft.character)) resolveFateCheck(draft);
}

/** Edits each character. If any edits are public, the log names only those characters, as the players know them. */
export function editCharacters(campaign: Campaign, characters: Cast, editsOf: (character: Character) => Edits): Change {
  const edited = characters.map((character) => [character, editsOf(character)] as const);
  const builder = new ChangeBuilder(campaign);
  for (const [old, edits] of edited) applyEdits(builder.draft(old), edits);
  const all = edited.map(([old, { name = old.name, hidden = old.hidden }]) => ({
    id: old.id,
    name: hidden ? old.name : name,
  }));
  if (builder.news.length === 0)
    refuse(`That changes nothing about ${shortNameList(all, 3)}. They are like that already.`);
  const publicIds = new Set(builder.news.filter(isPublicNews).map(({ id }) => id));
  const named = publicIds.size > 0 ? all.filter(({ id }) => publicIds.has(id)) : all;
  return builder.finish({ type: 'edit', name: shortNameList(named, 3) }, publicIds.size === 0);
}

export function removeCharacters(campaign: Campaign, leaving: readonly Character[]): Change {
  const builder = new ChangeBuilder(campaign);
  for (const character of leaving) builder.draft(character).record({ type: 'left' });
  const names = namesOf(visibleUnlessAllHidden(leaving));
  const name = names.length > 3 ? pluralise(names.length, 'character') : formatList(names);
  const characters = campaign.characters.filter((other) => !leaving.includes(other));
  const reminders = filterReminders(campaign, ({ character }) => !leaving.some(({ id }) => id === character));
  const retired = [...campaign.retired, ...leaving.map(({ id }) => id)].slice(-LIMITS.retiredIds);
  const change = builder.finish({ type: 'remove', name }, areAllHidden(leaving));
  return { ...change, campaign: { ...campaign, characters, retired, ...reminders } };
}
