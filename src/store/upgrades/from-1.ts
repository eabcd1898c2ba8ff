import { mapValues } from '../../common/index.js';
import { sanitiseText } from '../../input/normalise.js';
import { UNNAMED } from '../../input/schema.js';
import type { CharacterV1, EventV1, FateV1, RollStepsV1 } from '../schemas/version-1.js';
import type { ActionV2, CharacterV2, EventV2, ReplacedV2, RollStepsV2 } from '../schemas/version-2.js';

// Converts the documents of format version 1 to version 2.

function rollStepsFromV1(working: RollStepsV1): RollStepsV2 {
  return working.map((step) => ({ type: 'legacy', ...step }));
}

type SealedFateV2 = Extract<CharacterV2['mortality'], { kind: 'deathAge' }>;

function fateFromV1({ opening, rolled, set }: FateV1): SealedFateV2['fate'] {
  return {
    opening,
    rolled: { ...rolled, working: rollStepsFromV1(rolled.working) },
    set: set && { ...set, working: rollStepsFromV1(set.working) },
  };
}

function mortalityFromV1({ fate, revealed, checks }: CharacterV1): CharacterV2['mortality'] {
  if (checks) return { kind: 'fateChecks', ...checks };
  if (!fate) throw new TypeError('The character has no way of dying');
  return { kind: 'deathAge', fate: fateFromV1(fate), revealed: revealed && fateFromV1(revealed), shelved: [] };
}

function characterFromV1(character: CharacterV1): CharacterV2 {
  const { fate: _fate, seal: _seal, revealed: _revealed, checks: _checks, ...basics } = character;
  return {
    ...basics,
    // Version 1 allowed a name of nothing but invisible letters.
    name: sanitiseText(basics.name) || UNNAMED,
    playerLabel: null,
    party: 'main',
    kind: 'pc',
    tags: [],
    note: '',
    auto: null,
    livesAs: null,
    ageing: null,
    pausedOn: null,
    pauseReason: '',
    interludes: [],
    parents: [],
    spouses: [],
    mortality: mortalityFromV1(character),
  };
}

function eventFromV1({ working, hidden, ...sentence }: EventV1): EventV2 {
  const event: Extract<EventV2, { type: 'legacy' | 'legacySecret' }> = {
    type: sentence.kind === 'fate' ? 'legacySecret' : 'legacy',
    ...sentence,
  };
  if (working) event.working = rollStepsFromV1(working);
  if (hidden) event.hidden = true;
  return event;
}

export const FROM_VERSION_1 = {
  character: characterFromV1,
  event: eventFromV1,
  action: (text: string): ActionV2 => ({ type: 'legacy', text }),
  replaced: (replaced: ReplacedV2<CharacterV1>): ReplacedV2 => ({
    ...replaced,
    characters: mapValues(replaced.characters, (old) => old && characterFromV1(old)),
  }),
};
