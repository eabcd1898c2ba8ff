import { lastAnniversaryYear } from '../calendar/arithmetic.js';
import type { DayOfYear } from '../calendar/calendar.js';
import { formatDayOfYear } from '../calendar/format.js';
import type { TypedDate } from '../calendar/parse-date.js';
import type { Step } from '../dice/roller.js';
import { formatNumber } from '../format.js';
import { refuse } from '../refusal.js';
import { alreadyAdjusted, scoresAt } from '../rules/ageing.js';
import { adjustmentsAt } from '../rules/categories.js';
import { deathAgeRules, rollDayOfYear } from '../rules/death-age.js';
import { validateEnteredAge } from '../rules/fate-checks.js';
import type { NamedRace } from '../rules/ruleset.js';
import { describeDifferences, formatChanges, type Scores } from '../rules/scores.js';
import { rollStartingAge } from '../rules/starting-age.js';
import type { Campaign, Change } from './campaign.js';
import type { UserId } from './character.js';
import { needsLine, scheduleOnEntry } from './checks.js';
import { type GivenDoom, sealFate, warnIfOverAge } from './fate.js';
import { categoryNow } from './growth.js';
import { checkRoomFor, newCharacterId } from './roster.js';
import { beginScene, type Draft, draftOf, endScene, keyedRoller, record, type Scene } from './scene.js';

export interface NewCharacter {
  readonly name: string;
  readonly player: UserId | null;
  readonly hidden: boolean;
  readonly race: NamedRace;
  readonly classes: readonly string[];
  readonly age?: number;
  readonly birthday?: TypedDate;
  readonly scores: Scores;
  /** The scores already include the age changes. Left out, it is true when the age is known. */
  readonly adjusted?: boolean;
  readonly doom: GivenDoom;
  readonly dice?: string;
}

/** The age that was given, outright or by a birthday with its year. */
export function givenAge({ calendar, today }: Campaign, age?: number, birthday?: TypedDate): number | undefined {
  if (birthday?.year === undefined) return age;
  const lived = lastAnniversaryYear(calendar, birthday, today) - birthday.year;
  if (lived < 0) refuse('That birthday is after today. Check its year.');
  if (age !== undefined && age !== lived) {
    refuse(
      `That birthday makes the age ${formatNumber(lived)}, not ${formatNumber(age)}. Leave out its year, or the age.`,
    );
  }
  return lived;
}

export function setAge(scene: Scene, draft: Draft, age: number, { month, day }: DayOfYear): void {
  draft.birthday = { month, day };
  draft.magicYears = Math.min(draft.magicYears, age);
  draft.birthYear =
    lastAnniversaryYear(scene.campaign.calendar, draft.birthday, scene.today) - (age - draft.magicYears);
}

function takeScores(
  scene: Scene,
  draft: Draft,
  { race, scores }: NewCharacter,
  age: number,
  adjusted: boolean,
): string {
  const { ruleset } = scene.campaign;
  const years = { age, lived: age };
  Object.assign(
    draft,
    adjusted
      ? alreadyAdjusted(ruleset, race.livesAs, scores, years)
      : scoresAt(ruleset, race.livesAs, { scores, steps: {} }, years),
  );
  const byTheBook = formatChanges(adjustmentsAt(ruleset, race.livesAs, age)) || 'none';
  if (Object.keys(draft.scores).length === 0) return `has no scores on record; the age changes so far are ${byTheBook}`;
  if (adjusted) return 'keeps the scores as given, taken as already adjusted for age';
  return `has the age changes applied to the scores given: ${describeDifferences(scores, draft.scores).join(', ') || 'none moved'}`;
}

function blank(id: string, { name, player, hidden, race, classes }: NewCharacter, hasChecks: boolean): Draft {
  return {
    id,
    name,
    player,
    hidden,
    race: race.name,
    classes,
    birthYear: 0,
    birthday: { month: 0, day: 1 },
    magicYears: 0,
    scores: {},
    steps: {},
    potions: { drunk: 0, yearsOff: 0 },
    death: null,
    seal: null,
    revealed: null,
    fate: null,
    rolls: {},
    checks: hasChecks ? { line: 1, due: null } : null,
  };
}

export function addCharacter(campaign: Campaign, given: NewCharacter): Change & { readonly id: string } {
  const { calendar, ruleset } = campaign;
  const id = newCharacterId(campaign, given.name, given.hidden);
  checkRoomFor(campaign, { id, name: given.name, hidden: given.hidden });
  if (given.doom.age !== undefined || given.doom.day) deathAgeRules(ruleset);
  if (ruleset.fateChecks && given.scores.con === undefined) {
    refuse('Fate checks need a Constitution. Add con: with the score.');
  }
  const scene = beginScene(campaign, given.dice);
  const draft = draftOf(scene, blank(id, given, ruleset.fateChecks !== undefined));
  const knownAge = givenAge(campaign, given.age, given.birthday);
  const { age, working } =
    knownAge === undefined
      ? rollStartingAge(scene.entered.before(keyedRoller(scene, draft, 'age')), ruleset, given.race, given.classes)
      : { age: knownAge, working: [] };
  validateEnteredAge(ruleset, age);
  const birth: { day: DayOfYear; step?: Step } = given.birthday
    ? { day: given.birthday }
    : rollDayOfYear(scene.entered.before(keyedRoller(scene, draft, 'birthday')), calendar, 'birthday');
  setAge(scene, draft, age, birth.day);
  record(scene, draft, {
    kind: 'added',
    text: `joins at ${formatNumber(age)}, ${categoryNow(scene, draft)}, with a birthday on ${formatDayOfYear(calendar, birth.day)}`,
    working: birth.step ? [...working, birth.step] : working,
  });
  record(scene, draft, {
    kind: 'aged',
    text: takeScores(scene, draft, given, age, given.adjusted ?? knownAge !== undefined),
  });

  if (ruleset.deathAge) sealFate(scene, draft, given.doom);
  warnIfOverAge(scene, draft);
  if (needsLine(scene, draft)) scheduleOnEntry(scene, draft);
  return { ...endScene(scene, `adding ${draft.name}`, draft.hidden), id };
}
