import { hash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { commands } from '../../commands/index.js';
import { suggestValues } from '../../src/app/dispatch.js';
import { TERMINAL } from '../../src/app/front-end.js';
import { loadRecord, recordSizes } from '../../src/store/history.js';
import { gregorianExport } from '../support/calendars.js';
import { startCampaign } from '../support/terminal.js';

const NAMES = ['Ann', 'Bob', 'Cy'];
const name = fc.constantFrom(...NAMES);
const number = (min: number, max: number) => fc.integer({ min, max });
const by = (user: string, line: fc.Arbitrary<string>) => line.map((text) => [text, user]);
const about = (write: (who: string, amount: number) => string, amount = number(1, 20)) =>
  fc.tuple(name, amount).map(([who, n]) => write(who, n));

const publicStep = fc.oneof(
  by(
    'alice',
    about((who, age) => `/character add name:${who} race:human age:${age} str:18/50 con:12`, number(10, 80)),
  ),
  by(
    'gm',
    about((who) => `/character add name:${who} race:half-orc class:fighter con:9`),
  ),
  by(
    'gm',
    about((who, years) => `/character magic character:${who} years:${years}`, number(-30, 30)),
  ),
  by(
    'alice',
    about((who) => `/character magic character:${who} cause:potion of longevity`),
  ),
  by(
    'alice',
    about((who, con) => `/character edit character:${who} con:${con}`),
  ),
  by(
    'gm',
    about((who, age) => `/character edit character:${who} age:${age * 4}`),
  ),
  by(
    'gm',
    about(
      (who, n) =>
        `/character edit character:${who} race:${['elf', 'human', 'kender', 'halfling'][n % 4]} birthday:${n} May`,
    ),
  ),
  by(
    'gm',
    fc
      .tuple(fc.constantFrom('died', 'raise', 'raise', 'remove', 'pause', 'resume'), name)
      .map(([what, who]) => `/character ${what} character:${who}`),
  ),
  by(
    'gm',
    about((who) => `/fatecheck character:${who}`),
  ),
  by(
    'gm',
    about((who, n) =>
      n > 10
        ? `/character magic character:${who} days:${n * 70 - 1000}`
        : `/character reincarnate character:${who} race:human confirm:true`,
    ),
  ),
  by(
    'gm',
    about((who) => `/family birth name:Kid parents:${who}`),
  ),
  by('gm', fc.constant('/campaign edit file:calendar.json')),
  by(
    'gm',
    number(0, 1).map((n) => `/campaign rules ${n ? 'shock' : 'raising'}:true`),
  ),
  by(
    'gm',
    about((who, n) => (n > 10 ? '/party add name:Red' : `/party move character:${who} party:Red confirm:true`)),
  ),
  by(
    'gm',
    number(1, 3000).map((days) => `/time advance by:${days}d party:Red nonstop:true confirm:true`),
  ),
  by(
    'alice',
    about((who, n) => `/remind add text:Rent every:${n}y character:${who}`),
  ),
  by(
    'alice',
    about((who, n) => `/character edit character:${who} auto:${n > 8} tags:t${n % 3}`),
  ),
  by(
    'gm',
    about((who, n) => `/character add name:${who} race:Ogre livesas:half-orc birthday:${1590 + n} kind:npc`),
  ),
  by(
    'gm',
    number(1, 3000).map((days) => `/time advance by:${days}d confirm:true`),
  ),
  by(
    'gm',
    number(1, 12).map((years) => `/time advance by:${years}y nonstop:true confirm:true`),
  ),
);

const secretStep = fc.oneof(
  by(
    'gm',
    about((who, age) => `/character add name:${who} race:human age:${age * 6} con:8 hidden:true player:alice`),
  ),
  by(
    'gm',
    about((who, years) => `/character magic character:${who} (hidden) years:${years}d6`),
  ),
  by(
    'gm',
    about((who) => `/character remove character:${who} (hidden)`),
  ),
  by(
    'gm',
    about((who, day) => `/fate set character:${who} age:${4000 + day} day:${day} May`),
  ),
  by(
    'gm',
    about((who) => `/fate reveal character:${who} to:bob`),
  ),
  by(
    'gm',
    about((who) => `/family birth name:Heir parents:${who} hidden:true`),
  ),
  by(
    'gm',
    about((who) => `/family link character:Ann spouse:${who} (hidden)`),
  ),
  by(
    'gm',
    about((who, n) => `/remind add text:Plot in:${n}y character:${who} (hidden)`),
  ),
  by(
    'gm',
    number(1, 20).map((n) => `/remind add text:Rent every:${n}y secret:true`),
  ),
  by(
    'gm',
    about((who) => `/party move character:${who} (hidden) party:Red`),
  ),
  by(
    'gm',
    about((who, n) => `/character edit character:${who} note:secret ${n}`),
  ),
  by(
    'gm',
    number(1, 20).map((day) => `/fate strike day:${day} May`),
  ),
);

const steps = fc.array(fc.oneof({ weight: 4, arbitrary: publicStep }, secretStep), { minLength: 8, maxLength: 20 });

async function play(rules: string, list: string[][]) {
  const game = await startCampaign(`rules:${rules} date:1 March 1650`);
  writeFileSync('calendar.json', JSON.stringify(gregorianExport()));
  for (const [line, user] of list) await game.answer(line, user);
  expect(game.reported).toEqual([]);
  return game;
}

/** Each character's history, without regard to which command wrote what. */
function lives(game, id = 1) {
  const events = recordSizes(game.app.db, id)
    .map((each) => loadRecord(game.app.db, each.id))
    .flatMap(({ character, undone, events }) => (undone ? [] : events.map((event) => ({ character, ...event }))));
  return events
    .filter(({ type }) => type !== 'undone' && type !== 'imported')
    .sort((a, b) => a.character.localeCompare(b.character));
}

describe.each(['myworld', 'tao', '2e'])('under %s', (rules) => {
  const runs = { numRuns: 20 };

  test('one long advance equals many short ones', async () => {
    await fc.assert(
      fc.asyncProperty(steps, fc.array(number(1, 6000), { minLength: 2, maxLength: 8 }), async (list, strides) => {
        const advance = (days: number) => [`/time advance by:${days}d party:all nonstop:true confirm:true`, 'gm'];
        const long = await play(rules, [...list, advance(strides.reduce((a, b) => a + b))]);
        const short = await play(rules, [...list, ...strides.map(advance)]);
        expect([short.state(), lives(short)]).toEqual([long.state(), lives(long)]);
      }),
      runs,
    );
  });

  test('a refusal changes nothing; undo restores the state, and doing it again gives the same dice', async () => {
    await fc.assert(
      fc.asyncProperty(steps, async (list) => {
        const game = await play(rules, []);
        for (const [line, user] of list.filter(([text]) => !text.includes('to:bob'))) {
          const [rows, before] = [game.rows(), [game.state(), lives(game)]];
          const first = await game.answer(line, user);
          if (!first.ok) {
            expect(game.rows()).toEqual(rows);
            continue;
          }
          await game.run('/campaign undo confirm:true');
          expect([game.state(), lives(game)]).toEqual(before);
          expect(await game.answer(line, user)).toEqual(first);
        }
      }),
      runs,
    );
  });

  test('export then import is the same campaign, now and a century on', async () => {
    await fc.assert(
      fc.asyncProperty(steps, async (list) => {
        const game = await play(rules, list);
        await game.run(`/campaign import file:${(await game.result('/campaign export')).file}`);
        expect([game.state(2), lives(game, 2)]).toEqual([{ ...game.state(1), bound: {} }, lives(game, 1)]);
        for (const line of ['/time advance by:100y nonstop:true confirm:true', '/campaign use name:Saltmarsh'])
          await game.run(line);
        await game.run('/time advance by:100y nonstop:true confirm:true');
        expect(game.state(2)).toEqual(game.state(1));
      }),
      runs,
    );
  });

  test('two campaigns that differ only in secrets look the same to a player', async () => {
    const caller = {
      user: 'alice',
      frontEnd: TERMINAL,
      server: 'terminal',
      channel: null,
      parent: null,
      managesServer: false,
    };
    const looks = [
      ...[
        '/campaign show',
        '/character list',
        '/time show',
        '/party list',
        '/time history',
        '/character list on:1640',
        '/remind list',
        '/fate show',
        '/campaign undo',
        '/campaign export',
      ],
      ...[...NAMES, 'Ann (hidden)', 'Nobody'].flatMap((who) => [
        `/character show character:${who}`,
        `/character history character:${who}`,
      ]),
    ];
    async function seen(list: string[][], secrets: string[][][]) {
      const game = await play(rules, []);
      const views = [];
      for (const [index, [line, user]] of list.entries()) {
        // A GM's "Ann" falls to the hidden one when no visible one exists, which would be a secret step, not this one.
        const target = /(?:character|parents):(\w+)/.exec(line)?.[1];
        if (target && !game.state().characters.some((each) => each.name === target && !each.hidden)) continue;
        if (line.includes('reincarnate')) continue;
        const answer = await game.answer(line, user);
        if (user === 'alice') views.push(answer);
        // Nobody visible may die of age or be reborn, since that rightly makes a secret public.
        for (const who of [...NAMES, 'Kid']) await game.answer(`/fate set character:${who} age:3000`);
        for (const [secret] of secrets[index] ?? []) await game.answer(secret);
      }
      for (const line of looks) views.push(await game.answer(line, 'alice'));
      views.push(readFileSync((await game.result('/roster export', 'alice')).file, 'utf8'));
      for (const line of ['/odds character:Ann', '/family tree character:Ann', '/time chart']) {
        const { ok, result, text, error } = await game.answer(line, 'alice');
        views.push(ok ? [text.replace(result.file, ''), hash('sha256', readFileSync(result.file))] : error);
      }
      for (const command of commands.filter(({ options }) => options.character)) {
        views.push(await suggestValues(game.app, { id: null, caller }, command.name, 'character', { character: '' }));
      }
      return views;
    }
    const secrets = fc.array(fc.array(secretStep, { maxLength: 2 }), { minLength: 12, maxLength: 12 });
    await fc.assert(
      fc.asyncProperty(fc.array(publicStep, { minLength: 8, maxLength: 12 }), secrets, async (list, hidden) => {
        expect(await seen(list, hidden)).toEqual(await seen(list, []));
      }),
      { numRuns: 12 },
    );
  });
});
