import { isDeepStrictEqual } from 'node:util';
import { LIMITS, refuseField, requireWorker } from '../../common/index.js';
import type { Formula } from '../../dice/formula.js';
import { quoted } from '../../input/normalise.js';
import { deathAgeRules, deathRows } from '../../rules/death-age.js';
import type { Ruleset } from '../../rules/ruleset.js';
import { hasSealedFate } from '../../rules/way-of-dying.js';
import { type Campaign, raceOf } from '../campaign.js';
import { labelOf } from '../cast.js';
import { type Change, ChangeBuilder, type Draft } from '../change.js';
import { updateWayOfDying } from '../mortality/index.js';
import { markFatesOutdated } from '../mortality/outdate.js';
import { applyAgeChange } from './age-change.js';
import { changeRace } from './edit.js';

/** The dice that give a lifespan's death age, if it has any under these rules. */
function deathDiceOf(ruleset: Ruleset, lifespan: string): Formula[] | undefined {
  const race = ruleset.raceNames.find(lifespan)?.livesAs;
  if (!race || race.ageless || !hasSealedFate(ruleset)) return undefined;
  return deathRows(deathAgeRules(ruleset), race).map(({ formula }) => formula);
}

/** Gives a character their own race's lifespan, if they had borrowed another's and the new rules have theirs. */
function stopBorrowingLifespan(draft: Draft, old: Ruleset): void {
  const { character, campaign } = draft;
  const own = old.raceNames.find(character.race) ? undefined : campaign.ruleset.raceNames.find(character.race);
  if (own) changeRace(draft, own);
}

/**
 * Applies new rules to a character. Pending checks and past changes to scores are kept, and so is a sealed fate unless
 * the rules roll it with other dice. A character whom the rules put in another age category moves there now. If they
 * are now old enough for fate checks, the wait until their first check is counted from today.
 */
export function applyRules(draft: Draft, old: Ruleset): void {
  const { character, campaign } = draft;
  const haveOtherDice = (before: string, after: string): boolean => {
    const dice = deathDiceOf(campaign.ruleset, after);
    return dice !== undefined && !isDeepStrictEqual(dice, deathDiceOf(old, before));
  };
  const raceBefore = raceOf({ ruleset: old }, character);
  stopBorrowingLifespan(draft, old);
  const hasNewRace = draft.character.livesAs !== character.livesAs;
  markFatesOutdated(draft, raceBefore.name, (lifespan) => {
    if (lifespan !== raceBefore.name) return haveOtherDice(lifespan, lifespan);
    return haveOtherDice(lifespan, draft.race.name) || (hasNewRace && !draft.race.ageless);
  });
  updateWayOfDying(draft, raceBefore.name);
  applyAgeChange(draft, { cause: 'rules', from: draft.age }, raceBefore);
}

export function changeRules(campaign: Campaign, ruleset: Ruleset): Change {
  const withoutRace = campaign.characters.find(({ race, livesAs }) => !ruleset.raceNames.find(livesAs ?? race));
  if (withoutRace) {
    refuseField(
      'races',
      `${quoted(withoutRace.livesAs ?? withoutRace.race)} cannot be removed, because ${labelOf(withoutRace)} is one. ` +
        "Keep it in the file, or change that character's race first.",
    );
  }
  if (campaign.characters.length > LIMITS.lightEvents) requireWorker();
  const builder = new ChangeBuilder({ ...campaign, ruleset });
  for (const character of campaign.characters) applyRules(builder.draft(character), campaign.ruleset);
  return builder.finish({ type: 'rules' }, false);
}
