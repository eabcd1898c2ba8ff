import type { Campaign } from '../campaign/campaign.js';
import { characterById } from '../campaign/cast.js';
import type { Change } from '../campaign/change.js';
import type { Character } from '../campaign/character.js';
import { isPublicNews } from '../campaign/event-types.js';
import { lastNewsPerCharacter, rollStepsOf } from '../campaign/events.js';
import { parseAge } from '../rules/age-range.js';
import { type AppliedRows, applyEntries } from './apply.js';
import { readEntries } from './entries.js';
import { describeGuesses } from './guesses.js';
import type { Roster } from './read-roster.js';
import { resolveRelatives } from './relatives.js';
import type { RowContext } from './row.js';
import { type RowError, RowErrors } from './row-errors.js';
import { skippedCsv } from './skipped.js';

interface RosterChange extends Change {
  readonly added: readonly Character[];
  readonly changed: readonly Character[];
  readonly rolledAges: ReadonlySet<string>;
  /** The ids of the new characters for whom dice also decided whether they are alive. */
  readonly rolledLives: ReadonlySet<string>;
  /** Sentences that tell the GM what the import guessed. */
  readonly guesses: readonly string[];
}

export interface RosterImport {
  /** Undefined if there are bad rows and `skip` is off, or if every row is bad. */
  readonly change?: RosterChange;
  readonly errors: readonly RowError[];
  skippedCsv(): Promise<Uint8Array>;
}

/** Finds the new characters whose age, birth or death was rolled rather than stated in their row. */
function idsWithRolledAges({ builder, drafts, ageSources }: AppliedRows): Set<string> {
  const rolled = builder.news.filter(
    ({ event }) =>
      ['joined', 'died'].includes(event.type) &&
      rollStepsOf(event).some((step) => step.dice && step.type !== 'constitution'),
  );
  const ids = new Set(rolled.map(({ id }) => id));
  for (const [entry, { character, race, campaign }] of drafts) {
    const { cells, old } = entry;
    if (ageSources.get(entry) === 'birth') ids.add(character.id);
    const stated = !old && cells.age && ids.has(character.id) && parseAge(campaign.ruleset, race, cells.age);
    if (stated && stated.min === stated.max) ids.delete(character.id);
  }
  return ids;
}

function finishChange(before: Campaign, applied: AppliedRows, guesses: readonly string[]): RosterChange {
  const { builder, drafts, ageSources } = applied;
  const all = lastNewsPerCharacter(builder.news).flatMap(({ id }) => builder.current(id) ?? []);
  const rolledLives = [...drafts].filter(([entry]) => ageSources.get(entry) === 'relatives' && !entry.died);
  return {
    ...builder.finish({ type: 'roster' }, !builder.news.some(isPublicNews)),
    added: all.filter(({ id }) => !characterById(before, id)),
    changed: all.filter(({ id }) => characterById(before, id)),
    rolledAges: idsWithRolledAges(applied),
    rolledLives: new Set(rolledLives.map(([, { character }]) => character.id)),
    guesses,
  };
}

/**
 * Adds and updates characters from a roster. Every row is tried, so that one reply can list all the errors. With
 * `skip`, the import is then repeated without the bad rows.
 */
export function importRoster(
  campaign: Campaign,
  roster: Roster,
  { skip, ...settings }: Omit<RowContext, 'builder'> & { readonly skip: boolean },
): RosterImport {
  const errors = new RowErrors();
  // If the sheet has a player column, a row with no player is an NPC.
  const { kind = roster.headings.player ? 'npc' : undefined } = settings.defaults;
  const entries = readEntries(campaign, roster.rows, { ...settings.defaults, kind }, errors);
  resolveRelatives(campaign, entries, errors);
  const report = (): RosterImport => ({
    errors: errors.all,
    skippedCsv: () => skippedCsv(entries, errors, roster.headings),
  });

  let applied = applyEntries(campaign, entries, settings, errors);
  // Skipping one row can make another fail, so repeat until there are no new errors.
  for (let skipped = 0; errors.count > skipped; ) {
    skipped = errors.count;
    if (!skip || skipped === entries.length) return report();
    applied = applyEntries(campaign, entries, settings, errors);
  }
  const guesses = describeGuesses(campaign, applied, settings.defaults);
  return { ...report(), change: finishChange(campaign, applied, guesses) };
}
