import type { TypedDate } from '../calendar/parse-date.js';
import type { Roller } from '../dice/roller.js';
import { alreadyAdjusted, scoresAt } from '../rules/ageing.js';
import { adjustmentsAt, categoryKeyAt } from '../rules/categories.js';
import { rollDayOfYear } from '../rules/death-age.js';
import { validateEnteredAge } from '../rules/fate-checks.js';
import type { NamedRace } from '../rules/ruleset.js';
import { rollStartingAge } from '../rules/starting-age.js';
import type { Step } from '../rules/step.js';
import { ageOf, type Lifetime, lifetimeAged, lifetimeFrom } from './age.js';
import type { Campaign } from './campaign.js';
import { type Change, ChangeBuilder } from './change.js';
import type { Character } from './character.js';
import { keyedRoller } from './keyed-dice.js';
import { wayOf } from './mortality/index.js';
import type { GivenFate } from './mortality/way.js';
import { ensureRoomFor, newCharacterId } from './names.js';

export interface NewCharacter extends Pick<Character, 'name' | 'player' | 'hidden' | 'classes' | 'scores'> {
  readonly race: NamedRace;
  readonly age?: number;
  readonly birthday?: TypedDate;
  /** The scores already include the age changes. Left out, it is true when the age is known. */
  readonly adjusted?: boolean;
  readonly fate: GivenFate;
}

/** Takes what is known of the age and the birthday, and rolls the rest. */
function rollLifetime({ campaign, entered }: ChangeBuilder, id: string, given: NewCharacter): [Lifetime, Step[]] {
  const { calendar, ruleset, today } = campaign;
  const { race, classes, birthday } = given;
  if (birthday?.year !== undefined) {
    return [lifetimeFrom(calendar, today, { ...birthday, year: birthday.year }, 0, given.age), []];
  }
  const roller = (purpose: string): Roller => entered.before(keyedRoller(campaign, id, purpose));
  const { age, working } =
    given.age === undefined ? rollStartingAge(roller('age'), ruleset, race, classes) : { age: given.age, working: [] };
  if (birthday) return [lifetimeAged(calendar, today, age, birthday), [...working]];
  const { day, step } = rollDayOfYear(roller('birthday'), calendar, 'birthday');
  return [lifetimeAged(calendar, today, age, day), [...working, step]];
}

export function addCharacter(campaign: Campaign, given: NewCharacter, dice?: string): Change {
  const { ruleset } = campaign;
  const { name, player, hidden, classes, scores } = given;
  const race = given.race.livesAs;
  const id = newCharacterId(campaign, name, hidden);
  ensureRoomFor(campaign, { id, name, hidden });
  const builder = new ChangeBuilder(campaign, dice);
  const [lifetime, working] = rollLifetime(builder, id, given);
  const years = ageOf(campaign, lifetime);
  const { age } = years;
  validateEnteredAge(ruleset, age);
  const adjusted = given.adjusted ?? (given.age ?? given.birthday?.year) !== undefined;
  const aged = adjusted
    ? alreadyAdjusted(ruleset, race, scores, years)
    : scoresAt(ruleset, race, { scores, steps: {} }, years);

  const fresh = { potions: { drunk: 0, yearsOff: 0 }, death: null, rolls: {} };
  const character = { id, name, player, hidden, race: given.race.name, classes, ...lifetime, ...aged, ...fresh };
  const way = wayOf(ruleset);
  const draft = builder.draft({ ...character, mortality: way.begin(campaign, character, given.fate) });
  draft.record({ type: 'joined', age, category: categoryKeyAt(race, age), birthday: lifetime.birthday, working });
  draft.record({
    type: 'scored',
    given: scores,
    after: adjusted ? undefined : aged.scores,
    byTheBook: adjustmentsAt(ruleset, race, age),
  });
  way.onEntry(draft);
  return builder.finish({ type: 'add', name }, hidden);
}
