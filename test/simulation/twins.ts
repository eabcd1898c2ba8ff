import { commands } from '../../commands/index.js';
import { panelReply } from '../../src/announce/panel.js';
import { dateOf } from '../../src/calendar/calendar.js';
import { formatDayOfYear } from '../../src/calendar/format.js';
import type { Campaign } from '../../src/campaign/campaign.js';
import { characterById, labelOf } from '../../src/campaign/cast.js';
import { tableView } from '../../src/campaign/table-view.js';
import { suggestValues } from '../../src/runtime/dispatch.js';
import { ALICE, GM } from '../e2e/payloads.js';
import { expectSame } from '../support/stored.js';
import { drawCommand, drawMove } from './moves.js';
import type { Random } from './random.js';
import { describeMove, type Move, PLAYERS, type Table, typed } from './table.js';
import { namesFor, SECRET_WORD } from './values.js';
import { readable, seenByPlayers } from './watchman.js';

// Two copies of a campaign play the same moves, and one of them gets more secrets in between. No player may tell them apart.

const named = (name: string) => commands.find((command) => command.name === name);

/** A move that makes or changes a secret, in a way that gives the table no right to learn of it later. */
async function drawSecret(random: Random, campaign: Campaign, plain: Campaign, hasDms: boolean): Promise<Move> {
  const extra = campaign.characters.filter(({ id }) => !characterById(plain, id));
  const anyone = campaign.characters.length > 0 ? [random.pick(campaign.characters)] : [];
  const draw = (name: string, fixed: object) => drawCommand(random, campaign, named(name), { user: GM, ...fixed });
  if (extra.length === 0 || random.chance(0.15)) {
    return draw(random.pick(['character add', 'character add', 'family birth']), { given: { hidden: true } });
  }
  if (random.chance(0.15)) return draw('remind add', { given: { secret: true, stop: false } });
  if (random.chance(0.1) && hasDms) return { ...typed(GM, `/remind add text:${SECRET_WORD} in:9000y`), place: 'dm' };
  if (random.chance(0.1)) {
    // The tag is the secret, and the GM thinks better of showing it.
    const character = labelOf(random.pick(extra));
    return {
      ...typed(GM, `/character edit hidden:false tags:${SECRET_WORD}`, { character }),
      seed: random.seed(),
      declines: true,
    };
  }
  if (random.chance(0.15)) return typed(GM, `/character edit note:${SECRET_WORD}`, { character: labelOf(anyone[0]) });
  // Any command that takes a character, used on one whom only this twin has.
  const move = await draw(random.pick(commands.filter(({ options }) => options.character)).name, {
    about: [random.pick(extra)],
  });
  const { hidden: _shown, to: _told, player: _whose, stop: _stops, ...raw } = move.input.raw;
  return { ...move, input: { ...move.input, raw } };
}

/** Secrets that would rightly change what happens as time passes, so they come last. */
function lastSecrets({ calendar, characters, today }: Campaign): Move[] {
  const day = formatDayOfYear(calendar, dateOf(calendar, today + 1));
  return [
    ...characters.map((each) =>
      typed(GM, `/fate set age:4321 day:${day}`, {
        character: namesFor({ campaign: { characters, gms: [GM] }, user: GM }, [each]),
      }),
    ),
    typed(GM, `/fate strike day:${day}`),
    typed(GM, `/remind add text:${SECRET_WORD} in:1d secret:true stop:true`),
  ];
}

/** Everything that a player can ask for without changing anything. */
function looksAt(random: Random, campaign: Campaign): Move[] {
  const lines = [
    'campaign show',
    'character list',
    'time show',
    'time month',
    'party list',
    'time history',
    'time chart',
    'remind list',
  ];
  const forbidden = ['fate show', 'campaign log', 'campaign undo', 'campaign export'];
  const year = campaign.calendar.yearOn(campaign.today).year - 10;
  const hidden = campaign.characters.filter((each) => each.hidden).slice(-2);
  const names = [
    ...hidden.flatMap((each) => [each.name, labelOf(each)]),
    random.pick(campaign.characters)?.name ?? 'Ann',
    'Nobody',
  ];
  return [
    ...[...lines, ...forbidden, 'roster export', `character list on:${year}`].map((line) => typed(ALICE, line)),
    ...names.flatMap((character) =>
      ['character show', 'character history', 'family tree'].map((line) => typed(ALICE, line, { character })),
    ),
    typed(ALICE, 'odds', { character: names.at(-2) }),
  ];
}

async function suggestionsAt(table: Table) {
  const asked = commands.flatMap(({ name, options }) =>
    Object.keys(options)
      .filter((option) => ['character', 'tag', 'party', 'reminder'].includes(option))
      .map((option) => [name, option]),
  );
  const all = [];
  for (const [name, option] of asked)
    all.push(await suggestValues(table.app, table.requestOf(ALICE), name, option, { [option]: '' }));
  return all;
}

async function playSecret(twin: Table, move: Move) {
  const panelBefore = readable(panelReply(tableView(twin.campaign)));
  const seen = seenByPlayers(twin, move, await twin.play(move));
  expectSame(seen, { answers: [], posts: [], panel: panelBefore }, `what the players saw of ${describeMove(move)}`);
}

/** False if the twins have parted for a reason that only a GM was told, such as a hidden member in a party to remove. */
async function playAtBoth(plain: Table, twin: Table, move: Move) {
  const turns = [await plain.play(move), await twin.play(move)];
  const [expected, actual] = [plain, twin].map((table, index) => seenByPlayers(table, move, turns[index]));
  const isSameForGm =
    turns[0].accepted === turns[1].accepted && turns[0].outcome.secretOptions === turns[1].outcome.secretOptions;
  if (!PLAYERS.includes(move.user) && !isSameForGm) return false;
  expectSame(actual, expected, `what the players saw of ${describeMove(move)}, with more secrets`);
  return true;
}

/** Whether a roster has a row that adds a character at one table, and edits a hidden one of that name at the other. */
function editsExtraCharacter({ input }: Move, plain: Campaign, twin: Campaign) {
  if (input?.name !== 'roster import') return false;
  const rows = Buffer.from(input.raw.file).toString().split('\n');
  const extra = twin.characters.filter(({ name }) => !plain.characters.some((each) => each.name === name));
  return extra.some(({ name }) => rows.some((row) => row.replace(/^"/, '').startsWith(name)));
}

export function checkTwins(table: Table, random: Random) {
  return table.withOther('copy', (plain) =>
    table.withOther('copy', async (twin) => {
      for (let round = 0; round < 8; round++) {
        await playSecret(twin, await drawSecret(random, twin.campaign, plain.campaign, twin.frontEnd.hasChannels));
        const move = await drawMove(random, plain.campaign, []);
        // An undo would take back a secret at one table, and something else at the other.
        if (move.input?.name === 'campaign undo' || editsExtraCharacter(move, plain.campaign, twin.campaign)) continue;
        if (!(await playAtBoth(plain, twin, move))) return;
      }
      for (const move of lastSecrets(twin.campaign)) await playSecret(twin, move);
      for (const move of looksAt(random, twin.campaign)) await playAtBoth(plain, twin, move);
      expectSame(await suggestionsAt(twin), await suggestionsAt(plain), "a player's suggestions, with more secrets");
    }),
  );
}
