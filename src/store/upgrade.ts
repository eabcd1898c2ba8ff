import type { Character } from '../campaign/character.js';
import type { Action, LifeEvent } from '../campaign/events.js';
import { actionFromV1, characterFromV1, eventFromV1 } from './version-1.js';

/** The format of the documents that this release writes, in the database and in exports. */
export const FORMAT_VERSION = 2;

export interface Documents {
  readonly character: Character;
  readonly event: LifeEvent;
  readonly action: Action;
}

type Upgrades = { readonly [Kind in keyof Documents]: (older: never) => unknown };

/** The n-th takes each kind of document from version n to the next. A released one is never edited. */
const UPGRADES: readonly Upgrades[] = [{ character: characterFromV1, event: eventFromV1, action: actionFromV1 }];

/** Brings a well-formed document of any version up to date, whether it is from a row, an undo step or an export. */
export function upgrade<Kind extends keyof Documents>(kind: Kind, version: number, document: unknown): Documents[Kind] {
  return UPGRADES.slice(version - 1).reduce((older, next) => next[kind](older as never), document) as Documents[Kind];
}
