import type { Campaign } from '../../src/campaign/campaign.js';
import { capitalised, compact, LIMITS, namesOf } from '../../src/common/index.js';
import { MAX_SUGGESTIONS, nearestNames } from '../../src/input/name-lookup.js';
import { lookupKey, quoted } from '../../src/input/normalise.js';
import { type ColumnMeaning, isUnusedStat } from '../../src/roster/columns.js';
import { formatMapping } from '../../src/roster/header.js';
import { findRace } from '../../src/roster/life-dates.js';
import type { Roster, UncertainColumn } from '../../src/roster/read-roster.js';
import { MISSING_AGE } from '../../src/roster/rolled-dates.js';
import { MISSING_RACE } from '../../src/roster/row.js';
import type { RowError } from '../../src/roster/row-errors.js';
import { ABILITIES, CATEGORY_KEYS } from '../../src/rules/ruleset.js';
import type { OfferMenu, OptionChange } from '../../src/toolkit/outcome.js';

/** The meanings that a column's menu offers, likeliest first. It has no room for columns that only exports have. */
const COLUMN_MENU_CHOICES: readonly ColumnMeaning[] = [
  'ignore',
  'note',
  'tags',
  'race',
  'class',
  'age',
  'born',
  'died',
  'status',
  'cause',
  'parents',
  'spouse',
  'player',
  'kind',
  'party',
  'hidden',
  'livesas',
  ...ABILITIES,
  'name',
  'alive',
];

/** The `columns` and `values` options that the GM has given so far. */
export interface ImportMappings {
  readonly columns?: string;
  readonly values?: string;
}

export function columnMappingChoice(earlier: string | undefined, label: string, mapping: string): OptionChange {
  return { label, options: { columns: compact([earlier, mapping]).join(', ') } };
}

function columnMenu({ text, meaning, sample }: UncertainColumn, mappings: string | undefined): OfferMenu {
  const column = quoted(text) + (sample && `, such as ${quoted(sample)},`);
  return {
    placeholder: `${column} is ${meaning ? `read as ${meaning}` : 'ignored'}. What is it?`,
    choices: COLUMN_MENU_CHOICES.map((each) =>
      columnMappingChoice(mappings, capitalised(each), formatMapping(text, each)),
    ),
  };
}

export function columnMenus({ uncertainColumns }: Roster, mappings: ImportMappings): OfferMenu[] {
  const filled = uncertainColumns.filter(({ text, sample }) => sample && !isUnusedStat(text));
  const inOrder = [...filled.filter(({ meaning }) => !meaning), ...filled.filter(({ meaning }) => meaning)];
  return inOrder.map((column) => columnMenu(column, mappings.columns));
}

/** Returns a menu whose choices each add a mapping to the `values` option, or no menu if `meanings` is empty. */
function valuesMenu(
  placeholder: string,
  meanings: readonly (readonly [string, string])[],
  mappings: ImportMappings,
): OfferMenu[] {
  const choices = meanings.slice(0, MAX_SUGGESTIONS).map(([cell, meaning]) => ({
    label: `${quoted(cell)} means ${meaning}`,
    options: { values: compact([mappings.values, formatMapping(cell, meaning)]).join(', ') },
  }));
  return choices.length > 0 ? [{ placeholder, choices }] : [];
}

export function statusMenu({ rows }: Roster, mappings: ImportMappings): OfferMenu[] {
  const statuses = new Set(rows.flatMap(({ unknownStatus = '' }) => (lookupKey(unknownStatus) ? unknownStatus : [])));
  const meanings = [...statuses]
    .filter(({ length }) => length <= LIMITS.nameLength)
    .map((status) => [status, 'dead'] as const);
  return valuesMenu('Does another Status mean dead?', meanings, mappings);
}

/** Asks what kind the characters are, if the sheet has neither a player column nor a kind column. */
export function kindMenu({ headings }: Roster): OfferMenu[] {
  if (headings.player || headings.kind) return [];
  const choices = [
    { label: 'They are NPCs', options: { kind: 'npc' } },
    { label: 'They are henchmen', options: { kind: 'henchman' } },
  ];
  return [{ placeholder: 'These come in as player characters. Are they?', choices }];
}

export function errorMenus(campaign: Campaign, errors: readonly RowError[], mappings: ImportMappings): OfferMenu[] {
  const { raceNames, categories } = campaign.ruleset;
  const races = [...new Set(raceNames.names.map((name) => raceNames.get(name).livesAs))];
  const ages = CATEGORY_KEYS.filter((key) => races.some((race) => race[key])).map((key) => categories[key].name);
  const menu = (placeholder: string, option: string, labels: readonly string[]): OfferMenu => ({
    placeholder,
    choices: labels.map((label) => ({ label, options: { [option]: label } })),
  });
  const isUnknownRace = ({ column, row }: RowError): boolean =>
    column === 'race' && row.cells.race !== undefined && !findRace(campaign, row.cells.race);
  const unknownRaces = [...new Set(errors.filter(isUnknownRace).map(({ row }) => row.cells.race ?? ''))];
  const spellings = unknownRaces.slice(0, MAX_SUGGESTIONS).flatMap((typed) =>
    nearestNames(typed, raceNames.names)
      .slice(0, 1)
      .map((race) => [typed, race] as const),
  );
  return compact([
    ...valuesMenu('Is a race misspelt?', spellings, mappings),
    errors.some(({ problem }) => problem === MISSING_RACE) &&
      menu('The race of those with none', 'race', namesOf(races)),
    unknownRaces.length > 0 && menu('Races that the rules lack have the ages of…', 'livesas', namesOf(races)),
    errors.some(({ problem }) => problem === MISSING_AGE) && menu('The age of those with none', 'age', ages),
  ]);
}
