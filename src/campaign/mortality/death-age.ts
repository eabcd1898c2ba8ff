import type { Day, DayOfYear } from '../../calendar/calendar.js';
import { LIMITS } from '../../limits.js';
import { deathAgeRules } from '../../rules/death-age.js';
import { deathAgeOdds } from '../../rules/odds/death-age-odds.js';
import type { Step } from '../../rules/working.js';
import { type Campaign, raceOf } from '../campaign.js';
import type { Draft } from '../change.js';
import { type Character, stopsClock } from '../character.js';
import { keyedHex, keyedRoller } from '../keyed-dice.js';
import { ageOf } from '../lifetime.js';
import {
  type DeathDate,
  deathDateOf,
  type Fate,
  fatedDay,
  isFateUnrevealed,
  rollDeathDate,
  sealedFateOf,
} from './fate.js';
import { sealOf, statementOf } from './seal.js';
import { dieOfAge, type EnteredFate, type WayOfDying } from './way.js';

/** A death, as an event tells it. `on` is the day of the year. */
interface ToldDeath {
  readonly age: number;
  readonly on: DayOfYear;
  readonly working: readonly Step[];
}

export type DeathAgeFact =
  | { type: 'sealed'; seal: string; replaces?: string }
  | ({ type: 'opened'; opening: string; altered?: boolean } & ToldDeath)
  /** Comes before `opened` where the GM had set another death. */
  | ({ type: 'altered' } & ToldDeath)
  | { type: 'foretold'; age?: number; on?: DayOfYear };

export type SecretDeathAgeFact = Readonly<
  | ({ type: 'fated' | 'refated' } & ToldDeath)
  /** Has reached the death age, or is `years` past it. `until` is missing while the day is struck. */
  | { type: 'overdue'; years: number; until?: Day }
>;

export function deathAsTold({ age, day, working }: DeathDate): ToldDeath {
  return { age, on: day, working };
}

function rollFate(campaign: Campaign, character: Omit<Character, 'mortality'>, given: EnteredFate): Fate {
  const { calendar, ruleset } = campaign;
  const race = raceOf(campaign, character);
  const reached = character.death?.age ?? ageOf(campaign, character).age;
  // A reincarnated character's new life has dice of its own.
  const owner = character.rolls.life ? `${character.id}/life ${character.rolls.life}` : character.id;
  const rolled = rollDeathDate(campaign, race, keyedRoller(campaign, owner, `fate/${race.name}`), given, reached);
  // A hidden character's race may be the secret, and their opening may be shown long after they have another.
  const raceName = character.hidden ? race.name : character.race;
  const statement = statementOf(calendar, ruleset.id + (ruleset.houseRules ? '+house' : ''), raceName, rolled);
  return { opening: `${statement}/salt=${keyedHex(campaign, `${owner}/salt/${statement}`)}`, rolled, set: null };
}

function announceSeal(draft: Draft, replaces?: string): void {
  draft.record({ type: 'sealed', seal: sealOf(sealedFateOf(draft.character).fate.opening), replaces });
  draft.record({ type: 'fated', ...deathAsTold(deathDateOf(draft.character)) });
  warnIfOverdue(draft);
}

/** Tells the GMs if a character has reached their death age, and so lives only until their fated day next comes. */
export function warnIfOverdue(draft: Draft): void {
  const { campaign, character } = draft;
  const years = draft.age - deathDateOf(character).age;
  if (years >= 0 && !character.death) draft.record({ type: 'overdue', years, until: fatedDay(campaign, character) });
}

export function openSeal(draft: Draft): void {
  const sealed = sealedFateOf(draft.character);
  const { fate } = sealed;
  // The table sees nothing of a hidden character, so its fate is still secret should it join them later.
  if (!draft.character.hidden) draft.update({ mortality: { ...sealed, revealed: fate } });
  if (fate.set) draft.record({ type: 'altered', ...deathAsTold(fate.set) });
  draft.record({
    type: 'opened',
    opening: fate.opening,
    ...deathAsTold(fate.rolled),
    altered: fate.set ? true : undefined,
  });
}

/** Shelves the fate of the `old` lifespan, and takes up that of the present one. */
function changeFate(draft: Draft, old: string): void {
  const { kind, fate, revealed, shelved } = sealedFateOf(draft.character);
  const kept = shelved.find(({ lifespan }) => lifespan === draft.race.name);
  const others = shelved.filter((each) => each !== kept && each.lifespan !== old);
  draft.update({
    mortality: {
      kind,
      fate: kept?.fate ?? rollFate(draft.campaign, draft.character, {}),
      revealed: kept?.revealed ?? null,
      shelved: [...others, { lifespan: old, fate, revealed }].slice(-LIMITS.shelvedFates),
    },
  });
  announceSeal(draft, sealOf(fate.opening));
}

/** A secret age and day, rolled once and sealed. */
export const BY_DEATH_AGE: WayOfDying = {
  begin: (campaign, character, given) => ({
    kind: 'deathAge',
    fate: rollFate(campaign, character, given),
    revealed: null,
    shelved: [],
  }),
  onEntry: (draft) => announceSeal(draft),
  onAgeChange: (draft, { cause, from }) => {
    if (cause === 'birthday' || draft.age <= from) return;
    const { mostYearsOver } = deathAgeRules(draft.campaign.ruleset);
    const isOvercome = mostYearsOver !== null && draft.age - deathDateOf(draft.character).age > mostYearsOver;
    if (cause === 'magic' && isOvercome) dieOfAge(draft, { overcome: true });
    warnIfOverdue(draft);
  },
  onNewLifespan: changeFate,
  onWaking: (draft, lifespan) => (lifespan === draft.race.name ? warnIfOverdue(draft) : changeFate(draft, lifespan)),
  onRaising: warnIfOverdue,
  onResuming: warnIfOverdue,
  onLeavingBody: (draft) => {
    if (isFateUnrevealed(draft.character)) openSeal(draft);
  },
  nextEvent: fatedDay,
  settle: (draft, pace) => {
    const { hidden, kind } = draft.character;
    dieOfAge(draft);
    // Nobody asked a GM before a running clock got here, so it leaves the seal of a player's character shut.
    if (pace !== 'running' || hidden || kind === 'npc') openSeal(draft);
    return pace === 'stopping' && stopsClock(draft.character) ? 'death' : undefined;
  },
  publicPart: (character) => {
    const { kind, fate, revealed } = sealedFateOf(character);
    return { kind, seal: sealOf(fate.opening), revealed };
  },
  odds: (world, sheet) => deathAgeOdds(world.ruleset, raceOf(world, sheet), ageOf(world, sheet).age),
};
