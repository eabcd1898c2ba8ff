import { expect, test } from 'vitest';
import { execSql } from '../support/sql.js';
import { eventually, openCampaign, textOf } from './harness.js';
import { ALICE, GM, inChannel, inDm } from './payloads.js';

const START = '/campaign start name:A rules:myworld date:1 March 1650';

test('a secret reminder that stops the clock looks, to the table, like an advance that ended there', async () => {
  const [stopped, plain] = [
    await openCampaign(START, '/remind add text:Ambush in:5d secret:true stop:true'),
    await openCampaign(START),
  ];
  await stopped.type(inChannel(GM), '/time advance by:1y');
  await plain.type(inDm(GM), '/time advance by:5d');
  const seen = (discord) =>
    discord
      .seenBy(ALICE)
      .map(({ content, embeds, components, interaction }) => ({ content, embeds, components, interaction }));
  expect(seen(stopped)).toEqual(seen(plain));
  expect(textOf(...stopped.seenBy(GM))).toContain('Ambush');
  await stopped.click(
    inChannel(GM),
    stopped.messages.findLast(({ components }) => components),
    'Continue',
  );
  expect(textOf(stopped.table().at(-1))).toContain('1 March 1651');
});

test('the built bot makes up the days that fell due while it was down, and pings whoever set a reminder', async () => {
  const discord = await openCampaign(START, '/time auto');
  await discord.type(inChannel(ALICE), '/remind add text:Market day in:2d');
  execSql(discord.databasePath, 'UPDATE ticks SET due = due - 3 * 86400000');
  await discord.restart();
  await eventually(() => expect(discord.table().at(-1).pings).toEqual([ALICE]));
  expect(textOf(discord.table().at(-1))).toMatch(/It is now Friday, 4 March 1650.*Market day/s);
});
