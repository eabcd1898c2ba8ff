import { quoted } from '../input/normalise.js';
import { refuse } from '../refusal.js';
import type { Ruleset } from '../rules/ruleset.js';
import type { Campaign, Change } from './campaign.js';
import { needsLine, scheduleFrom } from './checks.js';
import { categoryNow, settleAge } from './growth.js';
import { labelOf } from './roster.js';
import { beginScene, draftOf, endScene } from './scene.js';

/**
 * Sealed fates, pending checks and the score steps already taken all stand. One whom the new rules put in another
 * category moves there now, and one whom they make old enough for checks rolls the first from today.
 */
export function changeRules(campaign: Campaign, ruleset: Ruleset): Change {
  const stranded = campaign.characters.find(({ race }) => !ruleset.raceNames.find(race));
  if (stranded) {
    refuse(
      `races: ${quoted(stranded.race)} cannot be removed, because ${labelOf(stranded)} is one. ` +
        "Keep it in the file, or change that character's race first.",
    );
  }
  const before = beginScene(campaign);
  const scene = beginScene({ ...campaign, ruleset });
  for (const character of campaign.characters.filter(({ death }) => !death)) {
    const draft = draftOf(scene, character);
    settleAge(scene, draft, categoryNow(before, character));
    if (needsLine(scene, draft)) scheduleFrom(scene, draft, scene.today);
  }
  return endScene(scene, 'a change of house rules', false);
}
