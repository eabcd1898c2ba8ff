import { expect, test } from 'vitest';
import { genealogy } from '../support/genealogy.js';
import { openCampaign, textOf } from './harness.js';
import { GM, inChannel, inDm } from './payloads.js';

test("a genealogy of 3,000 imports, exports and imports again within the worker's limits", async () => {
  const discord = await openCampaign('/campaign start name:A rules:1e date:1 March 1970');
  const send = async (bytes: Buffer) =>
    textOf(...(await discord.type(inDm(GM), '/roster import', discord.upload(bytes))));
  const exported = async (line: string) =>
    Buffer.from((await discord.type(inDm(GM), line)).flatMap(({ files }) => files)[0].bytes);
  expect(await send(Buffer.from(genealogy(3000)))).toContain('Add 3,000 characters');
  await discord.tap(inDm(GM), 'Import');

  const [roster, backup] = [await exported('/roster export'), await exported('/campaign export')];
  expect(await send(roster)).toContain('Nothing to change');
  await discord.agree(inChannel(GM), '/campaign start name:B rules:1e date:1 March 1970');
  await discord.say(inDm(GM), '/campaign use name:B');
  expect(await send(roster)).toContain('Add 3,000 characters');
  expect(await discord.agree(inChannel(GM), '/campaign import', discord.upload(backup))).toContain('3,000');
}, 120_000);
