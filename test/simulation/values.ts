import { CALENDARS } from '../../src/calendar/built-in.js';
import { dateOf } from '../../src/calendar/calendar.js';
import { formatDate, formatDayOfYear } from '../../src/calendar/format.js';
import { namedDaySuggestions } from '../../src/calendar/named-days.js';
import { type Campaign, isGm } from '../../src/campaign/campaign.js';
import { charactersVisibleTo, distinctLabelOf, labelOf } from '../../src/campaign/cast.js';
import type { Character } from '../../src/campaign/character.js';
import { todayOf } from '../../src/campaign/lifetime.js';
import { sealOf } from '../../src/campaign/mortality/fate.js';
import { clocksOf, MAIN_CLOCK } from '../../src/campaign/time/clocks.js';
import { writeCsv } from '../../src/roster/grid.js';
import { RULESET_IDS } from '../../src/rules/ruleset.js';
import type { Option } from '../../src/toolkit/options.js';
import { ALICE, BOB } from '../e2e/payloads.js';
import { fantasyCalendar, gregorianExport, sample } from '../support/calendars.js';
import { times } from '../support/times.js';
import type { Random } from './random.js';
import { CAROL, lastChangeOf } from './table.js';

// What people type into each option: mostly the ordinary, and at times the odd.

/** All that a value may depend on. */
export interface Situation {
  random: Random;
  /** There is none before the first move. */
  campaign?: Campaign;
  user: string;
  /** The options chosen so far. Flags and choices come first. */
  given: Record<string, unknown>;
  /** The characters that the command is about. */
  about: Character[];
}

/** Every text that only GMs may read has this word in it. */
export const SECRET_WORD = 'Hush';
/** A name like this is given only to a hidden character. */
export const SECRET_NAME = /Shade \d+/g;
export const PARTY_CHANNELS = ['300000000000000011', '300000000000000012', '300000000000000013'];

const NAMES = ['Ann', 'Bob', 'Cy', 'Wren', 'Osric', 'Maud', 'Edric', 'Old Tom', 'Isolde', 'Bram', 'Aelis', 'Tam'];
const ODD_NAMES = [
  'Zoë',
  '李',
  'Ivy, Jr',
  'N/A',
  'René',
  'Rene\u0301e',
  "D'Arcy",
  '=SUM(A1)',
  '★',
  'Jo & Co',
  'A; B',
  '"Q"',
  '42',
  '?',
];
const WORDS = [
  'a troll',
  'turned to stone',
  'the rent',
  'the bell on day 5 00:00',
  '*bold* @everyone',
  "'=1",
  `<@${BOB}>`,
  'é\uffff',
];
const RACES = ['human', 'human', 'human', 'half-orc', 'elf', 'dwarf', 'Halflings', 'half elf', 'gnome', 'Moon Elf'];
const LENGTHS = ['1d', '10 days', '3 weeks', '1 month', '7 months', '1 year', '2 years 3 months', '5y', '12 years'];

function calendarIn({ campaign, given }: Situation) {
  return CALENDARS[given.calendar] ?? campaign?.calendar ?? CALENDARS.gregorian;
}

/** A day some way from the date of the first character concerned, or else of the main clock. */
function dayIn(situation: Situation, leastDays: number, mostDays: number) {
  const { campaign, about, random, given } = situation;
  const today =
    campaign && !given.calendar
      ? todayOf(campaign, about[0] ?? { party: MAIN_CLOCK })
      : calendarIn(situation).year(1372).start;
  return today + random.int(leastDays, mostDays);
}

const dateWithin = (leastDays: number, mostDays: number) => (situation: Situation) =>
  formatDate(calendarIn(situation), dayIn(situation, leastDays, mostDays));
const dayOfYear = (situation: Situation) =>
  formatDayOfYear(calendarIn(situation), dateOf(calendarIn(situation), dayIn(situation, 0, 365)));
const yearAgo = (situation: Situation) => String(calendarIn(situation).yearOn(dayIn(situation, -70 * 365, -365)).year);
const oneOf =
  (...values: unknown[]) =>
  ({ random }: Situation) =>
    random.pick(values);
const between =
  (least: number, most: number) =>
  ({ random }: Situation) =>
    random.int(least, most);
const either =
  (...makers: ((situation: Situation) => unknown)[]) =>
  (situation: Situation) =>
    situation.random.pick(makers)(situation);

function newName({ random, given }: Situation) {
  if (given.hidden && random.chance(0.7)) return `Shade ${random.int(1, 999)}`;
  const name = random.pick(random.chance(0.3) ? ODD_NAMES : NAMES);
  return random.chance(0.4) ? `${name} ${random.pick(['Marsh', 'Vane', 'II'])}` : name;
}

/** Words that are marked as secret wherever the table must never read them. */
function freeText({ random, campaign, user, given, about }: Situation) {
  // A player who types a hidden character's name may reach a visible namesake, and then writes in public.
  const isAboutHidden = about.length > 0 && about.every(({ hidden }) => hidden) && isGm(campaign, user);
  const isSecret = given.secret === true || isAboutHidden;
  return isSecret ? `${SECRET_WORD} ${random.pick(WORDS)}` : random.pick(WORDS);
}

/** What autocomplete would offer for these characters. */
export function namesFor({ campaign, user }: Situation, characters: readonly Character[]) {
  const known = charactersVisibleTo(campaign, user);
  return characters.map((each) => (known.includes(each) ? distinctLabelOf(known, each) : each.name)).join(', ');
}

/** One or two of the characters that fit, other than those whom the command is about. */
function others(fits = (_other: Character, _situation: Situation) => true) {
  return (situation: Situation) => {
    const { campaign, about, random } = situation;
    const fitting = campaign.characters.filter((each) => !about.includes(each) && fits(each, situation));
    if (fitting.length === 0) return 'Nobody';
    return namesFor(situation, [...new Set(times(random.int(1, 2), () => random.pick(fitting)))]);
  };
}

const groupName = ({ campaign, random }: Situation) =>
  random.pick(['guild', 'north (tag)', ...campaign.parties.map(({ name }) => `${name} (party)`)]);

const occasion = (situation: Situation) =>
  situation.random.pick(['1st', 'full moon', ...namedDaySuggestions(calendarIn(situation), false)]);
const clockName = ({ campaign, random }: Situation) => random.pick(clocksOf(campaign)).name;
const partyName = ({ campaign, random }: Situation) => random.pick(campaign.parties)?.name ?? 'Red';
const revealedFate = ({ campaign }: Situation) =>
  campaign.characters.find(({ mortality }) => mortality.revealed)?.mortality.revealed;
const json = (contents: object) => Buffer.from(JSON.stringify(contents));

function houseRules({ campaign, random }: Situation) {
  const { id, mortality } = campaign.ruleset;
  const ofItsKind = {
    deathAge: () => ({ deathAge: { mostYearsOver: random.int(0, 20) } }),
    fateChecks: () => ({ fateChecks: { firstAge: random.int(50, 65) } }),
  }[mortality.kind]();
  const others = [
    { races: [{ name: 'Goblin', like: 'Half-orc' }] },
    { categories: { old: { scores: { cha: -1 } } } },
    { causes: { 'a curse': '2d10' } },
  ];
  return json({ version: random.pick([1, 2]), extends: id, ...random.pick([ofItsKind, ...others]) });
}

/** A few new characters, and at times an edit of one who is there. */
async function roster(situation: Situation) {
  const { campaign, random } = situation;
  const rows = times(random.int(1, 3), () => {
    const hidden = random.chance(0.2);
    const isDead = random.chance(0.15);
    const group = hidden ? `${SECRET_WORD} cabal` : 'Gold';
    return {
      name: newName({ ...situation, given: { hidden } }),
      race: random.pick(RACES),
      age: random.pick(['25', '58', 'mid 40s', '20-30', '', '']),
      born: random.pick(['', '', '', '', yearAgo(situation)]),
      parents: random.pick(['', '', 'Nobody', labelOf(random.pick(campaign.characters) ?? { name: '' })]),
      group: random.chance(0.1) ? group : '',
      status: random.pick(['', '', '', 'retired', 'RIP']),
      str: random.pick(['16', '18/76', '']),
      player: random.pick(['Sam', `<@${ALICE}>`, 'DM', '']),
      kind: random.pick(['npc', 'pc', '']),
      died: isDead ? yearAgo(situation) : '',
      hidden: hidden ? 'x' : '',
    };
  });
  const old = random.chance(0.4) && random.pick(campaign.characters);
  if (old) rows.push({ name: labelOf(old), str: '11', group: clockName(situation) });
  const columns = [...new Set(rows.flatMap(Object.keys))];
  return writeCsv([columns, ...rows.map((row) => columns.map((column) => row[column] ?? ''))]);
}

/** By the option's name, or by "command.option" where one command needs something else. */
const VALUES: Record<string, (situation: Situation) => unknown> = {
  character: (situation) => (situation.about.length > 0 ? namesFor(situation, situation.about) : 'Nobody'),
  characters: either(others(), others(), groupName),
  spouse: others(),
  parents: others((other, { about }) => other.birthYear < (about[0]?.birthYear ?? Number.POSITIVE_INFINITY)),
  name: newName,
  race: ({ campaign, given, random }) => {
    if (given.livesas) return random.pick(['Ogre', 'Doppelganger']);
    return random.pick(campaign && random.chance(0.15) ? campaign.ruleset.raceNames.names : RACES);
  },
  livesas: oneOf('human', 'half-orc', 'elf', 'ageless'),
  lifespan: ({ given, random }) => random.pick(given.adult ? ['60', '200'] : ['200', '45 years', 'elf', 'ageless']),
  adult: between(5, 25),
  class: oneOf('fighter', 'fighter', 'thief', 'F/T'),
  age: either(between(0, 40), between(55, 75), between(55, 75)),
  birthday: either(dayOfYear, dayOfYear, yearAgo, dateWithin(-70 * 365, 0)),
  str: oneOf('16', '9', '18', '18/76', '18/00'),
  ...Object.fromEntries(['dex', 'con', 'int', 'wis', 'cha'].map((ability) => [ability, between(3, 18)])),
  scores: oneOf('Str 16 Con 14', '12 13 14 15 16 17', 'con 9'),
  tags: oneOf('guild', 'guild, north', 'N/A', '-'),
  tag: oneOf('guild', 'north', 'nobody'),
  note: ({ random }) => `${SECRET_WORD} ${random.pick(WORDS)}`,
  cause: freeText,
  reason: freeText,
  text: freeText,
  label: oneOf('for luck'),
  potions: between(0, 60),
  deathage: between(40, 90),
  deathday: dayOfYear,
  day: dayOfYear,
  dice: oneOf('1', '2', '3'),
  seed: oneOf('c60e902b36ee', 'anything'),
  years: oneOf('1', '3', '20', '-5', '-20', '2d6', '1d4x10', '-1d12'),
  days: between(-500, 500),
  line: between(1, 5),
  lines: oneOf('5d12 4d12 3d12 2d12', '3d12, 2d12'),
  date: dateWithin(0, 400),
  from: dateWithin(-20_000, 0),
  to: dateWithin(1, 4000),
  on: either(dateWithin(1, 900), dayOfYear, occasion),
  by: oneOf(...LENGTHS),
  in: oneOf(...LENGTHS),
  every: either(oneOf('month', '2 weeks', 'yearly', '4 years'), occasion),
  at: oneOf('18:00', 'noon'),
  zone: oneOf('Europe/London', 'UTC'),
  party: clockName,
  player: oneOf(ALICE, BOB),
  user: oneOf(ALICE, BOB),
  channel: oneOf(...PARTY_CHANNELS),
  reminder: ({ campaign, random }) => random.pick(campaign.reminders)?.[random.pick(['id', 'text'])] ?? 'nothing',
  seal: (situation) => sealOf(revealedFate(situation)?.opening ?? 'none').slice(0, situation.random.pick([32, 64])),
  opening: (situation) => revealedFate(situation)?.opening ?? 'none',
  topic: oneOf('rulings', 'lifespans', 'time advance', 'fate checks', 'seals', 'mistakes'),

  'campaign start.name': oneOf('Saltmarsh', 'Château Noir'),
  'campaign start.file': either(
    () => json(gregorianExport()),
    () => json(fantasyCalendar({ leapDays: [{}] })),
    () => json(sample('calendarium-moons')),
    () => json(sample('two-leap-rules')),
  ),
  // Only one ruleset has fate checks, and they need their share of games.
  'campaign start.rules': oneOf(...RULESET_IDS, 'tao', 'tao', 'tao'),
  'campaign edit.name': oneOf('The Keep', 'Return to Saltmarsh'),
  'campaign edit.file': () => json(gregorianExport()),
  'campaign edit.channel': oneOf('300000000000000001', '300000000000000002'),
  'campaign use.name': ({ campaign }) => campaign.name,
  'campaign leave.name': ({ campaign }) => campaign.name,
  'campaign gm.user': () => CAROL,
  'campaign rules.file': houseRules,
  'campaign rules.race': oneOf('Mousefolk', 'Human', 'Half-orc'),
  'campaign rules.oldage': ({ campaign }) => !campaign.ruleset.oldAge,
  'campaign rules.scores': ({ campaign }) => !campaign.ruleset.scores.change,
  'campaign undo.change': ({ campaign, random }) =>
    Math.max(1, lastChangeOf(campaign) - random.int(0, random.pick([3, 12, 40]))),
  'character add.kind': oneOf('npc', 'npc', 'npc', 'pc', 'henchman'),
  'character edit.name': (situation) => newName({ ...situation, given: {} }),
  'character edit.hidden': ({ about }) => !about[0]?.hidden,
  'character edit.auto': ({ about }) => !about[0]?.auto,
  'character magic.cause': ({ campaign, random }) =>
    random.pick([...campaign.ruleset.causes.map(({ name }) => name), 'potion of longevity']),
  'character died.date': dateWithin(-300, 0),
  'character list.on': either(yearAgo, dateWithin(-9000, 0)),
  'family birth.date': dateWithin(-700, 0),
  'family house.name': oneOf('Vane', 'de la Pole', '=1', 'Ōe'),
  'fate set.age': between(30, 90),
  'fate strike.day': (situation) => {
    const struck = situation.given.restore && situation.campaign.struck[0];
    return struck ? formatDayOfYear(calendarIn(situation), struck) : dayOfYear(situation);
  },
  'fate reveal.to': oneOf(ALICE, BOB),
  'party add.name': oneOf('Red', 'Blue', 'Gold', 'Équipe', 'N/A'),
  'party edit.name': oneOf('Green', 'The Red Hand'),
  'party edit.party': partyName,
  'party remove.party': partyName,
  'party remove.into': clockName,
  'roster import.file': roster,
  'roster import.age': oneOf('Mature', '20-60', '30'),
  'roster import.values': oneOf('retired=dead', 'Halfing=Halfling'),
  'roster import.columns': oneOf('Status=ignore', 'Group=tags'),
  'roster link.name': ({ campaign }) =>
    campaign.characters.find(({ playerLabel }) => playerLabel)?.playerLabel ?? 'Sam',
  'time advance.party': either(clockName, () => 'all'),
  'time chart.to': dateWithin(-3000, 300),
  'time advance.to': either(dateWithin(1, 4000), dateWithin(1, 4000), occasion),
  'time back.by': oneOf('1d', '3 days', '2 weeks', '1 year'),
  'time back.to': dateWithin(-40, -1),
  'time auto.by': oneOf('1 day', '1 week', '1 month'),
  'time auto.every': oneOf('1', '2'),
};

/** The commands that are at times given a group in place of names. Their other values do not depend on who is meant. */
const TAKE_GROUPS = ['character magic', 'character resume', 'party move'];

/** A flag or a choice needs no entry above. Any other new option fails here until it has one. */
export function valueFor(
  command: string,
  name: string,
  option: Pick<Option, 'kind' | 'choices'>,
  situation: Situation,
) {
  const special = VALUES[`${command}.${name}`];
  if (special) return special(situation);
  const mayBeGroup =
    name === 'character' && TAKE_GROUPS.includes(command) && !situation.about.some(({ hidden }) => hidden);
  if (mayBeGroup && situation.random.chance(0.15)) return groupName(situation);
  if (option.kind === 'flag') return situation.random.chance(0.75);
  if (option.choices) return situation.random.pick(option.choices).value;
  const make = VALUES[name];
  if (!make)
    throw new Error(`The seeded run has no values for ${name}: of /${command}. Add some to test/simulation/values.ts.`);
  return make(situation);
}
