import { isDeepStrictEqual } from 'node:util';
import { labelOf } from '../campaign/cast.js';
import type { ChangeBuilder, Draft } from '../campaign/change.js';
import type { Character } from '../campaign/character.js';
import { changeLink, ensureGenerations, relativesOf } from '../campaign/family.js';
import { findAmong, splitNames } from '../campaign/find-characters.js';
import { birthDateOf } from '../campaign/lifetime.js';
import { readField, refuse } from '../refusal.js';
import { ensureRowIsFresh } from './export.js';
import type { Row } from './read-roster.js';

/** A row that has been applied, but for its family, who may be in later rows. */
export interface AppliedRow extends Row {
  readonly draft: Draft;
  readonly old?: Character;
}

const RELATIONS = [
  ['parents', 'parents'],
  ['spouse', 'spouses'],
] as const;
const LONGEST_CELL = 2000;
const MOST_NAMES = 100;

/** Names with semicolons, commas or "and" between them. */
function namedIn(cast: readonly Character[], cell: string, withHint: boolean): Character[] {
  if (cell.length >= LONGEST_CELL || cell.split(/[;,]/).length > MOST_NAMES) refuse('is too long.');
  const namesForHint = withHint ? () => cast.map(labelOf) : undefined;
  return splitNames(cast, cell, ';').flatMap((part) => findAmong(cast, part, { namesForHint }));
}

function without(people: readonly Character[], others: readonly Character[]): Character[] {
  return people.filter(({ id }) => !others.some((other) => other.id === id));
}

/**
 * A cell replaces the links of its kind, but for those to hidden relatives, which a player's export leaves out. `cast`
 * has everyone both as they were and as the sheet leaves them, so a relative who is being renamed is found by either name.
 */
export function linkFamily(
  builder: ChangeBuilder,
  cast: readonly Character[],
  { draft, cells, old }: AppliedRow,
  withHint: boolean,
): void {
  const { campaign } = builder;
  for (const [column, relation] of RELATIONS) {
    readField(column, cells[column], (cell) => {
      const named = namedIn(cast, cell, withHint);
      const before = old ? relativesOf(campaign.characters, old, relation) : [];
      const gone = without(before, named).filter(({ hidden }) => !hidden);
      const come = without(named, before);
      if (old && gone.length + come.length > 0) ensureRowIsFresh(campaign, cells, old);
      for (const other of [...gone, ...come])
        changeLink(builder, draft, relation, builder.current(other.id) ?? other, come.includes(other));
    });
  }
  if (old && !isDeepStrictEqual(birthDateOf(old), birthDateOf(draft.character))) ensureGenerations(builder, old.id);
}
