import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { GM, inChannel } from '../e2e/payloads.js';
import { times } from '../support/times.js';
import { built, type Comparison, MAIN, openStore, payloadOf, sideBySide, startBot } from './rig.js';

const ROLLS = 3000;
const AT_ONCE = 20;
let turn = 0;

/** Enough users that none meets the limit on their pace. */
const someUser = () => String(BigInt(GM) + BigInt(turn++ % 997));
const megabytesOf = ({ bot }) => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(bot.child.pid)])) / 1024;

async function answer({ discord }, seat, line: string) {
  const payload = payloadOf(seat, line);
  await discord.interact(payload);
  const reply = () => discord.messages.findLast(({ interaction, embeds }) => interaction === payload.id && embeds[0]);
  while (!reply()) await once(discord.events, 'request');
  if (reply().onlyFor) throw new Error(`${line} was refused: ${reply().embeds[0].description}`);
}

async function perSecond(count: number, command: () => Promise<void>) {
  const start = performance.now();
  await Promise.all(
    times(AT_ONCE, async () => {
      for (let done = 0; done < count / AT_ONCE; done++) await command();
    }),
  );
  return Math.round(count / ((performance.now() - start) / 1000));
}

export async function measureBots(): Promise<{ comparisons: Comparison[]; rates: [string, number][] }> {
  const store = openStore();
  const tables = times(200, (n) => ({ user: `${BigInt(GM) + BigInt(n)}`, server: `${2n * 10n ** 17n + BigInt(n)}` }));
  const party = [
    '/campaign start name:A rules:myworld date:1 March 1650',
    ...times(8, (n) => `/character add name:C${n} race:elf age:200`),
  ];
  await store.arrange(
    tables.flatMap(() => party),
    (index) => tables[Math.floor(index / party.length)],
  );
  const bots = [await startBot(store.folder, MAIN), await startBot(store.folder, built('./bare-bot.js'))];
  const roll = (bot) => () => answer(bot, inChannel(someUser()), '/deathage race:gray elf');

  const roundTrips = await sideBySide(ROLLS, bots.map(roll));
  const memory = bots.map(megabytesOf);
  const advance = () => {
    const { user, server } = tables[turn++ % tables.length];
    return answer(bots[0], inChannel(user, { server }), '/time advance by:1 month');
  };
  const rates = [
    ['`/deathage`', await perSecond(ROLLS, roll(bots[0]))],
    ['`/time advance` for a party of 8', await perSecond(2000, advance)],
    [
      '`/odds race:gray elf`, with its chart',
      await perSecond(200, () => answer(bots[0], inChannel(someUser()), '/odds race:gray elf')),
    ],
  ];
  await Promise.all(bots.map((bot) => bot.stop()));
  return {
    comparisons: [
      {
        measure: '`/deathage` round trip',
        beside: 'a bare discord.js bot',
        figures: roundTrips,
        unit: 'ms',
        most: 1.2,
      },
      { measure: 'Memory after 3,000 rolls', beside: 'the same', figures: memory, unit: 'MiB', most: 1.1 },
    ],
    rates,
  };
}
