import { isDeepStrictEqual } from 'node:util';
import type { ChangeBuilder, Draft } from '../campaign/change.js';
import { changeLink, relativesOf } from '../campaign/family/links.js';
import { contradictionsOf, refuseIfImpossible } from '../campaign/family/timeline.js';
import { birthDateOf } from '../campaign/lifetime.js';
import { itemsMissingFrom, withRefusalsInField } from '../common/index.js';
import type { RosterEntry, RosterPerson } from './entries.js';
import { ensureRowIsUpToDate } from './export.js';
import { COLUMN_OF_RELATION, RELATIONS } from './relatives.js';

/**
 * Replaces a character's parents and spouses with those in their row. Links to hidden relatives are kept, because a
 * player's export omits them. If a cell names an unknown person or a skipped row, no link is removed, because that name
 * may be a typo for a current relative.
 */
export function linkFamily(builder: ChangeBuilder, drafts: ReadonlyMap<RosterPerson, Draft>, entry: RosterEntry): void {
  const { campaign } = builder;
  const { cells, old } = entry;
  const draft = drafts.get(entry) as Draft;
  for (const relation of RELATIONS) {
    const { people, unknownNames = [] } = entry.relatives[relation] ?? {};
    if (!people) continue;
    const named = people.flatMap((person) => drafts.get(person)?.character ?? person.old ?? []);
    const before = old ? relativesOf(campaign.characters, old, relation) : [];
    const isIncomplete = unknownNames.length > 0 || named.length < people.length;
    const removed = isIncomplete ? [] : itemsMissingFrom(before, named).filter(({ hidden }) => !hidden);
    const added = itemsMissingFrom(named, before);
    withRefusalsInField(COLUMN_OF_RELATION[relation], () => {
      if (old && removed.length + added.length > 0) ensureRowIsUpToDate(campaign, cells, old);
      for (const other of [...removed, ...added]) {
        changeLink(builder, draft, relation, builder.current(other.id) ?? other, added.includes(other));
      }
    });
  }
  if (old && !isDeepStrictEqual(birthDateOf(old), birthDateOf(draft.character))) {
    const { id } = old;
    const affected = builder.everyone().filter((each) => each.id === id || each.parents.includes(id));
    const found = affected.flatMap((each) =>
      contradictionsOf(builder.campaign, each, (other) => builder.current(other)),
    );
    refuseIfImpossible(found.filter(({ facts }) => facts.includes(id)));
  }
}
