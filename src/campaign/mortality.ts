import { formatDate } from '../calendar/format.js';
import { formatNumber } from '../format.js';
import { refuse } from '../refusal.js';
import { categoryAt } from '../rules/categories.js';
import { fateCheckRules } from '../rules/fate-checks.js';
import type { Campaign, Change } from './campaign.js';
import { birthdayAt, type Character, type Death, isDue } from './character.js';
import { dropCheckIfYoung, needsLine, scheduleAfterRaising, scheduleFrom } from './checks.js';
import { warnIfOverAge } from './fate.js';
import { settleAge } from './growth.js';
import { ageNow, beginScene, type Draft, draftOf, endScene, raceOf, record, type Scene } from './scene.js';

/** A death that is not of old age. It opens no seal and skips no line. */
export function recordDeath(campaign: Campaign, character: Character, cause: string = ''): Change {
  if (character.death) refuse(`${character.name} is already dead.`);
  const scene = beginScene(campaign);
  const draft = draftOf(scene, character);
  const { age } = ageNow(scene, draft);
  draft.death = { day: scene.today, age, cause, ofAge: false };
  record(scene, draft, { kind: 'died', text: `dies at ${formatNumber(age)}${cause ? ` (${cause})` : ''}` });
  return endScene(scene, `the death of ${draft.name}`, draft.hidden);
}

function resumeChecks(scene: Scene, draft: Draft, death: Death): void {
  const { calendar, ruleset } = scene.campaign;
  dropCheckIfYoung(scene, draft);
  if (needsLine(scene, draft)) {
    if (death.ofAge) scheduleAfterRaising(scene, draft, death.day);
    else scheduleFrom(scene, draft, birthdayAt(calendar, draft, fateCheckRules(ruleset).firstAge));
  }
  if (draft.checks && isDue(draft, scene.today)) {
    draft.checks = { ...draft.checks, due: scene.today };
    const text = `has the check of line ${draft.checks.line} due today, ${formatDate(calendar, scene.today)}`;
    record(scene, draft, { kind: 'line', text });
  }
}

/** The years pass for the dead too, so a raising applies the steps that were missed. */
export function raiseCharacter(campaign: Campaign, character: Character, dice?: string): Change {
  const death = character.death ?? refuse(`${character.name} is alive.`);
  const scene = beginScene(campaign, dice);
  const draft = draftOf(scene, character);
  draft.death = null;
  record(scene, draft, { kind: 'raised', text: `is raised, aged ${formatNumber(ageNow(scene, draft).age)}` });
  settleAge(scene, draft, categoryAt(campaign.ruleset, raceOf(campaign, draft), death.age));
  resumeChecks(scene, draft, death);
  warnIfOverAge(scene, draft);
  return endScene(scene, `raising ${draft.name}`, draft.hidden);
}
