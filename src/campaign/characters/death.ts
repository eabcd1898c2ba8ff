import type { PartialDate } from '../../calendar/partial-dates.js';
import { refuse } from '../../common/index.js';
import { scoresAlreadyAged, scoresAtAge } from '../../rules/aged-scores.js';
import { categoryKeyAt } from '../../rules/categories.js';
import { validateEnteredAge } from '../../rules/fate-checks.js';
import type { NamedRace } from '../../rules/ruleset.js';
import { rollSurvival, type SurvivalRoll } from '../../rules/survival.js';
import type { Draft } from '../change.js';
import { ensureAlive, lastAgeingInterruptionOf } from '../character.js';
import { keyedRoller } from '../keyed-dice.js';
import { birthDayOf, lifetimeInNewBody } from '../lifetime.js';
import { beginWayOfDying, wayOfDying } from '../mortality/index.js';
import { raceFields } from './add.js';
import { updateScoresForAge } from './age-change.js';
import { rollDayOfDeath } from './roll-dates.js';

/**
 * Records a death that is not from old age. It leaves the character's fate or checks as they are, in case they are
 * raised. If the death was on an earlier day, the scores go back to what they were then.
 */
export function die(draft: Draft, cause: string, when?: PartialDate): void {
  const { campaign, character, race, today } = draft;
  const { calendar, ruleset } = campaign;
  const earliest = Math.max(birthDayOf(calendar, character), lastAgeingInterruptionOf(character));
  const [day, working] = when
    ? rollDayOfDeath(calendar, keyedRoller(campaign, character.id, 'died'), when, earliest, today)
    : [today, []];
  const then = draft.ageOn(day);
  const age = Math.max(0, then.age);
  draft.update({ death: { day, age, cause, ofAge: false, hidden: character.hidden } });
  if (day < today) draft.update(scoresAtAge(ruleset, race, character, then));
  draft.record({ type: 'died', age, cause, ...(day < today && { on: day, working }) });
}

export function recordDeath(draft: Draft, cause: string, when?: PartialDate): void {
  ensureAlive(draft.character);
  die(draft, cause, when);
}

/** Rolls to survive magical ageing (`shock`) or being raised. With no Constitution, it returns undefined. */
export function rollToSurvive(draft: Draft, roll: SurvivalRoll, con: number | undefined): boolean | undefined {
  const check = con === undefined ? undefined : rollSurvival(draft.nextRoller(roll), draft.campaign.ruleset, roll, con);
  draft.record({ type: 'survival', roll, survived: check?.survived, working: check ? [check.step] : [] });
  return check?.survived;
}

/** Raises a character. Years pass for the dead too, so this applies any changes from age that they missed. */
export function raiseFromDead(draft: Draft, force: boolean): void {
  const { campaign, character } = draft;
  const { name, scores } = character;
  const death = character.death ?? refuse(`${name} is alive.`);
  if (death.final && !force)
    refuse(`${name} has failed a raising, and that is final. Add force:true to raise them anyway.`);
  const survived = campaign.ruleset.raising && !death.final ? rollToSurvive(draft, 'raising', scores.con) : undefined;
  if (survived === false && !force) {
    draft.update({ death: { ...death, final: true } });
    return;
  }
  draft.endInterlude({ type: 'dead', from: death.day, cause: death.cause, hidden: death.hidden });
  draft.update({ death: null });
  draft.record({ type: 'raised', age: draft.age });
  if (survived && scores.con && scores.con > 1) {
    draft.update({ scores: { ...scores, con: scores.con - 1 } });
    draft.record({ type: 'rescored', before: { con: scores.con }, after: { con: scores.con - 1 } });
  }
  updateScoresForAge(draft, categoryKeyAt(draft.race, death.age));
  wayOfDying(character).onRaising(draft, death);
}

/** Gives a dead character a new body, with a new fate or new checks. The scores are left for the GM to edit. */
export function reincarnateAs(draft: Draft, race: NamedRace, given?: number): void {
  const { campaign, character } = draft;
  const { calendar, ruleset } = campaign;
  const { name, scores, rolls, pausedOn, pauseReason, pauseHidden } = character;
  const death = character.death ?? refuse(`${name} is alive. Record the death first, with /character died.`);
  const lifespan = race.livesAs;
  const age = given ?? (lifespan.mature ?? lifespan[categoryKeyAt(lifespan, 0)])?.from ?? 0;
  validateEnteredAge(ruleset, lifespan, age);
  wayOfDying(character).onLeavingBody?.(draft);
  if (pausedOn !== null)
    draft.endInterlude({ type: 'paused', from: pausedOn, cause: pauseReason, hidden: pauseHidden });
  const body = { race: character.race, lifespan: draft.race.name };
  draft.endInterlude({ type: 'reborn', from: death.day, cause: death.cause, body, hidden: death.hidden });
  draft.update({
    ...raceFields(race),
    ...lifetimeInNewBody(calendar, character, draft.today, age),
    ...scoresAlreadyAged(ruleset, lifespan, scores, { age, lived: age }),
    death: null,
    pauseReason: '',
    pauseHidden: false,
    potions: { drunk: 0, yearsOff: 0 },
    rolls: { ...rolls, life: (rolls.life ?? 0) + 1, ...(rolls.line && { linesOfEarlierLives: rolls.line }) },
  });
  draft.record({ type: 'reincarnated', race: race.name, age });
  beginWayOfDying(draft);
}
