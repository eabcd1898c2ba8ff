import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { runDueClocks } from '../../../src/runtime/running-clocks.js';
import { plainText } from '../../../src/views/plain-text.js';
import { eventually, openDiscord, textOf } from '../../e2e/harness.js';
import { GM } from '../../e2e/payloads.js';
import { expectSameAnswers, fixturesOf } from '../../support/releases.js';
import { openScene } from '../../support/scene.js';
import { scratchFolder } from '../../support/scratch.js';
import { openTerminal, startCampaign } from '../../support/terminal.js';

const { path: fixture, read, writeDatabase, openCampaign } = fixturesOf(3);

describe.each(['vale', 'tao', 'golarion', 'border', 'second'])('the campaign %s', (name) => {
  const { looks, play, undo } = read(`${name}-answers.json`);

  test('reads and plays on as it did, from the database', async () => {
    await expectSameAnswers(await openCampaign(name), [...looks, ...play]);
  });

  test('undoes every change as it did', async () => {
    await expectSameAnswers(await openCampaign(name), undo);
  });

  test('reads and plays on as it did, from its export written out again in the present format', async () => {
    const game = openTerminal();
    await game.run(`/campaign import file:${fixture(`${name}.json`)}`);
    await expectSameAnswers(game, looks);
    await game.run(`/campaign import file:${(await game.result('/campaign export')).file}`);
    await expectSameAnswers(game, [...looks, ...play]);
  });
});

test('an older change is taken back by its number, as it was', async () => {
  await expectSameAnswers(await openCampaign('vale'), read('vale-answers.json').takeBack);
});

test('its house rules open, with their optional keys', async () => {
  const game = await startCampaign('rules:5e date:1 March 1650');
  await game.run(`/campaign rules file:${fixture('house-rules.json')}`);
  await game.run('/character add name:Pip race:mousefolk age:9');
  expect((await game.result('/character magic character:Pip cause:fey bargain dice:7')).age).toBe(5);
});

describe('the campaign on Discord', () => {
  function openKeep() {
    const path = join(scratchFolder(), 'lifethread.db');
    writeDatabase(path);
    const scene = openScene(path);
    onTestFinished(() => scene.app.db.close());
    return scene;
  }

  test('has its queued posts and its DM sent, in order and with their file', async () => {
    const discord = await openDiscord({ start: false });
    writeDatabase(discord.databasePath);
    await discord.startBot();
    await eventually(() => expect(textOf(...discord.table())).toMatch(/1 added: Bram.*3 Planting 577/s));
    expect(String(discord.table()[0].files[0].bytes)).toContain('Bram joins at 40');
    await eventually(() => expect(textOf(...discord.seenBy(GM))).toContain('Bram is fated to die'));
  });

  test('has its open question answered, with the roster that was uploaded', async () => {
    const outcome = await openKeep().send({ type: 'button', id: read('buttons.json').import });
    expect(plainText(outcome.messages[0].reply)).toContain('1 added: Dara');
  });

  test('has its running clock go on', async () => {
    const { app, run } = openKeep();
    app.now = () => Date.parse('2026-12-03T18:30Z');
    await runDueClocks(app, () => undefined);
    expect((await run('/time show')).messages[0].reply.title).toContain('4 Planting 577');
  });
});
