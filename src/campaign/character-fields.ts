import { isDeepStrictEqual } from 'node:util';
import { pick } from '../common/index.js';
import type { Character } from './character.js';
import type { PublicMortality } from './mortality/state.js';

/**
 * How each field of a character is treated. A new field does not compile until it has a row here.
 *
 * A take-back recalculates the `body` fields by replaying later changes, but does not replay the `details`. Links to
 * relatives can be public, because they are only ids. A sheet has its own, public version of `mortality`.
 */
const CHARACTER_FIELDS = {
  race: { part: 'body', isPublic: true },
  livesAs: { part: 'body', isPublic: true },
  birthYear: { part: 'body', isPublic: true },
  birthday: { part: 'body', isPublic: true },
  magicYears: { part: 'body', isPublic: true },
  ageing: { part: 'body', isPublic: true },
  scores: { part: 'body', isPublic: true },
  steps: { part: 'body', isPublic: true },
  potions: { part: 'body', isPublic: true },
  death: { part: 'body', isPublic: true },
  pausedOn: { part: 'body', isPublic: true },
  pauseReason: { part: 'body', isPublic: true },
  pauseHidden: { part: 'body', isPublic: true },
  interludes: { part: 'body', isPublic: true },
  mortality: { part: 'body', isPublic: false },
  prospects: { part: 'body', isPublic: false },
  rolls: { part: 'body', isPublic: false },
  id: { part: 'details', isPublic: true },
  name: { part: 'details', isPublic: true },
  player: { part: 'details', isPublic: true },
  playerLabel: { part: 'details', isPublic: true },
  hidden: { part: 'details', isPublic: true },
  party: { part: 'details', isPublic: true },
  kind: { part: 'details', isPublic: true },
  tags: { part: 'details', isPublic: true },
  note: { part: 'details', isPublic: false },
  auto: { part: 'details', isPublic: true },
  classes: { part: 'details', isPublic: true },
  parents: { part: 'details', isPublic: true },
  spouses: { part: 'details', isPublic: true },
  weddings: { part: 'details', isPublic: true },
  house: { part: 'details', isPublic: true },
} as const satisfies Record<keyof Character, { part: 'body' | 'details'; isPublic: boolean }>;

type PublicField = {
  [Field in keyof Character]-?: (typeof CHARACTER_FIELDS)[Field]['isPublic'] extends true ? Field : never;
}[keyof Character];

type Fields = readonly (keyof Character)[];

export const ALL_FIELDS = Object.keys(CHARACTER_FIELDS) as Fields;
export const BODY_FIELDS: Fields = ALL_FIELDS.filter((field) => CHARACTER_FIELDS[field].part === 'body');
export const DETAIL_FIELDS: Fields = ALL_FIELDS.filter((field) => CHARACTER_FIELDS[field].part === 'details');
export const PUBLIC_FIELDS = ALL_FIELDS.filter((field): field is PublicField => CHARACTER_FIELDS[field].isPublic);

export function fieldsThatDiffer(fields: Fields, a: Character, b: Character): Fields {
  return fields.filter((field) => !isDeepStrictEqual(a[field], b[field]));
}

export function withFieldsOf(character: Character, fields: Fields, other: Character): Character {
  return { ...character, ...pick(other, fields) };
}

/** A character without their secrets. `rolls?: never` stops a `Character` from being passed as one. */
export interface Sheet extends Pick<Character, PublicField> {
  readonly mortality: PublicMortality;
  readonly rolls?: never;
}

export interface VisibleSheet extends Sheet {
  readonly hidden: false;
}
