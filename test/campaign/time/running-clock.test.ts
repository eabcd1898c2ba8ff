import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { formatDate } from '../../../src/calendar/format.js';
import { parseZone } from '../../../src/calendar/real-time.js';
import { runDueClocks } from '../../../src/runtime/running-clocks.js';
import { loadCampaign } from '../../../src/store/campaigns.js';
import { plainText } from '../../../src/views/plain-text.js';
import { ALICE } from '../../e2e/payloads.js';
import { wordsOf } from '../../support/on-discord.js';
import { queuedReplies } from '../../support/outbox.js';
import { openScene } from '../../support/scene.js';
import { scratchFolder } from '../../support/scratch.js';

const [HOUR, DAY] = [3_600_000, 86_400_000];

/** A campaign on Discord whose clock runs, and a real time that the test moves. */
async function running(rules: string, start: string, options = '', ...lines: string[]) {
  const { app, run, send } = openScene(join(scratchFolder(), 'lifethread.db'));
  onTestFinished(() => app.db.close());
  let now = Date.parse(start);
  app.now = () => now;
  for (const line of [`/campaign start name:A rules:${rules} date:1 March 1650`, ...lines, `/time auto ${options}`])
    await run(line);
  const campaign = () => loadCampaign(app.db, 1);
  return {
    run,
    press: (id: string) => send({ type: 'button', id }),
    offered: () => queuedReplies(app.db).flatMap(({ reply }) => reply.buttons ?? []),
    waiting: () => queuedReplies(app.db).map(({ reply }) => reply.title),
    today: () => formatDate(campaign().calendar, campaign().today),
    /** Lets real time pass, and gives what the running clock then queued for the table and for the GM. */
    async after(ms: number) {
      app.db.run('DELETE FROM outbox');
      now += ms;
      await runDueClocks(app, () => undefined);
      const queued = (kind: string) =>
        queuedReplies(app.db)
          .filter(({ destination }) => destination.startsWith(kind))
          .map(({ reply }) => plainText(reply))
          .join('\n');
      return { table: queued('channel'), gm: queued('user') };
    },
  };
}

test('a week of downtime is made up once, quiet days post nothing and are one undo step, and undone days stay undone', async () => {
  const clock = await running(
    'myworld',
    '2026-01-01T12:00Z',
    '',
    '/character add name:Ann race:human birthday:1 June 1630',
  );
  expect(await clock.after(7 * DAY)).toEqual({ table: '', gm: '' });
  await clock.after(0);
  await clock.after(DAY);
  expect(clock.today()).toBe('9 March 1650');
  await clock.run('/campaign undo confirm:true');
  await clock.after(HOUR);
  expect(clock.today()).toBe('1 March 1650');
  await clock.after(DAY);
  expect(clock.today()).toBe('2 March 1650');
  for (let month = 0; month < 3; month++) await clock.after(30 * DAY);
  expect((await clock.after(DAY)).table).toMatch(/1 June 1650.*Ann is 20/s);
});

test.each([
  ['spring, at an hour that is skipped', '2026-03-27T12:00Z', '1:30'],
  ['autumn, at an hour that comes twice', '2026-10-23T12:00Z', '1:30am'],
  ['spring, in the evening', '2026-03-27T12:00Z', '6pm'],
])('summer time neither skips nor doubles a day: %s', async (_when, start, at) => {
  const clock = await running('myworld', start, `at:${at} zone:london`);
  for (let hours = 0; hours < 4 * 48; hours++) await clock.after(HOUR / 2);
  expect(clock.today()).toBe('5 March 1650');
});

test('it keeps to the local hour after summer time begins, and refuses an unknown zone with near ones', async () => {
  const clock = await running('myworld', '2026-03-27T12:00Z', 'at:18:00 zone:Europe/London every:3 by:1 week');
  await clock.after(Date.parse('2026-03-29T16:59Z') - Date.parse('2026-03-27T12:00Z'));
  expect(clock.today()).toBe('1 March 1650');
  await clock.after(60_000);
  expect(clock.today()).toBe('8 March 1650');
  await expect(clock.run('/time auto zone:BST')).rejects.toThrow(/several time zones/);
  await expect(clock.run('/time auto zone:Europe/Lundon')).rejects.toThrow(/Nearest: Europe\/London/);
});

test('it waits at a due check, and makes up the days afterwards', async () => {
  const clock = await running(
    'tao',
    '2026-01-01T12:00Z',
    '',
    `/character add name:Ann race:human age:62 con:12 player:${ALICE}`,
    '/fate set character:Ann date:3 March 1650',
  );
  expect((await clock.after(5 * DAY)).table).toMatch(/Fate check due/);
  expect([await clock.after(2 * DAY), clock.today()]).toEqual([{ table: '', gm: '' }, '3 March 1650']);
  await clock.run('/fatecheck character:Ann dice:1');
  await clock.after(0);
  expect(clock.today()).toBe('8 March 1650');
});

test("it warns the GMs once, a week before a player's death, and then passes it with the seal shut", async () => {
  const clock = await running(
    'myworld',
    '2026-01-01T12:00Z',
    '',
    '/character add name:Ann race:human age:70 deathage:70 deathday:11 March birthday:1 June',
  );
  const days = [];
  for (let day = 0; day < 12; day++) days.push(await clock.after(DAY));
  expect(days.flatMap(({ gm }, day) => (gm ? [day + 2] : []))).toEqual([4]);
  expect(days.flatMap(({ table }) => table || [])).toEqual([expect.stringMatching(/11 March 1650.*Died of old age/s)]);
  expect(JSON.stringify(days.map(({ table }) => table))).not.toMatch(/Opening|salt/);
  expect(clock.today()).toBe('13 March 1650');
});

test('a death that is already near when it starts is warned of at once, and only then', async () => {
  const ann = '/character add name:Ann race:human age:70 deathage:70 deathday:4 March birthday:1 June';
  const clock = await running('myworld', '2026-01-01T12:00Z', '', ann);
  expect(clock.waiting()).toContain('A character will soon die of old age');
  expect((await clock.after(DAY)).gm).toBe('');
});

test('days that led to a due check stay undone, though more were owed', async () => {
  const clock = await running(
    'tao',
    '2026-01-01T12:00Z',
    '',
    '/character add name:Ann race:human age:62 con:12',
    '/fate set character:Ann date:3 March 1650',
  );
  await clock.after(5 * DAY);
  await clock.run('/campaign undo confirm:true');
  expect([(await clock.after(HOUR)).table, clock.today()]).toEqual(['', '1 March 1650']);
});

test('a player cannot make their character an NPC, whose seal it would open', async () => {
  const clock = await running(
    'myworld',
    '2026-01-01T12:00Z',
    '',
    `/character add name:Ann race:human age:20 player:${ALICE}`,
  );
  await expect(clock.run('/character edit character:Ann kind:npc', { user: ALICE })).rejects.toThrow(/Only a GM/);
});

test('after a gap of over 30 real days it runs on, and the GMs decide whether to make the gap up', async () => {
  const clock = await running('myworld', '2026-01-01T12:00Z');
  await clock.after(30 * DAY);
  expect(clock.today()).toBe('31 March 1650');
  expect((await clock.after(40 * DAY)).gm).toMatch(/not run for 39 real days.*add the 40 days/s);
  expect(clock.today()).toBe('31 March 1650');
  const [{ id }] = clock.offered();
  await clock.after(DAY);
  expect(clock.today()).toBe('1 April 1650');
  expect(wordsOf(await clock.press(id))).toContain('11 May 1650');
  expect(wordsOf(await clock.press(id))).toContain('out of date');
  expect(clock.today()).toBe('11 May 1650');
});

test("a host's clock that jumps a year and comes back neither moves the campaign nor stops it", async () => {
  const clock = await running('myworld', '2026-01-01T12:00Z');
  await clock.after(365 * DAY);
  const [{ id }] = clock.offered();
  await clock.after(-365 * DAY);
  expect(clock.today()).toBe('1 March 1650');
  expect(wordsOf(await clock.press(id))).toContain('out of date');
  await clock.after(DAY);
  expect(clock.today()).toBe('2 March 1650');
});

test.each([
  ['Kyiv', 'Europe/Kyiv'],
  ['kolkata', 'Asia/Kolkata'],
  ['Ho Chi Minh', 'Asia/Ho_Chi_Minh'],
  ['Nuuk', 'America/Nuuk'],
  ['Europe/Kyiv', 'Europe/Kyiv'],
])('%s is a zone and keeps its name, though Intl lists it under an older name', (typed, timeZone) => {
  expect(parseZone(typed)).toBe(timeZone);
});

test('three quiet days on three clocks are three days', async () => {
  const clock = await running(
    'myworld',
    '2026-01-01T12:00Z',
    'party:all',
    '/party add name:Red',
    '/party add name:Blue',
  );
  for (let day = 0; day < 3; day++) await clock.after(DAY);
  expect(wordsOf(await clock.run('/campaign undo confirm:true'))).toContain('3 quiet days');
});
