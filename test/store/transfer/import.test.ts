import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadCampaign } from '../../../src/store/campaigns.js';
import { exportFile } from '../../../src/store/transfer/export.js';
import { fantasyCalendar } from '../../support/calendars.js';
import { mutationsOf } from '../../support/mutate.js';
import { sampleSize } from '../../support/samples.js';
import { startCampaign } from '../../support/terminal.js';

async function exported(rules = 'myworld') {
  const game = await startCampaign(`rules:${rules} date:1 March 1650`);
  await game.run('/character add name:Ann race:human age:62 con:12', 'alice');
  const text = readFileSync((await game.result('/campaign export')).file, 'utf8');
  return { game, text };
}

test('an export reads the same gzipped, or with a byte-order mark and CRLF', async () => {
  const { game, text } = await exported();
  await game.run(`/campaign import file:${game.file(gzipSync(text))}`);
  await game.run(`/campaign import file:${game.file(`\ufeff${text.replaceAll('\n', '\r\n')}`)}`);
  expect([game.state(2), game.state(3)]).toEqual([game.state(1), game.state(1)]);
});

test.each([
  ['a command', () => '/character add name:Bo race:human age:30 str:16'],
  ['a roster', (game) => `/roster import confirm:true file:${game.file('Name,Race,Age,Str\nBo,Human,30,16')}`],
])('a plain Strength given by %s survives an export', async (_route, line) => {
  const game = await startCampaign();
  await game.run(line(game));
  await game.run(`/campaign import file:${(await game.result('/campaign export')).file}`);
  expect(game.state(2)).toEqual(game.state(1));
  expect((await game.run('/character history character:Bo')).text).toContain('Has Str 16 (already adjusted');
});

test('an export that does not read back is still handed over, with a warning and a line for the host', async () => {
  const game = await startCampaign();
  await game.run('/character add name:Ann race:human age:30');
  expect((await game.run('/campaign export')).text).not.toContain('Warning');
  game.app.db.run("UPDATE history SET entries = json_set(entries, '$[0].age', -1)");
  const { text, result } = await game.answer('/campaign export');
  expect(text).toContain('Warning: the bot could not read this file back');
  expect(readFileSync(result.file, 'utf8')).toContain('"name":"Ann"');
  expect(game.reported.splice(0)).toMatchObject([{ message: expect.stringContaining('history[0].entries[0].age') }]);
  await game.run('/campaign delete confirm:true');
});

test('whoever imports is the only GM, and the players keep their characters', async () => {
  const { game, text } = await exported();
  await game.run(`/campaign import file:${game.file(text)}`, 'bob');
  expect(game.state(2)).toMatchObject({ gms: ['bob'], characters: [{ player: 'alice' }] });
});

test('an export that would be too large is gzipped, then has its routine history summed up, and still imports', async () => {
  const game = await startCampaign('rules:tao date:1 March 1650');
  for (let n = 0; n < 6; n++) await game.run(`/character add name:C${n} race:human age:150 con:18 hidden:${n === 0}`);
  const campaign = loadCampaign(game.app.db, 1);
  const whole = exportFile(game.app.db, campaign, 1e7);
  expect(exportFile(game.app.db, campaign, whole.bytes.length - 1)).toMatchObject({
    extension: 'json.gz',
    isSummarized: false,
  });
  const small = exportFile(game.app.db, campaign, 6000);
  expect([small.isSummarized, small.bytes.length <= 6000]).toEqual([true, true]);
  await game.run(`/campaign import file:${game.file(small.bytes)}`);
  expect(game.state(2)).toEqual(game.state(1));
  expect((await game.run('/character history character:C1', 'alice')).text).toMatch(
    /imported from a file.*routine events up to this day/s,
  );
  expect(() => exportFile(game.app.db, campaign, 100)).toThrow(/lifethread backup/);
});

test.each([
  ['truncated', (text) => text.slice(0, 500), /not valid JSON/],
  ['a truncated gzip', (text) => gzipSync(text).subarray(0, 200), /cannot be unzipped/],
  ['a gzip bomb', () => gzipSync(Buffer.alloc(40e6, ' ')), /too large/],
  ['foreign', () => fantasyCalendar(), /not a Lifethread campaign export/],
  ['not text', () => Buffer.from([0xff, 0xfe, 0x7b, 0]), /not UTF-8/],
  ['newer', (text) => text.replace(/"version":\d+/, '"version":99'), /newer Lifethread/],
  ['of an unknown race', (text) => text.replace('"race":"Human"', '"race":"Ogre"'), /characters\[0\]: has a race/],
  [
    'born on no day',
    (text) => text.replace(/"birthday":\{"month":\d+/, '"birthday":{"month":12'),
    /a day that the calendar lacks/,
  ],
  [
    'changed under its seal',
    (text) => text.replace('"rolled":{"age":', '"rolled":{"age":1'),
    /does not match its seal/,
  ],
  [
    'changed in its fated day',
    (text) =>
      text.replace(
        /("rolled":\{"age":\d+,"day":\{"month":)(\d+)/,
        (_, head, month) => head + ((Number(month) + 2) % 12),
      ),
    /does not match its seal/,
  ],
  [
    'changed in a fated die',
    (text) => text.replace(/"sides":100,"faces":\[(\d+)/, (_, face) => `"sides":100,"faces":[${(face % 100) + 1}`),
    /does not match its seal/,
  ],
  ['set a billion days on', (text) => text.replace(/"today":\d+/, '"today":1000000000'), /today: is out of range/],
  ['damaged in its history', (text) => text.replace('"type":"joined"', '"type":7'), /history\[0\].entries\[0\].type/],
])('an import that is %s changes nothing, and says why', async (_case, damage, reason) => {
  const { game, text } = await exported();
  const before = game.rows();
  expect(await game.refusal(`/campaign import file:${game.file(damage(text))}`)).toMatch(reason);
  expect(game.rows()).toEqual(before);
});

test.each(['myworld', 'tao'])('a damaged %s export is refused, or makes a campaign that plays', async (rules) => {
  const { game, text } = await exported(rules);
  await fc.assert(
    fc.asyncProperty(mutationsOf(JSON.parse(text)), async (bytes) => {
      if ((await game.answer(`/campaign import file:${game.file(bytes)}`)).ok) {
        for (const line of ['/character list', '/fate show', '/time show']) await game.run(line);
        await game.answer('/time advance by:90y nonstop:true confirm:true');
        await game.answer('/character history character:Ann');
        await game.run('/campaign delete confirm:true');
      }
      expect(game.reported).toEqual([]);
    }),
    { numRuns: sampleSize(60, 300) },
  );
});
