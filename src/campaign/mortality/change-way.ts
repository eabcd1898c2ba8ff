import { replaceScores } from '../../rules/aged-scores.js';
import { rollConstitution } from '../../rules/fate-checks.js';
import { diesOfAge, hasFateChecks } from '../../rules/way-of-dying.js';
import type { Draft } from '../change.js';
import { keyedRoller } from '../keyed-dice.js';
import { ageOn } from '../lifetime.js';
import { wayOfDying, wayOfDyingFor } from './index.js';

/** Gives a character a fate or checks as if they joined today, with a Constitution if checks need one. */
export function beginWayOfDying(draft: Draft): void {
  const { campaign, character, race } = draft;
  const { ruleset, calendar } = campaign;
  if (hasFateChecks(ruleset) && diesOfAge(ruleset, race) && character.scores.con === undefined) {
    const step = rollConstitution(keyedRoller(campaign, character.id, 'con'));
    const after = { con: step.con };
    draft.update(replaceScores(ruleset, race, character, after, ageOn(calendar, character, draft.lastAgeingDay)));
    draft.record({ type: 'rescored', before: {}, after, working: [step] });
  }
  const way = wayOfDyingFor(ruleset, race);
  draft.update({ mortality: way.initialState(campaign, draft.character, {}) });
  way.onJoin(draft);
}

/**
 * Switches a character to the way of dying that their race and the rules now call for. A fate or checks that no longer
 * apply are kept as `asleep`, so that turning old age off and on is not a reroll. `lifespanBefore` is the lifespan that
 * they had until now.
 */
export function settleWayOfDying(draft: Draft, lifespanBefore: string): void {
  const { campaign, character, race } = draft;
  const { mortality } = character;
  const isMortal = diesOfAge(campaign.ruleset, race);
  if (mortality.kind !== 'never') {
    if (!isMortal) draft.update({ mortality: { kind: 'never', asleep: { mortality, lifespan: lifespanBefore } } });
    return;
  }
  if (!isMortal) return;
  if (!mortality.asleep) {
    beginWayOfDying(draft);
    return;
  }
  draft.update({ mortality: mortality.asleep.mortality });
  wayOfDying(draft.character).onBecomingMortal(draft, mortality.asleep.lifespan);
}
