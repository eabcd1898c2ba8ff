import { quoted } from '../input/normalise.js';
import { LIMITS } from '../limits.js';
import { refuseField } from '../refusal.js';
import type { Ruleset } from '../rules/ruleset.js';
import { requireWorker } from '../workload.js';
import { type Campaign, raceOf } from './campaign.js';
import { labelOf } from './cast.js';
import { type Change, ChangeBuilder } from './change.js';
import { settleWayOfDying } from './mortality/change-way.js';
import { settleAge } from './settle-age.js';

/**
 * Applies new rules. Sealed fates, pending checks and past changes to scores all stand. A character whom the rules put
 * in another category moves there now, and one who is now old enough for checks rolls the first from today.
 */
export function changeRules(campaign: Campaign, ruleset: Ruleset): Change {
  const stranded = campaign.characters.find(({ race, livesAs }) => !ruleset.raceNames.find(livesAs ?? race));
  if (stranded) {
    refuseField(
      'races',
      `${quoted(stranded.livesAs ?? stranded.race)} cannot be removed, because ${labelOf(stranded)} is one. ` +
        "Keep it in the file, or change that character's race first.",
    );
  }
  if (campaign.characters.length > LIMITS.lightEvents) requireWorker();
  const builder = new ChangeBuilder({ ...campaign, ruleset });
  for (const character of campaign.characters) {
    const draft = builder.draft(character);
    const raceBefore = raceOf(campaign, character);
    settleWayOfDying(draft, raceBefore.name);
    settleAge(draft, { cause: 'rules', from: draft.age }, raceBefore);
  }
  return builder.finish({ type: 'rules' }, false);
}
