import type { Day } from '../../calendar/calendar.js';
import { dayRangeOf, type PartialDate } from '../../calendar/partial-dates.js';
import { withRefusalsInField } from '../../common/index.js';
import type { Roller } from '../../dice/roller.js';
import { scoresAlreadyAged, scoresAtAge } from '../../rules/aged-scores.js';
import { categoryKeyAt, isChild } from '../../rules/categories.js';
import { rollConstitution, validateEnteredAge } from '../../rules/fate-checks.js';
import type { RollStep } from '../../rules/roll-steps.js';
import type { NamedRace, Ruleset } from '../../rules/ruleset.js';
import { diesOfAge, hasFateChecks } from '../../rules/way-of-dying.js';
import type { Campaign } from '../campaign.js';
import { ensureNameUnused, newCharacterId } from '../cast.js';
import { type Change, ChangeBuilder, type Draft } from '../change.js';
import type { Character } from '../character.js';
import { keyedRoller } from '../keyed-dice.js';
import { addMagicYears, ageOn, todayOf } from '../lifetime.js';
import { wayOfDyingFor } from '../mortality/index.js';
import type { EnteredFate } from '../mortality/way-of-dying.js';
import { type KnownBirth, rollDayOfDeath, rollLifetime } from './roll-dates.js';

export interface NewCharacter
  extends KnownBirth,
    Pick<Character, 'name' | 'player' | 'hidden' | 'party' | 'scores'>,
    Partial<Pick<Character, 'id' | 'playerLabel' | 'kind' | 'tags' | 'note'>> {
  /** Whether `scores` already include the effects of age. By default, they do if an age or a birth year was given. */
  readonly adjusted?: boolean;
  readonly fate: EnteredFate;
  /** The magical years of a character who comes from another campaign's roster. */
  readonly magicYears?: number;
  readonly potions?: number;
  /** The death of a character who is added already dead. Their `age` is then the age at death. */
  readonly died?: { readonly when: PartialDate; readonly cause: string };
  /** The rolls that chose the dates of birth and death, if the roster import has already made them. */
  readonly rolled?: { readonly birth: readonly RollStep[]; readonly death: readonly RollStep[] };
  /** Whether to roll a missing Constitution that fate checks need, instead of refusing. An NPC's is always rolled. */
  readonly rollsConstitution?: boolean;
}

export function raceFields({ name, livesAs, borrowed }: NamedRace): Pick<Character, 'race' | 'livesAs'> {
  return { race: name, livesAs: borrowed ? livesAs.name : null };
}

function needsConstitutionRolled(ruleset: Ruleset, given: NewCharacter): boolean {
  const isNeeded = hasFateChecks(ruleset) && diesOfAge(ruleset, given.race.livesAs) && given.scores.con === undefined;
  return isNeeded && (given.rollsConstitution === true || given.kind === 'npc');
}

/** Returns today, or for someone who is added already dead, the day of death and any dice that rolled it. */
function lastDayAlive(campaign: Campaign, id: string, given: NewCharacter): [Day, RollStep[]] {
  const { calendar } = campaign;
  const { died, birthday } = given;
  const today = todayOf(campaign, given);
  if (!died) return [today, []];
  const earliest =
    birthday?.year === undefined
      ? Number.NEGATIVE_INFINITY
      : dayRangeOf(calendar, { ...birthday, year: birthday.year }).first;
  return withRefusalsInField('died', () =>
    rollDayOfDeath(calendar, keyedRoller(campaign, id, 'died'), died.when, earliest, today),
  );
}

export function draftNewCharacter(builder: ChangeBuilder, given: NewCharacter): Draft {
  const { campaign } = builder;
  const { ruleset } = campaign;

  const { name, player, hidden, classes, playerLabel = null, kind = 'pc', tags = [], note = '' } = given;
  const race = given.race.livesAs;
  const id = given.id ?? newCharacterId(campaign, name, hidden);
  ensureNameUnused(campaign, { id, name, hidden });
  const rollerFor = (purpose: string): Roller => builder.entered.before(keyedRoller(campaign, id, purpose));

  const [today, deathSteps] = lastDayAlive(campaign, id, given);
  const [born, birthSteps] = rollLifetime(campaign, today, rollerFor, given);
  validateEnteredAge(ruleset, race, ageOn(campaign.calendar, born, today).age);
  const lifetime = addMagicYears(born, given.magicYears ?? 0);
  const years = ageOn(campaign.calendar, lifetime, today);
  const { age } = years;
  validateEnteredAge(ruleset, race, age);

  const conSteps = needsConstitutionRolled(ruleset, given) ? [rollConstitution(rollerFor('con'))] : [];
  const scores = conSteps[0] ? { ...given.scores, con: conSteps[0].con } : given.scores;
  const adjusted = given.adjusted ?? (given.age ?? given.birthday?.year) !== undefined;
  const aged = adjusted
    ? scoresAlreadyAged(ruleset, race, scores, years)
    : scoresAtAge(ruleset, race, { scores, steps: {} }, years);

  const details = { id, name, player, playerLabel, hidden, party: given.party, kind, tags, note, auto: null, classes };
  const death = given.died ? { day: today, age, cause: given.died.cause, ofAge: false, hidden } : null;
  const family = { parents: [], spouses: [], weddings: [], house: null, prospects: null };
  const blank = { ...family, pauseReason: '', pauseHidden: false, interludes: [], rolls: {} };
  const fresh = { ...blank, potions: { drunk: given.potions ?? 0, yearsOff: 0 }, death };
  const character = { ...details, ...raceFields(given.race), ...lifetime, ...aged, ...fresh };
  const way = wayOfDyingFor(ruleset, race);
  const draft = builder.draft({ ...character, mortality: way.initialState(campaign, character, given.fate) });
  const { rolled = { birth: [], death: [] } } = given;
  const working = [...rolled.birth, ...birthSteps, ...conSteps];
  const category = isChild(race, age, classes) ? undefined : categoryKeyAt(race, age);
  draft.record({ type: 'joined', age, category, birthday: lifetime.birthday, working });
  if (Object.keys(scores).length > 0)
    draft.record({ type: 'scored', given: scores, after: adjusted ? undefined : aged.scores });
  way.onJoin(draft);
  if (death)
    draft.record({ type: 'died', age, cause: death.cause, on: today, working: [...rolled.death, ...deathSteps] });
  return draft;
}

export function addCharacter(campaign: Campaign, given: NewCharacter, dice?: string): Change {
  const builder = new ChangeBuilder(campaign, dice);
  draftNewCharacter(builder, given);
  return builder.finish({ type: 'add', name: given.name }, given.hidden);
}
