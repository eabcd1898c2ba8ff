import type { Campaign } from '../../src/campaign/campaign.js';
import { capitalised } from '../../src/format.js';
import { MOST_SUGGESTIONS, nearest } from '../../src/input/name-lookup.js';
import { keyOf, quoted } from '../../src/input/normalise.js';
import { LIMITS } from '../../src/limits.js';
import { compact } from '../../src/records.js';
import { isOfNoUse, type Meaning } from '../../src/roster/columns.js';
import type { Fault } from '../../src/roster/faults.js';
import { columnsSaying } from '../../src/roster/header.js';
import type { Roster, UnsureColumn } from '../../src/roster/read-roster.js';
import { NO_AGE } from '../../src/roster/rolled-dates.js';
import { NO_RACE } from '../../src/roster/row.js';
import { raceCalled } from '../../src/roster/stated.js';
import { ABILITIES, CATEGORY_KEYS } from '../../src/rules/ruleset.js';
import type { Amendment, OfferMenu } from '../../src/toolkit/question.js';

/** What a menu offers for a column, with the likeliest first. A menu has no room for those that only an export has. */
const MEANINGS: readonly Meaning[] = [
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

/** What the GM has said so far of the file's headings and cells. */
export interface Said {
  readonly columns?: string;
  readonly values?: string;
}

/** An answer that adds to what the GM has already said of the columns. */
export function sayingOfColumns(said: string | undefined, label: string, more: string): Amendment {
  return { label, options: { columns: compact([said, more]).join(', ') } };
}

function columnMenu({ text, meaning, sample }: UnsureColumn, said: string | undefined): OfferMenu {
  const column = quoted(text) + (sample && `, such as ${quoted(sample)},`);
  return {
    placeholder: `${column} is ${meaning ? `read as ${meaning}` : 'ignored'}. What is it?`,
    choices: MEANINGS.map((each) => sayingOfColumns(said, capitalised(each), columnsSaying(text, each))),
  };
}

/** A menu for each column that is unknown, and then for each that is guessed. */
export function columnMenus({ unsure }: Roster, said: Said): OfferMenu[] {
  const filled = unsure.filter(({ text, sample }) => sample && !isOfNoUse(text));
  const inOrder = [...filled.filter(({ meaning }) => !meaning), ...filled.filter(({ meaning }) => meaning)];
  return inOrder.map((column) => columnMenu(column, said.columns));
}

/** A menu of cells, each with what it might mean. It is left out if there are none. */
function valuesMenu(placeholder: string, meanings: readonly (readonly [string, string])[], said: Said): OfferMenu[] {
  const choices = meanings.slice(0, MOST_SUGGESTIONS).map(([cell, meaning]) => ({
    label: `${quoted(cell)} means ${meaning}`,
    options: { values: compact([said.values, columnsSaying(cell, meaning)]).join(', ') },
  }));
  return choices.length > 0 ? [{ placeholder, choices }] : [];
}

export function statusMenu({ rows }: Roster, said: Said): OfferMenu[] {
  const statuses = new Set(rows.flatMap(({ oddStatus = '' }) => (keyOf(oddStatus) ? oddStatus : [])));
  const meanings = [...statuses]
    .filter(({ length }) => length <= LIMITS.nameLength)
    .map((status) => [status, 'dead'] as const);
  return valuesMenu('Does another Status mean dead?', meanings, said);
}

/** For a sheet that says nothing of who is played. */
export function kindMenu({ headings }: Roster): OfferMenu[] {
  if (headings.player || headings.kind) return [];
  const choices = [
    { label: 'They are NPCs', options: { kind: 'npc' } },
    { label: 'They are henchmen', options: { kind: 'henchman' } },
  ];
  return [{ placeholder: 'These come in as player characters. Are they?', choices }];
}

/** A menu for each option that would mend some of the faults. */
export function faultMenus(campaign: Campaign, faults: readonly Fault[], said: Said): OfferMenu[] {
  const { raceNames, categories } = campaign.ruleset;
  const races = [...new Set(raceNames.names.map((name) => raceNames.get(name).livesAs))];
  const raceLabels = races.map(({ name }) => name);
  const ages = CATEGORY_KEYS.filter((key) => races.some((race) => race[key])).map((key) => categories[key].name);
  const menu = (placeholder: string, option: string, labels: readonly string[]): OfferMenu => ({
    placeholder,
    choices: labels.map((label) => ({ label, options: { [option]: label } })),
  });
  const isUnknownRace = ({ column, row }: Fault): boolean =>
    column === 'race' && row.cells.race !== undefined && !raceCalled(campaign, row.cells.race);
  const unknownRaces = [...new Set(faults.filter(isUnknownRace).map(({ row }) => row.cells.race ?? ''))];
  const spellings = unknownRaces.slice(0, MOST_SUGGESTIONS).flatMap((typed) =>
    nearest(typed, raceNames.names)
      .slice(0, 1)
      .map((race) => [typed, race] as const),
  );
  return compact([
    ...valuesMenu('Is a race misspelt?', spellings, said),
    faults.some(({ problem }) => problem === NO_RACE) && menu('The race of those with none', 'race', raceLabels),
    unknownRaces.length > 0 && menu('Races that the rules lack have the ages of…', 'livesas', raceLabels),
    faults.some(({ problem }) => problem === NO_AGE) && menu('The age of those with none', 'age', ages),
  ]);
}
