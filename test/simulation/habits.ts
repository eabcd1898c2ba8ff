import type { Campaign } from '../../src/campaign/campaign.js';
import { type Character, isAgeing, isNpc } from '../../src/campaign/character.js';
import { ageOf } from '../../src/campaign/lifetime.js';
import { isCheckDue } from '../../src/campaign/mortality/fate-checks.js';

// How a table uses each command. A command with no entry is used now and then, on anyone, with any of its options.

export interface Habit {
  /** How often it is used, where 1 is usual. */
  weight?(campaign: Campaign): number;
  /** Whom it makes sense for. With nobody like that, it is seldom tried. */
  fits?(character: Character, campaign: Campaign): boolean;
  /** It can be about several characters at once. */
  several?: boolean;
  /** Options that go together. One of these sets is given, and at times any option that is in none. */
  sets?(campaign: Campaign | undefined): string[][];
}

const always = (weight: number) => () => weight;
const sets =
  (...lists: string[]) =>
  () =>
    lists.map((list) => list.split(' ').filter(Boolean));
const hasFates = ({ ruleset }: Campaign) => ruleset.mortality.kind === 'deathAge';
const underFates = (weight: number) => (campaign: Campaign) => (hasFates(campaign) ? weight : 0.05);
const isDead = ({ death }: Character) => death !== null;
const isAlive = ({ death }: Character) => death === null;
const withParties = ({ parties }: Campaign) => (parties.length > 0 ? 1 : 0.05);

export const HABITS: Record<string, Habit> = {
  fatecheck: {
    weight: (campaign) => (campaign.characters.some((each) => isCheckDue(campaign, each)) ? 12 : 1),
    fits: (character, campaign) =>
      isCheckDue(campaign, character) || !campaign.characters.some((each) => isCheckDue(campaign, each)),
    sets: (campaign) =>
      campaign.characters.some((each) => isCheckDue(campaign, each))
        ? sets('character', 'character', '')()
        : sets('con line date', 'con seed secret', 'calendar', '')(),
  },
  startingage: { sets: sets('class') },
  odds: { weight: always(0.6), fits: isAlive, sets: sets('character', 'character', 'race age', 'race rules', 'con') },

  // A game starts and ends with these two, and its exports are imported at another table.
  'campaign start': { weight: always(0), sets: sets('date', 'date calendar', 'date calendar', 'file', 'file') },
  'campaign delete': { weight: always(0) },
  'campaign import': { weight: always(0) },
  'campaign edit': { sets: sets('name', 'channel', 'locked', 'file', 'together', 'together') },
  'campaign rules': {
    weight: ({ ruleset }) => (ruleset.oldAge ? 3 : 12),
    sets: sets(
      '',
      'lines',
      'file',
      'shock raising',
      'raising',
      'scores',
      'oldage',
      'oldage',
      'race lifespan',
      'race lifespan adult',
    ),
  },
  'campaign export': { weight: always(0.5) },
  'campaign leave': { weight: always(0.4) },
  'campaign undo': { weight: always(5), sets: sets('', 'change', 'change') },

  'character add': {
    weight: ({ characters }) => (characters.filter(isAlive).length < 6 ? 25 : 2),
    sets: sets(
      'age con',
      'age con str',
      'age con',
      'class con',
      'class con dice',
      'class con birthday',
      'age con hidden',
      'age con player',
      'class kind',
    ),
  },
  'character edit': {
    weight: always(7),
    several: true,
    sets: sets(
      'name',
      'str',
      'con',
      'auto',
      'auto',
      'hidden',
      'race',
      'race livesas',
      'age',
      'age',
      'birthday',
      'hidden',
      'note',
      'kind',
      'tags',
      'player',
      'unassign',
      'age adjusted',
    ),
  },
  'character magic': {
    weight: always(5),
    fits: isAgeing,
    several: true,
    sets: sets('years', 'years', 'cause', 'cause dice', 'days', 'cause days'),
  },
  'character died': {
    weight: always(1.5),
    fits: isAlive,
    several: true,
    sets: sets('', 'cause', 'date', 'cause date', 'oldage'),
  },
  'character raise': { weight: always(3), fits: isDead },
  'character reincarnate': { fits: isDead },
  'character pause': { fits: isAgeing, several: true },
  'character resume': { weight: always(2), fits: ({ pausedOn }) => pausedOn !== null, several: true },
  'character remove': { weight: always(0.6), several: true, sets: sets('character', 'character', 'player') },

  'family link': { weight: always(2), sets: sets('parents', 'spouse') },
  'family house': {
    weight: ({ characters }) => (characters.some(({ house }) => house) ? 1.5 : 6),
    fits: (character, campaign) => isNpc(character) && isAgeing(character) && ageOf(campaign, character).age < 45,
    several: true,
    sets: sets('', '', 'peril', 'peril', 'name', 'off'),
  },
  'fate set': {
    weight: always(2),
    sets: (campaign) => (hasFates(campaign) ? sets('age', 'day', 'age day', 'dice')() : sets('line', 'date')()),
  },
  'fate reveal': { weight: underFates(2) },
  'fate strike': { weight: underFates(1) },

  'party add': { weight: ({ parties }) => (parties.length < 2 ? 3 : 0.4) },
  'party move': { weight: (campaign) => 3 * withParties(campaign), several: true },
  'party edit': { weight: withParties, sets: sets('name', 'channel') },
  'party remove': { weight: withParties },
  'remind add': {
    weight: ({ reminders }) => (reminders.length < 5 ? 7 : 1),
    sets: sets('on', 'in', 'every', 'on every', 'in party', 'every character'),
  },
  'roster import': { weight: always(1.5) },
  'time back': { weight: always(1.5), sets: sets('by', 'to', 'by party') },
  'time advance': { weight: always(8), sets: sets('by', 'by', 'by party', 'to', 'to party') },
};
