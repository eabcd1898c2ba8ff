import type { z } from 'zod';
import type { Character } from '../../campaign/character.js';
import type { Action, PlainAction } from '../../campaign/events.js';
import { mapMortality } from '../../campaign/mortality/outdate.js';
import type { Fate, FateChecks, SealedFate, StoredFate } from '../../campaign/mortality/state.js';
import { mapValues } from '../../common/index.js';
import type { RollStep } from '../../rules/roll-steps.js';
import { upgradeHouseRules } from '../../rules/upgrade-house-rules.js';
import { byWayOfDying } from '../../rules/way-of-dying.js';
import type { ReplacedValues } from '../documents.js';
import type { formatV3 } from '../schemas/version-3.js';
import type { StoredSettings } from '../settings.js';

// What each document of format version 3 becomes in version 4.

function settingsFromV3<Settings extends Partial<Pick<StoredSettings, 'rules'>>>(settings: Settings): Settings {
  const { id, houseRules } = settings.rules ?? {};
  const written = houseRules ?? (id === 'pathfinder' ? { version: 1, extends: id } : undefined);
  if (!id || !written) return settings;
  return { ...settings, rules: { id, houseRules: upgradeHouseRules(id, written, true).file } };
}

/** Format 1 stored an entered age or day as a step with no dice. This gives such steps their own types. */
function fateFromV3(fate: Fate): Fate {
  const { age, day, working } = fate.rolled;
  const steps = working.map((step, index): RollStep => {
    if (step.type !== 'legacy' || step.dice) return step;
    if (index === working.length - 1) return { type: 'enteredDay', day };
    return working.length === 2 ? { type: 'enteredAge', age } : step;
  });
  return { ...fate, rolled: { ...fate.rolled, working: steps } };
}

function keptFateFromV3<Kept extends StoredFate>(kept: Kept): Kept {
  return { ...kept, fate: fateFromV3(kept.fate), revealed: kept.revealed && fateFromV3(kept.revealed) };
}

const LINES_OF_CHECKS = 25;

function mortalityFromV3(mortality: SealedFate | FateChecks, rolls: Character['rolls']): SealedFate | FateChecks {
  return byWayOfDying<SealedFate | FateChecks, SealedFate | FateChecks>(
    { mortality },
    {
      deathAge: (sealed) => ({ ...keptFateFromV3(sealed), shelved: sealed.shelved.map(keptFateFromV3) }),
      // Checks are in play once one has been rolled or a GM has set the line. We know that a GM set it if the line's
      // number differs from the number of lines that have been rolled.
      fateChecks: (checks) =>
        rolls.check || checks.line !== Math.min(rolls.line ?? 1, LINES_OF_CHECKS)
          ? { ...checks, isInPlay: true }
          : checks,
    },
  );
}

function characterFromV3(character: Character): Character {
  return {
    ...character,
    mortality: mapMortality(character.mortality, (each) => mortalityFromV3(each, character.rolls)),
  };
}

function replacedFromV3(replaced: ReplacedValues): ReplacedValues {
  const characters = mapValues(replaced.characters, (old) => old && characterFromV3(old));
  const takenBack = replaced.takenBack && { ...replaced.takenBack, redone: {} };
  return { ...replaced, settings: settingsFromV3(replaced.settings), characters, takenBack };
}

/** Format 1 stored each action only as a description, so the kind of a `legacy` action is worked out from its text. */
function actionFromV3(action: Action): Action {
  if (action.type === 'check') return { type: 'check', name: action.name };
  if (action.type === 'takeBack') return { ...action, of: action.of && (actionFromV3(action.of) as PlainAction) };
  if (action.type !== 'legacy') return action;
  if (action.text === 'appointing a GM') return { type: 'appointGm' };
  if (action.text === 'removing a GM') return { type: 'removeGm' };
  return action.text.startsWith('the advance from ') ? { ...action, isAdvance: true } : action;
}

const LANDMARKS_V1 = ['added', 'died', 'raised', 'sealed', 'revealed', 'fate'];

/** Format 1 stored each event as a sentence with a `kind`. */
function eventFromV3(event: z.output<ReturnType<typeof formatV3>['event']>): object {
  if (event.type === 'undone') return { ...event, action: actionFromV3(event.action) };
  if (event.type !== 'legacy' && event.type !== 'legacySecret') return event;
  const { kind, ...sentence } = event;
  const ordinary = kind === 'line' || kind === 'check' ? 'routine' : 'normal';
  return {
    ...sentence,
    tellsFate: kind === 'revealed' || /^dies of old age[^;]*$/.test(event.text),
    isCheck: kind === 'check',
    priority: LANDMARKS_V1.includes(kind) ? 'landmark' : ordinary,
  };
}

export const FROM_VERSION_3 = {
  character: characterFromV3,
  settings: settingsFromV3,
  replaced: replacedFromV3,
  action: actionFromV3,
  event: eventFromV3,
};
