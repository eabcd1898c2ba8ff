import { expect, test } from 'vitest';
import { simpleCalendar } from '../support/calendars.js';
import { times } from '../support/times.js';
import { eventually, openDiscord, textOf } from './harness.js';
import { ALICE, BOB, GM, inChannel, OTHER_CHANNEL } from './payloads.js';

const start = (rules: string, date = '1 March 1650', name = 'A') =>
  `/campaign start name:${name} rules:${rules} date:${date}`;

async function openLimits(...lines: string[]) {
  const discord = await openDiscord();
  await discord.arrange(lines);
  const first = async (line: string, more: object, seat) => {
    const { original } = await discord.interact(discord.payloadOf(seat, line, more));
    await eventually(() => expect(original.embeds).toBeDefined());
    return original;
  };
  return Object.assign(discord, {
    async allows(line: string, more = {}, seat = inChannel(GM)) {
      expect(textOf(await first(line, more, seat)), line).not.toMatch(/^Not done/);
    },
    async refuses(line: string, reason: RegExp, more = {}, seat = inChannel(GM)) {
      const answer = await first(line, more, seat);
      expect([answer.onlyFor, textOf(answer)], line).toEqual([seat.user, expect.stringMatching(reason)]);
    },
  });
}

test('500 visible and 500 hidden characters, and a pause after 10,000 checks', async () => {
  const add = (name: string, hidden: boolean) => `/character add name:${name} race:elf age:60 con:30 hidden:${hidden}`;
  const discord = await openLimits(
    start('tao'),
    ...times(499, (n) => add(`V${n}`, false)),
    ...times(499, (n) => add(`H${n}`, true)),
  );
  for (const hidden of [true, false]) {
    await discord.allows(add('Last', hidden));
    await discord.refuses(add('Extra', hidden), /at most 500/);
  }
  await discord.type(inChannel(GM), '/time advance by:1000y nonstop:true');
  const chronicle = await eventually(
    () => discord.seenBy(ALICE).find((m) => textOf(m).includes('It is now')) ?? expect.unreachable(),
  );
  expect(textOf(chronicle)).toMatch(/stops after 10,000 checks/);
  expect(chronicle.components[0].components).toMatchObject([{ label: 'Continue (GM)' }]);
  const days = String(chronicle.files[0].bytes)
    .split('\n\n')
    .map((day) => day.match(/(survives|fails) the fate check/g)?.length ?? 0)
    .filter(Boolean);
  const checks = days.reduce((a, b) => a + b);
  expect([checks - days.at(-1) < 10_000, checks >= 10_000]).toEqual([true, true]);
});

test('50 campaigns in a server, and an upload of 10 MiB', async () => {
  const discord = await openLimits(...times(49, (n) => `${start('tao', '1 May 1', `C${n}`)} confirm:true`));
  const padded = (size: number) =>
    discord.upload(Buffer.from(JSON.stringify({ calendar: simpleCalendar() }).padEnd(size)));
  const admin = inChannel(GM, { manager: true });
  await discord.refuses('/campaign start name:Big rules:tao', /10 MiB/, padded(10 * 2 ** 20 + 1), admin);
  expect(await discord.agree(admin, '/campaign start name:Big rules:tao', padded(10 * 2 ** 20))).toContain(
    'Big begins',
  );
  await discord.refuses(start('tao'), /at most 50 campaigns/, {}, inChannel(BOB, { channel: OTHER_CHANNEL }));
});

test('30 commands from one user in 10 seconds', async () => {
  const discord = await openLimits();
  const burst = times(31, () => '/deathage race:elf').map((line) =>
    discord.interact(discord.payloadOf(inChannel(ALICE), line)),
  );
  const answers = (await Promise.all(burst)).map(({ original }) => original);
  expect(answers.map(({ onlyFor }) => onlyFor)).toEqual([...Array(30).fill(null), ALICE]);
  expect(textOf(answers[30])).toMatch(/30 commands in 10 seconds/);
  await discord.allows('/deathage race:elf', {}, inChannel(BOB));
});
