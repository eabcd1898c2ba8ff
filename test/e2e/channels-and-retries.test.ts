import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openScene } from '../support/scene.js';
import { querySql } from '../support/sql.js';
import { times } from '../support/times.js';
import { TOKEN } from './gateway.js';
import { eventually, openCampaign, openDiscord, textOf } from './harness.js';
import { ALICE, BOB, CHANNEL, GM, inChannel, inDm, OTHER_CHANNEL, OTHER_SERVER, SERVER } from './payloads.js';
import { untilPrinted } from './process.js';

const START = '/campaign start name:A rules:myworld date:1 March 1650';
const ANN = `/character add name:Ann race:human age:39 str:16 con:12 player:${ALICE}`;
const gm = inChannel(GM);
const alice = inChannel(ALICE);
const said = async (messages) => textOf(...(await messages));

async function withPanel(...lines: string[]) {
  const discord = await openCampaign(START, ...lines);
  await discord.type(gm, '/campaign panel');
  return Object.assign(discord, { panel: discord.table().at(-1) });
}

function onDatabase(discord, sql: string) {
  return querySql(discord.databasePath, sql)[0];
}

describe('a channel that the bot has not been let into', () => {
  test('is named as the cause when a campaign starts there, and no panel is claimed', async () => {
    const discord = await openDiscord();
    discord.privateChannels.add(CHANNEL);
    expect(await discord.say(gm, START)).toMatch(/A begins.*cannot post in this channel.*View Channel, Send Messages/s);
    expect(await said(discord.tap(gm, 'Post the panel'))).toMatch(/^Not done.*View Channel, Send Messages/s);
    expect(await discord.say(inDm(GM), '/campaign panel')).toMatch(
      /^Posting the panel.*could not be posted.*View Channel/s,
    );
    discord.privateChannels.clear();
    await discord.tap(gm, 'Post the panel');
    expect(discord.table().at(-1)).toMatchObject({ pinned: true });
  });

  test('is told apart from a good one by Check this channel, which also tries a DM', async () => {
    const discord = await openDiscord();
    await discord.type(alice, '/help');
    const good = await said(discord.tap(alice, 'Check this channel'));
    expect(good.match(/✓/g)).toHaveLength(6);
    expect(good).not.toContain('✗');

    discord.privateChannels.add(CHANNEL);
    discord.closedDms.add(ALICE);
    const bad = await said(discord.tap(alice, 'Check this channel'));
    expect(bad.match(/✗/g)).toHaveLength(6);
    expect(bad).toMatch(/View Channel, Send Messages, Embed Links, Attach Files and Pin Messages.*Privacy Settings/s);

    const withoutBot = inChannel(ALICE, { userInstall: true });
    expect(await said(discord.tap(withoutBot, 'Check this channel'))).toContain('oauth2/authorize');
  });
});

describe('on a phone', () => {
  test('a form shows the present scores each time, and an optional menu can be cleared', async () => {
    const discord = await withPanel(ANN);
    await discord.tap(alice, 'My characters');
    await discord.tap(alice, 'Scores');
    await discord.type(gm, '/time advance by:3y');
    await discord.tap(alice, 'Scores');
    expect(discord.forms.at(-1).components[0].component.value).toBe('Str 15, Con 11');
    await discord.tap(alice, 'Magic');
    expect(await said(discord.submit(alice, { cause: '', years: '2' }))).toContain('42 → 44');
  });

  test('a double tap on A year is one year, and the next tap is another', async () => {
    const discord = await withPanel();
    const [menu] = await discord.tap(gm, 'Advance');
    const asTapped = structuredClone(menu);
    await discord.click(gm, asTapped, 'A year');
    await discord.click(gm, asTapped, 'A year');
    expect(await discord.say(gm, '/time show')).toContain('1 March 1651');
    expect(await said(discord.click(gm, menu, 'A year'))).toContain('1 March 1652');
  });
});

test('a party picked from the Advance menu stays picked, though the message had a spent button', async () => {
  const discord = await openCampaign(
    START.replace('myworld', 'tao'),
    ANN.replace('39', '60'),
    '/party add name:North',
    '/time advance by:9y',
  );
  await discord.type(gm, '/campaign panel');
  const [menu] = await discord.tap(gm, 'Advance');
  await discord.type(gm, '/fatecheck character:Ann dice:1');
  await discord.click(gm, menu, 'North');
  expect(await said(discord.click(gm, menu, 'A day'))).toMatch(/^North: it is now/m);
});

describe('threads and pins', () => {
  test('a panel in an archived thread catches up when the thread is next used, even after a restart', async () => {
    const discord = await withPanel('/time auto');
    discord.archivedThreads.add(CHANNEL);
    const edits = () => discord.requests.filter((line) => line.startsWith('PATCH')).length;
    onDatabase(discord, 'UPDATE ticks SET due = due - 86400000');
    await eventually(() => expect(edits()).toBe(1));
    await discord.restart('SIGTERM');
    expect(textOf(discord.panel)).toContain('1 March 1650');
    await discord.type(alice, '/deathage race:elf');
    await eventually(() => expect(textOf(discord.panel)).toContain('2 March 1650'));
  });

  test('a refused pin and a locked thread are each named', async () => {
    const discord = await openCampaign(START);
    discord.mayPin = false;
    expect(await discord.say(gm, '/campaign panel')).toMatch(/The panel is not pinned.*Pin Messages/s);
    discord.brokenChannels.set(CHANNEL, [403, 160005]);
    expect(await discord.say(inDm(GM), '/time advance by:1d')).toContain('That thread is locked');
  });
});

test('once the bot is removed from a server, its clocks wait, and only a stored GM can delete a campaign by DM', async () => {
  const discord = await openDiscord({ start: false });
  await discord.arrange([START, ANN, '/time auto']);
  await discord.arrange([START, '/time auto'], { user: BOB, server: OTHER_SERVER, channel: OTHER_CHANNEL });
  discord.withoutBot.add(SERVER);
  onDatabase(discord, 'UPDATE ticks SET due = due - 86400000');
  await discord.startBot();
  const moved = () =>
    onDatabase(discord, "SELECT group_concat(campaign) FROM changes WHERE action ->> 'type' = 'quietDays'");
  await eventually(() => expect(moved()).toBe('2'));

  expect(await discord.say(inDm(ALICE), '/campaign delete')).toMatch(/^Not done/);
  expect(await discord.say(inDm(GM), '/fate show')).toContain('can still use /campaign delete');
  await discord.type(inDm(GM), '/campaign delete');
  expect(await said(discord.tap(inDm(GM), 'Delete it'))).toContain('A is deleted');
  expect(onDatabase(discord, 'SELECT group_concat(id) FROM campaigns')).toBe('2');
});

describe('a post is tried again', () => {
  const POSTS = new RegExp(`${CHANNEL}/messages`);

  test('after a 408, or a 403 from a proxy', async () => {
    const discord = await openCampaign(START);
    discord.faults.push({ on: POSTS, status: 408 }, { on: POSTS, status: 403, html: true });
    await discord.type(inDm(GM), '/time advance by:1d');
    expect(textOf(...discord.table())).toContain('2 March 1650');
  });

  test('after one 503, though it has waited out a day of downtime', async () => {
    const discord = await openDiscord({ start: false });
    const { app, run } = openScene(discord.databasePath);
    await run(START);
    app.db.run('UPDATE outbox SET queued_at = queued_at - 2 * 86400000');
    app.db.close();
    discord.faults.push({ on: POSTS, status: 503 });
    await discord.startBot();
    await eventually(() => expect(discord.waiting()).toBe(0));
    expect(textOf(...discord.table())).toContain('A begins');
  });

  test("after a 429 that names no wait, by the sender's own back-off", async () => {
    const discord = await openCampaign(START);
    discord.faults.push(...times(2, () => ({ on: POSTS, status: 429, html: true })));
    await discord.type(inDm(GM), '/time advance by:1d');
    expect(textOf(...discord.table())).toContain('2 March 1650');
    expect(discord.bot().stderr).toMatch(/RateLimitError.*A message is delayed/);
  });
});

test('a token in quotes works', async () => {
  const discord = await openDiscord({ start: false });
  await untilPrinted(discord.launchBot({ DISCORD_TOKEN: `"${TOKEN}"` }), 'Invite');
  expect(discord.gateway.identified).toMatchObject([{ token: TOKEN }]);
});

test("one server's heavy requests do not queue in front of another server's", async () => {
  const discord = await openDiscord();
  const finished = [];
  const odds = (user: string, server: string) =>
    discord.type(inChannel(user, { server }), '/odds con:30').then(() => finished.push(server));
  await Promise.all([...times(5, (n) => odds(`10000000000000009${n}`, SERVER)), odds(ALICE, OTHER_SERVER)]);
  expect(finished.indexOf(OTHER_SERVER)).toBeLessThan(3);
});

test('the worker ends when the bot is killed in the middle of its work', async () => {
  const discord = await openDiscord({ start: false });
  // The worker takes its job and never returns to its event loop.
  const stall = join(discord.folder, 'stall.cjs');
  writeFileSync(
    stall,
    "if (process.send) { const { emit } = process; process.emit = (name, ...rest) => { if (name !== 'message') return emit.call(process, name, ...rest); require('fs').writeFileSync('worker.pid', String(process.pid)); for (const end = Date.now() + 30000; Date.now() < end; ); }; }",
  );
  await untilPrinted(discord.launchBot({ NODE_OPTIONS: `--require ${stall}` }), 'Invite');
  void discord.interact(discord.payloadOf(alice, '/odds con:12'));
  const pid = await eventually(
    () => Number(readFileSync(join(discord.folder, 'worker.pid'), 'utf8')) || expect.unreachable(),
  );
  const stateOfWorker = () => spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout.trim();
  expect(stateOfWorker()).toMatch(/^[RS]/);
  discord.bot().child.kill('SIGKILL');
  await eventually(() => expect(stateOfWorker()).toMatch(/^(Z|$)/));
});
