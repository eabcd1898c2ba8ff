import { isDeepStrictEqual } from 'node:util';
import type { Character } from './character.js';

/**
 * A character's body is all that time, magic and death act on. The other fields are their details, which stay as they
 * are when a body is taken back. A new field does not compile until it is listed.
 */
const IS_OF_BODY = {
  race: true,
  livesAs: true,
  birthYear: true,
  birthday: true,
  magicYears: true,
  ageing: true,
  scores: true,
  steps: true,
  potions: true,
  death: true,
  pausedOn: true,
  pauseReason: true,
  pauseHidden: true,
  interludes: true,
  mortality: true,
  prospects: true,
  rolls: true,
  id: false,
  name: false,
  player: false,
  playerLabel: false,
  hidden: false,
  party: false,
  kind: false,
  tags: false,
  note: false,
  auto: false,
  classes: false,
  parents: false,
  spouses: false,
  weddings: false,
  house: false,
} as const satisfies Record<keyof Character, boolean>;

type Fields = readonly (keyof Character)[];

const FIELDS = Object.keys(IS_OF_BODY) as Fields;
export const BODY_FIELDS: Fields = FIELDS.filter((field) => IS_OF_BODY[field]);
export const DETAIL_FIELDS: Fields = FIELDS.filter((field) => !IS_OF_BODY[field]);

export function fieldsThatDiffer(fields: Fields, a: Character, b: Character): Fields {
  return fields.filter((field) => !isDeepStrictEqual(a[field], b[field]));
}

/** A character with some fields as another version of them has those. */
export function withFieldsOf(character: Character, fields: Fields, other: Character): Character {
  return { ...character, ...Object.fromEntries(fields.map((field) => [field, other[field]])) };
}
