import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { ALICE, GM, inChannel, OTHER_SERVER } from '../e2e/payloads.js';
import { times } from '../support/times.js';
import { type Comparison, MAIN, openStore, payloadOf, startBot } from './rig.js';

const UPLOADERS = times(5, (n) => String(BigInt(GM) + BigInt(100 + n)));
/** Two megabytes of the slowest cells to refuse that we know of. */
const BAD_ROSTER = Buffer.from(
  ['name,race,age,parents', ...times(1000, (n) => `Person ${n},human,30,${'1-'.repeat(990)}${n}`)].join('\n'),
);

/** How many of one server's five heavy uploads are done while another server's `/odds` waits for the worker. */
export async function measureTurns(): Promise<Comparison> {
  const store = openStore();
  await store.arrange([
    '/campaign start name:A rules:myworld date:1 March 1650',
    ...UPLOADERS.map((user) => `/campaign gm user:${user}`),
  ]);
  const { discord, stop } = await startBot(store.folder, MAIN);
  async function answeredAt(payload) {
    await discord.interact(payload);
    const isAnswer = ({ interaction, embeds }) => interaction === payload.id && embeds?.[0];
    while (!discord.messages.some(isAnswer)) await once(discord.events, 'request');
    return performance.now();
  }

  const file = { size: BAD_ROSTER.length, url: discord.host(BAD_ROSTER) };
  const uploads = UPLOADERS.map((user) => answeredAt(payloadOf(inChannel(user), '/roster import', { file })));
  while (discord.downloaded.length < UPLOADERS.length) await sleep(10);
  await sleep(200);
  const asked = performance.now();
  const answered = await answeredAt(payloadOf(inChannel(ALICE, { server: OTHER_SERVER }), '/odds race:gray elf'));
  const ahead = (await Promise.all(uploads)).filter((time) => time > asked && time < answered).length;
  await stop();
  return {
    measure: `Of one server's five heavy uploads, those ahead of another's \`/odds\`, which took ${((answered - asked) / 1000).toFixed(1)} s`,
    beside: 'the one under way',
    figures: [ahead, 1],
    unit: 'uploads',
    most: 1,
  };
}
