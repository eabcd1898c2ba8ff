import { hash } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { loadCampaign } from '../../src/store/campaigns.js';
import { ALICE, BOB, clickPayload, GM, inChannel } from '../e2e/payloads.js';
import { fantasyCalendar } from '../support/calendars.js';
import { hostileExports } from '../support/hostile.js';
import { times } from '../support/times.js';
import { MAIN, openStore, payloadOf, startBot, whileOthersRoll } from './rig.js';

const place = (n: number) => ({ channel: `30000000000000010${n}` });
const [CHECKS, HEAVY_LINES, FATES, EMPTY, LONG_LOG] = times(5, place);
const CENTURIES = '/time advance by:10000y nonstop:true';
const json = (value: object) => Buffer.from(JSON.stringify(value));

/** Con 15 keeps the visible characters just under the pause, so that the hidden ones are followed to the end. */
function fullCampaign(name: string, rules: string, age: number) {
  const add = (n: number) => `name:C${n} race:human age:${age} con:${n < 500 ? 15 : 30} hidden:${n >= 500}`;
  return [
    `/campaign start name:${name} rules:${rules} date:1 March 1650`,
    ...times(1000, (n) => `/character add ${add(n)} player:${ALICE}`),
  ];
}

/** Sends requests to a running bot, and gathers a row of figures for each. */
function measurer(running) {
  const { discord } = running;
  const rows = [];

  async function send(payload) {
    const { original } = await discord.interact(payload);
    while (!original.embeds) await once(discord.events, 'request');
    return original;
  }

  async function measure(name: string, payloads: object[], refused = false) {
    const answering = Promise.all(payloads.map(send));
    rows.push([
      name,
      ...(await whileOthersRoll(
        running,
        answering.then(() => sleep(1000)),
      )),
    ]);
    const [answer] = await answering;
    if ((answer.embeds[0]?.title === 'Not done') !== refused)
      throw new Error(`${name}: ${answer.embeds[0].description}`);
    return answer;
  }

  const typed = (where, line: string, bytes?: Buffer, user = GM) =>
    payloadOf(inChannel(user, where), line, bytes && { file: { size: bytes.length, url: discord.host(bytes) } });

  return { send, measure, typed, rows };
}

/** A campaign at the limit of 5,000 visible and 1,000 hidden characters, each with a note and a whole life of checks. */
export async function measureLargestCampaign() {
  const store = openStore();
  const [home, away] = [place(0), place(1)];
  await store.run('/campaign start name:Largest rules:tao date:1 March 1650', home);
  const note = (n: number) =>
    times(7, (part) => hash('sha256', `${n}/${part}`))
      .join(' ')
      .slice(0, 400);
  for (let batch = 0; batch < 12; batch++) {
    const rows = times(
      500,
      (n) => `C${batch * 500 + n},human,60,12,npc,${batch < 2 ? 'x' : ''},${note(batch * 500 + n)}`,
    );
    await store.run('/roster import confirm:true', home, {
      file: Buffer.from(['Name,Race,Age,Con,Kind,Hidden,Note', ...rows].join('\n')),
    });
    const { db } = store.app;
    while (loadCampaign(db, 1).characters.some(({ death }) => !death))
      await store.run('/time advance by:100y nonstop:true', home);
    db.run('DELETE FROM outbox');
  }
  const eventsIn = (id: number) =>
    store.app.db.get('SELECT sum(json_array_length(entries)) AS n FROM history WHERE campaign = ?', id).n;
  const running = await startBot(store.folder, MAIN);
  const { measure, typed, rows } = measurer(running);
  const exported = await measure('Exporting 6,000 characters, all advanced to their deaths', [
    typed(home, '/campaign export'),
  ]);
  await measure('Importing those', [typed(away, '/campaign import', exported.files[0].bytes)]);
  await running.stop();
  // An import adds one event for each character.
  if (eventsIn(2) !== eventsIn(1) + 6000) throw new Error('The export did not hold the whole history');
  console.log(`The export of 6,000 characters has ${eventsIn(1)} events, in ${exported.files[0].bytes.length} bytes.`);
  return rows;
}

async function runningClocks() {
  const store = openStore();
  const lines = [
    '/campaign start name:A rules:myworld date:1 March 1650',
    '/character add name:Ann race:elf age:200',
    '/time auto',
  ];
  const placeOf = (index: number) => ({ server: `s${Math.floor(index / lines.length)}` });
  await store.arrange(times(10_000, () => lines).flat(), placeOf);
  const running = await startBot(store.folder, MAIN);
  running.discord.servers = times(10_000, (n) => `s${n}`);
  const { db } = store.app;
  await db.write(() => db.run('UPDATE ticks SET due = due - 86400000'));
  const allMoved = async () => {
    while (db.get('SELECT 1 FROM ticks WHERE due <= ?', Date.now())) await sleep(200);
  };
  const figures = await whileOthersRoll(running, allMoved());
  await running.stop();
  return ['10,000 running clocks, all due at once', ...figures];
}

/** The heaviest requests that the limits allow, or refuse, and what each costs another user and the host. */
export async function measureFairShares() {
  const store = openStore();
  await store.arrange(fullCampaign('Checks', 'tao', 60), () => CHECKS);
  await store.arrange([...fullCampaign('Heavy', 'tao', 60), '/campaign rules lines:100d2'], () => HEAVY_LINES);
  const everyone = `character:${times(1000, (n) => `C${n}`)}`;
  const hastes = times(50, () => `/character magic cause:haste ${everyone}`);
  await store.arrange([...fullCampaign('Fates', 'myworld', 20), ...hastes], () => FATES);

  await store.arrange([...fullCampaign('Log', 'myworld', 20), '/time advance by:1y'], () => LONG_LOG);
  const mistake = store.app.db.get('SELECT id FROM changes ORDER BY campaign DESC, id DESC').id;
  const play = (n: number) => (n % 2 ? '/time advance by:1 month' : `/character magic cause:haste character:C${n}`);
  await store.arrange(times(400, play), () => LONG_LOG);
  const running = await startBot(store.folder, MAIN);
  const { send, measure, typed, rows } = measurer(running);

  await measure('1,000 characters, advanced nonstop until all are dead', [typed(CHECKS, CENTURIES)]);
  const exported = await measure('Exporting that campaign', [typed(CHECKS, '/campaign export')]);
  await measure('Importing it', [typed(EMPTY, '/campaign import', exported.files[0].bytes)]);
  await measure('Undoing that advance', [typed(CHECKS, '/campaign undo')]);
  const question = await send(typed(EMPTY, '/campaign delete'));
  await measure('Deleting the imported copy', [clickPayload(inChannel(GM, EMPTY), question, 'Delete')]);
  await measure(
    'Ten such advances at once, with a line of 100 dice',
    times(10, () => typed(HEAVY_LINES, '/time advance by:100y nonstop:true')),
  );
  await measure('Ageing 1,000 characters by `100d2` each', [typed(FATES, `/character magic years:100d2 ${everyone}`)]);
  await measure(
    '29 × `/campaign leave` from a stranger',
    times(29, () => typed(FATES, '/campaign leave', undefined, BOB)),
  );
  await measure('Leaving, with 50 changes of 1,000 characters each', [
    typed(FATES, '/campaign leave', undefined, ALICE),
  ]);

  await measure('`/campaign log`, with 500 changes', [typed(LONG_LOG, '/campaign log')]);
  const asked = await measure('Asking to take back an advance of 1,000 characters, 400 changes old', [
    typed(LONG_LOG, `/campaign undo change:${mistake}`),
  ]);
  await measure('Taking it back', [clickPayload(inChannel(GM, LONG_LOG), asked, 'Take it back')]);
  const races = times(100, (n) => ({
    name: `R${n}`,
    like: 'Human',
    deathAge: '100d100',
    aliases: times(30, (k) => `R${n} kin ${k}`),
  }));
  const rules = { version: 1, extends: 'myworld', races };
  await measure('House rules with 100 races', [typed(FATES, '/campaign rules', json(rules))]);
  await measure(
    '30 × `/odds` for a death age of `100d100`',
    times(30, () => typed(FATES, '/odds race:R1', undefined, ALICE)),
  );
  await measure(
    'House rules with a name of 9 MB',
    [typed(FATES, '/campaign rules', json({ ...rules, name: 'ﷺ'.repeat(3e6) }))],
    true,
  );

  const events = times(245_000, (n) => ({ [`k${n}`]: 'an event with a long name' }));
  await measure('A 10 MiB calendar export', [
    typed(EMPTY, '/campaign start name:Big rules:tao', json({ ...fantasyCalendar(), events })),
  ]);
  await send(typed(EMPTY, '/character add name:Ann race:elf age:9 con:9'));
  const small = await send(typed(EMPTY, '/campaign export'));
  for (const [kind, bytes] of Object.entries(hostileExports(small.files[0].bytes))) {
    await measure(`An export that unpacks to ${kind}`, [typed(EMPTY, '/campaign import', bytes)], true);
  }
  await running.stop();
  return [...rows, await runningClocks()];
}
