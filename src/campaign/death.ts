import { refuse } from '../refusal.js';
import { categoryKeyAt } from '../rules/categories.js';
import { catchUpScores } from './ageing.js';
import type { Campaign } from './campaign.js';
import { type Change, changeOne, type Draft } from './change.js';
import type { Character } from './character.js';
import { wayOf } from './mortality/index.js';

/** A death that is not of old age. It opens no seal and skips no line. */
export function recordDeath(campaign: Campaign, character: Character, cause: string = ''): Change {
  if (character.death) refuse(`${character.name} is already dead.`);
  return changeOne(campaign, character, 'death', (draft) => {
    const { age, today } = draft;
    draft.update({ death: { day: today, age, cause, ofAge: false } });
    draft.record({ type: 'died', age, cause });
  });
}

/** The years pass for the dead too, so a raising applies the steps that were missed. */
export function raiseCharacter(campaign: Campaign, character: Character, dice?: string): Change {
  const death = character.death ?? refuse(`${character.name} is alive.`);
  const raise = (draft: Draft): void => {
    draft.update({ death: null });
    draft.record({ type: 'raised', age: draft.age });
    catchUpScores(draft, categoryKeyAt(draft.race, death.age));
    wayOf(character).onRaising(draft, death);
  };
  return changeOne(campaign, character, 'raise', raise, dice);
}
