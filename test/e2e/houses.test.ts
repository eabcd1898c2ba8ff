import { expect, test } from 'vitest';
import { rosterOfFounders } from '../support/genealogy.js';
import { openCampaign, textOf } from './harness.js';
import { GM, inChannel, inDm } from './payloads.js';

test("thirty houses live 300 years in one post, within the worker's limits, and their backup restores", async () => {
  const discord = await openCampaign('/campaign start name:A rules:1e date:1 March 1650');
  await discord.type(inDm(GM), '/roster import', discord.upload(Buffer.from(rosterOfFounders(30))));
  await discord.tap(inDm(GM), 'Import');
  expect(await discord.say(inChannel(GM), '/family house character:founders')).toContain('30 houses');

  const post = (await discord.type(inChannel(GM), '/time advance by:300 years')).at(-1);
  expect(textOf(post)).toMatch(/1 March 1950.*The houses.*Ashford/s);
  expect(Buffer.from(post.files[0].bytes).toString()).toContain(' is born to ');

  const [backup] = (await discord.type(inDm(GM), '/campaign export')).flatMap(({ files }) => files);
  const restored = await discord.agree(inChannel(GM), '/campaign import', discord.upload(Buffer.from(backup.bytes)));
  expect(restored).toMatch(/Characters\W+1,\d{3}/);
}, 120_000);
