import { commands } from '../../commands/index.js';
import { type Campaign, isGm } from '../../src/campaign/campaign.js';
import type { Form, MenuOption } from '../../src/form.js';
import type { Command } from '../../src/toolkit/command.js';
import type { Option } from '../../src/toolkit/options.js';
import { GM } from '../e2e/payloads.js';
import { times } from '../support/times.js';
import { HABITS, type Habit } from './habits.js';
import { type Random, randomFrom } from './random.js';
import { CAROL, type Move, PLAYERS } from './table.js';
import { SECRET_WORD, valueFor } from './values.js';

/** A button or a menu that somebody has been shown. */
export interface Offer {
  id: string;
  options?: readonly MenuOption[];
  /** Whose move it came from. Anyone else may press it too. */
  user?: string;
}

const CHANCE_OF_EXTRA_OPTION = 0.12;
/** Options whose values depend on nothing else, and that other values depend on. */
const isDrawnFirst = (name: string, option: Option) =>
  option.kind === 'flag' || option.choices || ['livesas', 'adult'].includes(name);

function userFor(random: Random, campaign: Campaign | undefined, { access, name }: Command) {
  if (!campaign || name === 'campaign delete') return GM;
  if (name === 'campaign leave') return random.pick([...PLAYERS, CAROL]);
  // A player tries a GM's command now and then.
  if (random.chance(access.startsWith('gm') ? 0.04 : 0.45)) return random.pick(PLAYERS);
  return isGm(campaign, CAROL) && random.chance(0.2) ? CAROL : GM;
}

function placeFor(random: Random, campaign: Campaign | undefined) {
  if (!campaign) return undefined;
  const channels = campaign.parties.flatMap(({ channel }) => channel ?? []);
  return random.chance(0.75) ? campaign.channel : random.pick(['dm', ...channels]);
}

/** A player mostly names their own characters, and at times anyone at all. */
function subjectsFor(random: Random, campaign: Campaign, user: string, { fits = () => true, several }: Habit) {
  const fitting = campaign.characters.filter((each) => fits(each, campaign));
  const own = fitting.filter(({ player, hidden }) => isGm(campaign, user) || (player === user && !hidden));
  const pool = random.chance(0.92) && own.length > 0 ? own : campaign.characters;
  if (pool.length === 0) return [];
  return [...new Set(times(several && random.chance(0.3) ? 2 : 1, () => random.pick(pool)))];
}

function optionsFor(random: Random, campaign: Campaign | undefined, user: string, command: Command, wanted?: string) {
  const sets = HABITS[command.name]?.sets?.(campaign) ?? [[]];
  const withWanted = sets.filter((set) => set.includes(wanted));
  const chosen = [...random.pick(withWanted.length > 0 ? withWanted : sets), wanted];
  const isPlayer = PLAYERS.includes(user);
  return Object.entries(command.options).filter(([name, { required, forGm }]) => {
    if (required || chosen.includes(name)) return true;
    if (sets.some((set) => set.includes(name))) return false;
    const few = Object.keys(command.options).length < 8;
    return random.chance(isPlayer && forGm ? 0.02 : CHANCE_OF_EXTRA_OPTION * (few ? 2.5 : 1));
  });
}

/** One use of a command, drawn from its declaration. `fixed` may settle its `user`, whom it is `about`, an `option` to give, or values `given`. */
export async function drawCommand(
  random: Random,
  campaign: Campaign | undefined,
  command: Command,
  fixed = {},
): Promise<Move> {
  const user = fixed.user ?? userFor(random, campaign, command);
  const options = optionsFor(random, campaign, user, command, fixed.option);
  if (fixed.about && !options.some(([name]) => name === 'character'))
    options.push(['character', command.options.character]);
  const isAboutSomeone = options.some(([name]) => name === 'character');
  const about = fixed.about ?? (isAboutSomeone ? subjectsFor(random, campaign, user, HABITS[command.name] ?? {}) : []);
  const given = { ...fixed.given };
  const ordered = [
    ...options.filter((each) => isDrawnFirst(...each)),
    ...options.filter((each) => !isDrawnFirst(...each)),
  ];
  for (const [name, option] of ordered)
    given[name] ??= await valueFor(command.name, name, option, { random, campaign, user, given, about });
  const input = { type: 'command', name: command.name, raw: given } as const;
  return { seed: random.seed(), user, place: placeFor(random, campaign), input, declines: random.chance(0.05) };
}

/** Fills in a form. A player at times adds a GM's options, as a client that is not Discord's own could. */
function formFiller(seed: string, campaign: Campaign | undefined, user: string) {
  return ({ fields }: Form) => {
    const random = randomFrom(seed);
    const given =
      random.chance(0.2) && campaign ? { hidden: 'true', dice: '1', deathage: '99', note: SECRET_WORD } : {};
    for (const { name, type, options, required } of fields) {
      if (type === 'file' || !(required || name === 'date' || random.chance(0.7))) continue;
      given[name] = type === 'menu' ? random.pick(options).value : '';
    }
    for (const { name } of fields.filter((field) => given[field.name] === '')) {
      given[name] = String(
        valueFor(
          'form',
          name,
          { kind: 'text' },
          { random, campaign, user, given: { calendar: given.calendar }, about: [] },
        ),
      );
    }
    return given;
  };
}

export function press(random: Random, campaign: Campaign | undefined, { id, options, user: shownTo }: Offer): Move {
  const anyone = random.pick([GM, GM, ...PLAYERS]);
  const user = shownTo && random.chance(0.6) ? shownTo : anyone;
  const seed = random.seed();
  const values = options && { choice: random.pick(options).value };
  return {
    seed,
    user,
    place: campaign?.channel,
    input: { type: 'button', id, values },
    fillIn: formFiller(seed, campaign, user),
  };
}

const isPlayers = ({ player, hidden }) => PLAYERS.includes(player) && !hidden;
const hasSetFate = ({ mortality, death }) => Boolean(mortality.fate?.set) && !death;

/** Moves that lead to what chance alone seldom reaches. */
const NUDGES = {
  'button manual': [{ name: 'character edit', byPlayer: true, fits: isPlayers, option: 'auto', given: { auto: true } }],
  'button approve': [{ name: 'character edit', byPlayer: true, fits: isPlayers, option: 'race' }],
  'button reminders': [{ name: 'remind add' }, { name: 'remind add' }, { name: 'remind list' }],
  'button oldage': [
    { name: 'character magic', fits: ({ death }) => !death, option: 'years', given: { years: '3000' } },
  ],
  'button setback': [
    { name: 'time advance', option: 'by' },
    { name: 'character add' },
    { name: 'campaign undo', option: 'change' },
  ],
  'event shown': [{ name: 'character edit', fits: ({ hidden }) => hidden, option: 'hidden', given: { hidden: false } }],
  'event altered': [
    { name: 'fate set', option: 'age' },
    { name: 'fate reveal', fits: hasSetFate },
  ],
};

/** A try at something that has not succeeded yet: a button that is on offer, an option, or a command that offers a button. */
export function drawMissing(random: Random, campaign: Campaign, offers: readonly Offer[], missing: readonly string[]) {
  const offer = random.pick(offers.filter(({ id }) => missing.includes(`button ${id.split(':')[0]}`)));
  if (offer && random.chance(0.5)) return press(random, campaign, offer);
  const nudge = random.pick(missing.flatMap((each) => NUDGES[each] ?? []));
  if (nudge && random.chance(0.6)) {
    const { name, byPlayer, fits, ...fixed } = nudge;
    const fitting = campaign.characters.filter(fits ?? (() => false));
    const about = fitting.length > 0 ? [random.pick(fitting)] : undefined;
    const user = byPlayer ? (about?.[0].player ?? random.pick(PLAYERS)) : GM;
    return drawCommand(
      random,
      campaign,
      commands.find((command) => command.name === name),
      { user, about, ...fixed },
    );
  }
  const tries = commands
    .filter((command) => weightOf(campaign, command) > 0.1)
    .flatMap((command) => {
      const options = Object.keys(command.options).filter((option) => missing.includes(`/${command.name} ${option}:`));
      const buttons = (command.buttons ?? []).filter(({ name }) => missing.includes(`button ${name}`));
      return [...options.map((option) => ({ command, option })), ...buttons.map(() => ({ command }))];
    });
  const { command, option } = random.pick(tries) ?? {};
  return command && drawCommand(random, campaign, command, { option });
}

function weightOf(campaign: Campaign, { name }: Command) {
  const { weight = () => 1, fits } = HABITS[name] ?? {};
  const isPointless = fits && !campaign.characters.some((each) => fits(each, campaign));
  return weight(campaign) * (isPointless ? 0.05 : 1);
}

/**
 * What happens next at a table: a command, a press of a button that was shown, or the passing of real time. The last few
 * `offers` are the likeliest to be pressed, and the `favourites` are used ten times as often as usual.
 */
export function drawMove(
  random: Random,
  campaign: Campaign,
  offers: readonly Offer[],
  favourites: readonly Command[] = [],
): Move | Promise<Move> {
  if (Object.keys(campaign.running).length > 0 && random.chance(0.08)) {
    return { seed: random.seed(), hours: random.pick([5, 24, 24, 72, 24 * 20, 24 * 45]) };
  }
  if (offers.length > 0 && random.chance(0.25)) {
    return press(random, campaign, random.pick(random.chance(0.6) ? offers.slice(-4) : offers));
  }
  return drawCommand(
    random,
    campaign,
    random.pickBy(commands, (command) => weightOf(campaign, command) * (favourites.includes(command) ? 10 : 1)),
  );
}
