import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { eventually, openDiscord, textOf } from './harness.js';
import { ALICE, BOB, CHANNEL, GM, inChannel, inDm } from './payloads.js';

const USERS = { GM, Alice: ALICE, Bob: BOB };
const STEP = /^(\w+)( \(DM\))?> (.*)\n((?: {2}.*\n)*)/gm;

test("the GM's guide plays as written, with the GM in DMs and two players in the channel", async () => {
  const steps = [...readFileSync(new URL('../../docs/gm-guide.md', import.meta.url), 'utf8').matchAll(STEP)];
  const discord = await openDiscord();
  const table = () =>
    textOf(...discord.messages.filter(({ channel, onlyFor }) => channel === CHANNEL && onlyFor === null));
  const lastPosted = (label: string) => [...table().matchAll(new RegExp(`${label}: (\\S+)`, 'g'))].at(-1)?.[1];

  for (const [, who, dm, typed, shown] of steps) {
    const seat = dm ? inDm(USERS[who]) : inChannel(USERS[who]);
    const before = discord.seenBy(seat.user).length;
    const button = /^\[(.*)\]$/.exec(typed)?.[1];
    const line = typed
      .replace(/@(\w+)/, (_, name) => USERS[name])
      .replace('seal:… opening:…', `seal:${lastPosted('Seal')} opening:${lastPosted('Opening')}`);
    if (button)
      await discord.click(
        seat,
        discord.seenBy(seat.user).findLast(({ components }) => JSON.stringify(components ?? []).includes(button)),
        button,
      );
    else await discord.type(seat, line);

    await eventually(() => {
      const replies = textOf(...discord.seenBy(seat.user).slice(before));
      expect(replies).not.toContain('Not done');
      for (const expected of shown.trim().split(/\s*\n\s*/)) expect(replies).toContain(expected);
    });
    if (!table().includes('dies of old age'))
      expect(textOf(...discord.seenBy(ALICE), ...discord.seenBy(BOB))).not.toMatch(/fated|at 71/);
  }
  expect(table()).toMatch(/Aldric dies of old age.*The seal holds/s);
  expect(textOf(...discord.seenBy(ALICE), ...discord.seenBy(BOB))).not.toContain('Hermit');
});
