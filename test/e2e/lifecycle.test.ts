import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { APPLICATION_ID, TOKEN } from './gateway.js';
import { eventually, openDiscord, textOf } from './harness.js';
import { ALICE, GM, inChannel, inDm, OTHER_SERVER } from './payloads.js';
import { untilPrinted } from './process.js';

test('with a token in .env, it registers its commands, asks for no intent, and prints an invite with six permissions', async () => {
  const discord = await openDiscord({ start: false });
  writeFileSync(join(discord.folder, '.env'), `\ufeffDISCORD_TOKEN="${TOKEN}"\r\n`);
  const bot = discord.launchBot({ DISCORD_TOKEN: undefined });
  await untilPrinted(bot, 'permissions=');
  const link = new URL(/https:\S+/.exec(bot.stdout)[0]).searchParams;
  expect([link.get('client_id'), link.get('scope')]).toEqual([APPLICATION_ID, 'bot applications.commands']);
  expect(BigInt(link.get('permissions'))).toBe(
    [10n, 11n, 14n, 15n, 38n, 51n].reduce((sum, bit) => sum + (1n << bit), 0n),
  );
  expect(discord.gateway.identified).toMatchObject([{ intents: 0 }]);
  const reach = Object.fromEntries(
    discord.commands.map(({ name, contexts, integration_types }) => [name, [contexts, integration_types]]),
  );
  expect(reach).toMatchObject({
    deathage: [
      [0, 1, 2],
      [0, 1],
    ],
    campaign: [[0, 1], [0]],
  });
});

test('where User Install is not enabled, it registers for servers and says how to enable it', async () => {
  const discord = await openDiscord({ userInstall: false, allowRejections: true });
  expect(discord.commands.flatMap((command) => command.integration_types)).not.toContain(1);
  await eventually(() => expect(discord.bot().stderr).toMatch(/tick User Install/));
});

test.each([
  ['no token', { DISCORD_TOKEN: '' }, /no DISCORD_TOKEN.*Reset Token/s],
  ['a bad token', { DISCORD_TOKEN: 'wrong' }, /refused the token/],
  ['a bad setting', { LOG_LEVEL: 'loud' }, /LOG_LEVEL: must be/],
])('%s gets a plain explanation and a non-zero exit', async (_case, env, explanation) => {
  const bot = (await openDiscord({ start: false })).launchBot(env);
  expect(await bot.exited).toBe(1);
  expect(bot.stderr).toMatch(explanation);
  expect(bot.stderr).not.toMatch(/^\s+at /m);
});

test.each([
  [4004, /refused the token/],
  [4014, /closed the connection for good \(4014/],
])('a fatal close (%i) later on ends it with an explanation', async (code, explanation) => {
  const discord = await openDiscord();
  discord.gateway.drop(code);
  expect(await discord.bot().exited).toBe(1);
  expect(discord.bot().stderr).toMatch(explanation);
});

test('SIGTERM lets what is under way finish, closes the gateway, and exits 0', async () => {
  const discord = await openDiscord({ start: true });
  discord.faults.push({ on: /users/, status: 429 });
  await discord.interact(discord.payloadOf(inChannel(ALICE), '/deathage race:elf secret:true'));
  discord.bot().child.kill('SIGTERM');
  expect(await discord.bot().exited).toBe(0);
  expect(discord.messages).toHaveLength(2);
  await eventually(() => expect(discord.gateway.closeCodes).toEqual([1000]));
});

test("with two shards, it serves both, and a DM on shard 0 runs the other shard's campaign", async () => {
  const discord = await openDiscord({ shards: 2 });
  expect(discord.gateway.identified.map(({ shard }) => shard).sort()).toEqual([
    [0, 2],
    [1, 2],
  ]);
  expect((BigInt(OTHER_SERVER) >> 22n) % 2n).toBe(1n);
  expect(textOf(...(await discord.type(inChannel(ALICE), '/deathage race:elf')))).toMatch(/dies at/);
  await discord.type(inChannel(GM, { server: OTHER_SERVER }), '/campaign start name:Far rules:tao date:1 May 1650');
  expect(textOf(...(await discord.type(inDm(GM), '/time advance by:1d')))).toMatch(/2 May 1650/);
});
