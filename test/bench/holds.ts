import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { ALICE, clickPayload, GM, inChannel } from '../e2e/payloads.js';
import { untilPrinted } from '../e2e/process.js';
import { fantasyCalendar } from '../support/calendars.js';
import { times } from '../support/times.js';
import { built, MAIN, openStore, payloadOf, startBot } from './rig.js';

const place = (n: number) => ({ channel: `30000000000000010${n}` });
const [CHECKS, HEAVY_LINES, FATES, EMPTY] = times(4, place);
const CENTURIES = '/time advance by:10000y nonstop:true';

/** Con 15 keeps the visible characters just under the pause, so that the hidden ones are followed to the end. */
function fullCampaign(name: string, rules: string, age: number) {
  return [
    `/campaign start name:${name} rules:${rules} date:1 March 1650`,
    ...times(
      1000,
      (n) =>
        `/character add name:C${n} race:human age:${age} con:${n < 500 ? 15 : 30} hidden:${n >= 500} player:${ALICE}`,
    ),
  ];
}

/** The heaviest requests that the limits allow, and the longest that each holds the built bot's event loop. */
export async function measureHolds(): Promise<[string, number][]> {
  const store = openStore();
  await store.arrange(fullCampaign('Checks', 'tao', 60), () => CHECKS);
  await store.arrange([...fullCampaign('Heavy', 'tao', 60), '/campaign rules lines:100d2'], () => HEAVY_LINES);
  const hasteAll = `/character magic cause:haste character:${times(1000, (n) => `C${n}`)}`;
  await store.arrange([...fullCampaign('Fates', 'myworld', 20), ...times(50, () => hasteAll)], () => FATES);
  const { discord, bot, stop } = await startBot(store.folder, '--import', built('./probe.js'), MAIN);
  const holds = [];
  let readings = 0;

  async function reading() {
    bot.child.kill('SIGUSR2');
    await untilPrinted(bot, `hold ${++readings} `);
    return Number(bot.stdout.trim().split(' ').at(-1));
  }
  async function send(payload) {
    const { original } = await discord.interact(payload);
    while (!original.embeds) await once(discord.events, 'request');
    await sleep(1500);
    return original;
  }
  async function measure(name: string, payload, refusal = false) {
    await reading();
    await sleep(50);
    const answer = await send(payload);
    if ((answer.embeds[0].title === 'Not done') !== refusal)
      throw new Error(`${name}: ${answer.embeds[0].description}`);
    holds.push([name, await reading()]);
    return answer;
  }
  const typed = (where, line: string, bytes?: Buffer) =>
    payloadOf(inChannel(GM, where), line, bytes && { file: { size: bytes.length, url: discord.host(bytes) } });
  const json = (value: object) => Buffer.from(JSON.stringify(value));

  await measure('The first `/odds con:30`, which loads the chart libraries', typed(EMPTY, '/odds con:30'));
  await measure('500 visible and 500 hidden, advanced nonstop until all are dead', typed(CHECKS, CENTURIES));
  const exported = await measure('Exporting that campaign', typed(CHECKS, '/campaign export'));
  await measure('Importing it', typed(EMPTY, '/campaign import', exported.files[0].bytes));
  await measure('Undoing that advance', typed(CHECKS, '/campaign undo'));
  await measure(
    'Deleting the imported copy',
    clickPayload(inChannel(GM, EMPTY), await send(typed(EMPTY, '/campaign delete')), 'Delete'),
  );
  await measure('The same advance with a line of 100 dice', typed(HEAVY_LINES, CENTURIES));
  await measure('`/odds` on that line, up to its refusal', typed(HEAVY_LINES, '/odds con:30'), true);
  await measure('`/fate show` for 1,000 characters', typed(FATES, '/fate show'));
  await measure(
    'Ageing 1,000 characters by `100d2` each',
    typed(FATES, `/character magic years:100d2 character:${times(1000, (n) => `C${n}`)}`),
  );
  await measure(
    'Leaving, with 50 undo steps of 1,000 characters each',
    payloadOf(inChannel(ALICE, FATES), '/campaign leave'),
  );
  const races = times(100, (n) => ({
    name: `R${n}`,
    like: 'Human',
    deathAge: '100d100',
    aliases: times(30, (k) => `R${n} kin ${k}`),
  }));
  await measure(
    'House rules with 100 races',
    typed(FATES, '/campaign rules', json({ version: 1, extends: 'myworld', races })),
  );
  await measure('`/odds` for a death age of `100d100`', typed(FATES, '/odds race:R1'));
  const events = times(245_000, (n) => ({ [`k${n}`]: 'an event with a long name' }));
  await measure(
    'A 10 MiB calendar export',
    typed(EMPTY, '/campaign start name:Big rules:tao', json({ ...fantasyCalendar(), events })),
  );
  await stop();
  return holds;
}
