import type { Day } from '../calendar/calendar.js';
import type { Character } from '../campaign/character.js';
import type { Action, LifeEvent } from '../campaign/events.js';
import type { DeathDate, Fate } from '../campaign/mortality/fate.js';
import type { FateChecks } from '../campaign/mortality/fate-checks.js';
import type { Throw } from '../dice/roller.js';
import { tidy } from '../input/normalise.js';
import { UNNAMED } from '../input/schema.js';
import type { Step } from '../rules/step.js';

/** The documents of format version 1, and what each becomes in version 2. */

export interface StepV1 {
  readonly dice?: Throw;
  readonly meaning: string;
  readonly value?: string;
}

type DeathDateV1 = Omit<DeathDate, 'working'> & { readonly working: readonly StepV1[] };

interface FateV1 {
  readonly opening: string;
  readonly rolled: DeathDateV1;
  readonly set: DeathDateV1 | null;
}

const ADDED_IN_V2 = {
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
} as const;

/** It has a fate and its seal, or checks. */
export interface CharacterV1 extends Omit<Character, 'mortality' | keyof typeof ADDED_IN_V2> {
  readonly fate: FateV1 | null;
  readonly seal: string | null;
  readonly revealed: FateV1 | null;
  readonly checks: Omit<FateChecks, 'kind'> | null;
}

/** A sentence. One of the kind `fate` is for the GMs alone. */
export interface EventV1 {
  readonly day: Day;
  readonly kind: string;
  readonly text: string;
  readonly working?: readonly StepV1[];
  readonly seal?: string;
  readonly opening?: string;
  readonly hidden?: boolean;
}

function stepsFromV1(working: readonly StepV1[]): Step[] {
  return working.map((step) => ({ type: 'legacy', ...step }));
}

function fateFromV1({ opening, rolled, set }: FateV1): Fate {
  const convert = ({ age, day, working }: DeathDateV1): DeathDate => ({ age, day, working: stepsFromV1(working) });
  return { opening, rolled: convert(rolled), set: set && convert(set) };
}

export function characterFromV1({ fate, seal: _seal, revealed, checks, ...others }: CharacterV1): Character {
  // Version 1 allowed a name of nothing but invisible letters.
  const rest = { ...others, ...ADDED_IN_V2, name: tidy(others.name) || UNNAMED };
  if (checks) return { ...rest, mortality: { kind: 'fateChecks', ...checks } };
  if (!fate) throw new TypeError('The character has no way of dying');
  return {
    ...rest,
    mortality: { kind: 'deathAge', fate: fateFromV1(fate), revealed: revealed && fateFromV1(revealed), shelved: [] },
  };
}

export function eventFromV1({ working, hidden, ...rest }: EventV1): LifeEvent {
  const type = rest.kind === 'fate' ? 'legacySecret' : 'legacy';
  return { type, ...rest, ...(working && { working: stepsFromV1(working) }), ...(hidden && { hidden }) };
}

export function actionFromV1(text: string): Action {
  return { type: 'legacy', text };
}
