import { statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { dispatch } from '../../../src/runtime/dispatch.js';
import { openSqlite } from '../../../src/store/connection.js';
import { openDatabase } from '../../../src/store/database.js';
import { MIGRATIONS } from '../../../src/store/migrations.js';
import { DISCORD } from '../../../src/toolkit/request.js';
import { CHANNEL, GM, SERVER } from '../../e2e/payloads.js';
import { runProgram } from '../../support/program.js';
import { expectSameAnswers, fixturesOf } from '../../support/releases.js';
import { openTerminal, startCampaign } from '../../support/terminal.js';

const { path: fixture, read, writeDatabase, openCampaign } = fixturesOf(1);

function openVersion1() {
  const game = openTerminal();
  writeDatabase(game.path);
  return game;
}

const without = (keys: string[], play) =>
  JSON.parse(JSON.stringify(play, (key, value) => (keys.includes(key) ? undefined : value)));

/** How the recorded play differs under the corrections to the rules that the changelog lists. */
const LATER_RULES = {
  // 3.5 has no potion of its own. House rules are named in a new seal.
  ansalon: (play) => [
    {
      user: 'gm',
      line: `/campaign rules file:${fixture('../house-rules/potion.json')} confirm:true`,
      ok: true,
      result: {},
      dice: '',
    },
    ...without(['seal', 'opening'], play),
  ],
  // Ann's Strength of 18/76 becomes 19 when she is Mature again.
  tao: (play) => without(['str', 'exceptionalStrength'], play),
};

describe.each(['marsh', 'flanaess', 'realms', 'ansalon', 'tao'])('the campaign %s', (name) => {
  const { looks, undo, ...recorded } = read(`${name}-answers.json`);
  const play = LATER_RULES[name]?.(recorded.play) ?? recorded.play;

  test('reads and plays on as it did, from the database', async () => {
    await expectSameAnswers(await openCampaign(name), [...looks, ...play]);
  });

  test('undoes every step as it did', async () => {
    await expectSameAnswers(await openCampaign(name), undo);
  });

  test('reads and plays on as it did, from its export written out again in the present format', async () => {
    const game = openTerminal();
    await game.run(`/campaign import file:${fixture(`${name}.json`)}`);
    await expectSameAnswers(game, looks);
    await game.run(`/campaign import file:${(await game.result('/campaign export')).file}`);
    await expectSameAnswers(game, [...looks, ...play]);
  });

  test('can be left, and still undoes to its start with no trace of the leaver', async () => {
    const game = await openCampaign(name);
    await game.run('/campaign leave confirm:true', 'alice');
    while ((await game.answer('/campaign undo confirm:true')).ok) {
      expect(JSON.stringify(await game.result('/character list'))).not.toContain('alice');
    }
    expect([(await game.result('/campaign show')).characters, game.reported]).toEqual([0, []]);
  });
});

test('seeds give the dice that they gave', async () => {
  await expectSameAnswers(openTerminal(), read('seeded-answers.json'));
});

test('a seal that version 1 made is opened, and verifies', async () => {
  const game = openVersion1();
  await game.run('/campaign use name:Marsh');
  const { seal } = read('marsh.json').characters.find(({ name }) => name === 'Hiss');
  const { opening } = await game.result('/fate reveal character:Hiss confirm:true');
  expect(await game.result(`/verify seal:${seal} opening:${opening}`)).toMatchObject({ valid: true });
});

test('its buttons say that they are out of date', async () => {
  const { app } = openVersion1();
  const buttons = read('buttons.json');
  const caller = { user: GM, frontEnd: DISCORD, server: SERVER, channel: CHANNEL, parent: null, managesServer: false };
  const press = (name: string) => dispatch(app, { id: null, caller }, { type: 'button', id: buttons[name] });
  for (const name of Object.keys(buttons)) expect((await press(name)).message).toMatch(/out of date/);
});

describe('a migration that does not finish leaves version 1 intact', () => {
  const contents = (path: string) => {
    const db = openSqlite(path);
    const tables = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").all();
    const rows = [
      db.prepare('PRAGMA user_version').get(),
      ...tables.map(({ name }) => db.prepare(`SELECT * FROM ${name}`).all()),
    ];
    db.close();
    return rows;
  };

  test('when it fails', async () => {
    const game = openVersion1();
    const before = contents(game.path);
    const migrations = [MIGRATIONS[0], `${MIGRATIONS[1]} NOT SQL`];
    expect(() => openDatabase(game.path, { migrations }).get('SELECT 1')).toThrow(
      expect.objectContaining({ cause: expect.objectContaining({ message: expect.stringMatching(/syntax/) }) }),
    );
    expect(contents(game.path)).toEqual(before);
    await game.run('/campaign use name:Tao');
  });

  test('when it is killed', async () => {
    const game = openVersion1();
    const before = contents(game.path);
    expect(runProgram(game.path, ['/time show'], /^COMMIT/).signal).toBe('SIGKILL');
    expect(statSync(`${game.path}-wal`).size, 'the size of the unfinished migration').toBeGreaterThan(0);
    expect(contents(game.path)).toEqual(before);
    await game.run('/campaign use name:Tao');
  });
});

test('its house rules keep their meaning, however odd', async () => {
  const game = await startCampaign();
  const load = (rules: object) =>
    game.run(`/campaign rules file:${game.file({ version: 1, extends: 'myworld', ...rules })} confirm:true`);
  const age = async (options: string) => (await game.result(`/startingage ${options}`)).age;
  await load({ classes: [{ name: 'Samurai' }], races: [{ name: 'Human', startingAge: '50+1d6' }] });
  expect([await age('race:human class:samurai dice:4'), await age('race:human class:barbarian dice:4')]).toEqual([
    54, 54,
  ]);
  await load({
    races: [
      { name: 'Orc\u3164', like: 'Elf' },
      { name: 'Orc', like: 'Human', startingAges: { [`Fighter${' '.repeat(300)}`]: '20' } },
    ],
  });
  expect(await age('race:orc class:fighter')).toBe(20);
});

test('names that are only emoji keep their keys, and a child keeps the category of the rules in JSON', async () => {
  const game = await startCampaign();
  for (const name of ['👨‍👩‍👧', '👨👩👧']) {
    expect(await game.result(`/character add name:${name} race:elf age:30`)).toMatchObject({
      category: 'Young adult',
      child: true,
    });
  }
});
