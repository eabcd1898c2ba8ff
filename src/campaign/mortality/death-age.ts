import { type DayOfYear, isSameDayOfYear } from '../../calendar/calendar.js';
import { formatDayOfYear } from '../../calendar/format.js';
import { LIMITS, refuse, refuseField } from '../../common/index.js';
import { deathAgeRules } from '../../rules/death-age.js';
import { deathAgeOdds } from '../../rules/odds/odds.js';
import { type Campaign, raceOf } from '../campaign.js';
import { type Change, ChangeBuilder, changeCharacters, type Draft, settingsChange } from '../change.js';
import { type Character, ensureAlive, stopsClock } from '../character.js';
import type { DeathFields, EventDetails } from '../events.js';
import { ageOf, withoutMagic } from '../lifetime.js';
import { deathDateOf, fatedDay, isDayBarredFromDeaths, isFateUnrevealed, sealedFateOf, sealOf } from './fate.js';
import { rollDeathDate, rollFate, rollFateAgain } from './roll-fate.js';
import type { DeathDate } from './state.js';
import { dieOfAge, type EnteredFate, type WayOfDying } from './way-of-dying.js';

function deathFieldsOf({ age, day, working }: DeathDate): DeathFields {
  return { age, on: day, working };
}

function recordNewSeal(draft: Draft, replaces?: string): void {
  draft.record({ type: 'sealed', seal: sealOf(sealedFateOf(draft.character).fate.opening), replaces });
  const death = deathDateOf(draft.character);
  draft.record({ type: 'fated', ...deathFieldsOf(death), passedOver: death.passedOver });
  warnIfOverdue(draft);
}

/** Warns the GMs if a living character has reached their death age, and so will die when their fated day next comes. */
function warnIfOverdue(draft: Draft): void {
  const { campaign, character } = draft;
  const years = draft.age - deathDateOf(character).age;
  if (years >= 0 && !character.death) draft.record({ type: 'overdue', years, until: fatedDay(campaign, character) });
}

export function openSeal(draft: Draft): void {
  const sealed = sealedFateOf(draft.character);
  const { fate } = sealed;
  // The players are not shown a hidden character's fate, so it still counts as secret if they become visible later.
  if (!draft.character.hidden) draft.update({ mortality: { ...sealed, revealed: fate } });
  const altered = fate.set ? true : undefined;
  draft.record({ type: 'opened', opening: fate.opening, ...deathFieldsOf(fate.rolled), altered });
  if (fate.set) draft.record({ type: 'altered', ...deathFieldsOf(fate.set) });
}

export function openSealIfUnrevealed(draft: Draft): void {
  if (isFateUnrevealed(draft.character)) openSeal(draft);
}

function rerollIfOutdated(draft: Draft): boolean {
  const { isOutdated, ...sealed } = sealedFateOf(draft.character);
  if (!isOutdated || sealed.revealed) return false;
  const { rolls } = draft.character;
  draft.update({ rolls: { ...rolls, seal: (rolls.seal ?? 0) + 1 } });
  draft.update({ mortality: { ...sealed, fate: rollFateAgain(draft.campaign, draft.character, sealed.fate) } });
  return true;
}

/** Rolls and seals a new fate if the character's present one is marked `isOutdated`, and returns whether it did. */
function resealIfOutdated(draft: Draft): boolean {
  const { mortality, death } = draft.character;
  if (mortality.kind !== 'deathAge' || death || !rerollIfOutdated(draft)) return false;
  recordNewSeal(draft, sealOf(mortality.fate.opening));
  return true;
}

/** Puts aside the fate for the `old` lifespan, and takes up or rolls the fate for the character's new one. */
function switchFateToNewLifespan(draft: Draft, old: string): void {
  const { campaign, character, race } = draft;
  const { kind, shelved, ...present } = sealedFateOf(character);
  const found = shelved.find(({ lifespan }) => lifespan === race.name);
  const others = shelved.filter((each) => each !== found && each.lifespan !== old);
  const { lifespan: _lifespan, ...kept } = found ?? {
    fate: rollFate(campaign, character, {}, withoutMagic(character)),
    revealed: null,
    lifespan: race.name,
  };
  draft.update({
    mortality: { kind, ...kept, shelved: [...others, { lifespan: old, ...present }].slice(-LIMITS.shelvedFates) },
  });
  if (!found && JSON.stringify(draft.character.mortality).length > LIMITS.fateBytes) {
    refuse(`That would make ${character.name} too large to store: there are too many dice behind their fates.`);
  }
  rerollIfOutdated(draft);
  recordNewSeal(draft, sealOf(present.fate.opening));
}

export const BY_DEATH_AGE: WayOfDying = {
  initialState: (campaign, character, given) => ({
    kind: 'deathAge',
    fate: rollFate(campaign, character, given),
    revealed: null,
    shelved: [],
  }),
  onJoin: recordNewSeal,
  onAgeChange: (draft, { cause, from }) => {
    if (resealIfOutdated(draft) || cause === 'birthday' || draft.age <= from) return;
    const { mostYearsOver } = deathAgeRules(draft.campaign.ruleset);
    const isOvercome = mostYearsOver !== null && draft.age - deathDateOf(draft.character).age > mostYearsOver;
    if (cause === 'magic' && isOvercome) dieOfAge(draft, { overcome: true });
    warnIfOverdue(draft);
  },
  onNewLifespan: switchFateToNewLifespan,
  onBecomingMortal: (draft, lifespan) => {
    if (lifespan !== draft.race.name) switchFateToNewLifespan(draft, lifespan);
    else if (!resealIfOutdated(draft)) warnIfOverdue(draft);
  },
  onRaising: (draft) => {
    if (!resealIfOutdated(draft)) warnIfOverdue(draft);
  },
  onResuming: warnIfOverdue,
  onLeavingBody: openSealIfUnrevealed,
  nextEvent: fatedDay,
  settle: (draft, stopPolicy) => {
    const { hidden, kind } = draft.character;
    dieOfAge(draft);
    // Revealing a visible PC's or henchman's fate needs a GM's agreement, which a running clock cannot ask for.
    if (stopPolicy !== 'running' || hidden || kind === 'npc') openSeal(draft);
    return stopPolicy === 'stopping' && stopsClock(draft.character) ? 'death' : undefined;
  },
  publicPart: (character) => {
    const { kind, fate, revealed } = sealedFateOf(character);
    return { kind, seal: sealOf(fate.opening), revealed };
  },
  odds: (world, sheet) => deathAgeOdds(world.ruleset, raceOf(world, sheet), ageOf(world, sheet).age),
};

/** Makes a character die of old age today, at a GM's request. They must have reached their death age. */
export function dieOverdueToday(draft: Draft): void {
  const { character } = draft;
  ensureAlive(character);
  if (draft.age < deathDateOf(character).age)
    refuse(`${character.name} has not reached their death age. To change it, use /fate set.`);
  dieOfAge(draft, { overcome: true });
  openSealIfUnrevealed(draft);
}

export type FatePart = 'age' | 'day';

/** Overrides a fate with an age or a day that a GM chose, or with dice results that they typed in. The seal is kept. */
export function setFate(campaign: Campaign, character: Character, given: EnteredFate, dice?: string): Change {
  if (dice !== undefined && given.age !== undefined) refuse('Give an age or dice, not both: the dice decide the age.');
  const builder = new ChangeBuilder(campaign, dice);
  overrideFate(builder.draft(character), given, dice !== undefined);
  return builder.finish({ type: 'setFate', name: character.name }, true);
}

export function overrideFate(draft: Draft, given: EnteredFate, rolled: boolean): void {
  const { campaign, character } = draft;
  const sealed = sealedFateOf(character);
  const { age, day } = deathDateOf(character);
  const set = !rolled
    ? { age: given.age ?? age, day: given.day ?? day, working: [] }
    : rollDeathDate(campaign, draft.race, draft.nextRoller('set'), given);
  draft.update({ mortality: { ...sealed, fate: { ...sealed.fate, set } } });
  draft.record({ type: 'refated', ...deathFieldsOf(set) });
  warnIfOverdue(draft);
}

export function revealedFateEvent(character: Character, part?: FatePart): Extract<EventDetails, { type: 'foretold' }> {
  const { age, day } = deathDateOf(character);
  return { type: 'foretold', age: part === 'day' ? undefined : age, on: part === 'age' ? undefined : day };
}

export function revealFate(campaign: Campaign, character: Character, part?: FatePart): Change {
  if (!part) return changeCharacters(campaign, [character], 'reveal', openSeal);
  const action = part === 'age' ? 'tellAge' : 'tellDay';
  return changeCharacters(campaign, [character], action, (draft) => draft.record(revealedFateEvent(character, part)));
}

export function barDayFromDeaths(campaign: Campaign, day: DayOfYear, restore: boolean): Change {
  deathAgeRules(campaign.ruleset);
  if (isDayBarredFromDeaths(campaign, day) !== restore) {
    refuseField('day', `${formatDayOfYear(campaign.calendar, day)} is ${restore ? 'not' : 'already'} struck.`);
  }
  const struck = restore ? campaign.struck.filter((other) => !isSameDayOfYear(other, day)) : [...campaign.struck, day];
  return settingsChange({ ...campaign, struck }, { type: restore ? 'restore' : 'strike', day }, true);
}
