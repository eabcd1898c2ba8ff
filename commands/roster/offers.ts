import type { Campaign } from '../../src/campaign/campaign.js';
import { capitalised } from '../../src/format.js';
import { quoted } from '../../src/input/normalise.js';
import { compact } from '../../src/records.js';
import type { Meaning } from '../../src/roster/columns.js';
import type { Fault } from '../../src/roster/faults.js';
import { columnsSaying } from '../../src/roster/header.js';
import type { Roster, UnsureColumn } from '../../src/roster/read-roster.js';
import { NO_AGE } from '../../src/roster/rolled-dates.js';
import { NO_RACE } from '../../src/roster/row.js';
import { raceCalled } from '../../src/roster/stated.js';
import { CATEGORY_KEYS } from '../../src/rules/ruleset.js';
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
  'str',
  'dex',
  'con',
  'int',
  'wis',
  'cha',
  'name',
  'deathage',
];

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
export function columnMenus({ unsure }: Roster, said: string | undefined): OfferMenu[] {
  const filled = unsure.filter(({ sample }) => sample);
  const inOrder = [...filled.filter(({ meaning }) => !meaning), ...filled.filter(({ meaning }) => meaning)];
  return inOrder.map((column) => columnMenu(column, said));
}

/** A menu for each option that would mend some of the faults. */
export function faultMenus(campaign: Campaign, faults: readonly Fault[]): OfferMenu[] {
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
  return compact([
    faults.some(({ problem }) => problem === NO_RACE) && menu('The race of those with none', 'race', raceLabels),
    faults.some(isUnknownRace) && menu('Races that the rules lack have the ages of…', 'livesas', raceLabels),
    faults.some(({ problem }) => problem === NO_AGE) && menu('The age of those with none', 'age', ages),
  ]);
}
