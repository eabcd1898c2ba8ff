import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { mapStrings } from '../../../src/common/records.js';
import { runDueClocks } from '../../../src/runtime/running-clocks.js';
import { plainText } from '../../../src/views/plain-text.js';
import { eventually, openDiscord, textOf } from '../../e2e/harness.js';
import { GM } from '../../e2e/payloads.js';
import { expectSameAnswers, fixturesOf } from '../../support/releases.js';
import { openScene } from '../../support/scene.js';
import { scratchFolder } from '../../support/scratch.js';
import { openTerminal, startCampaign } from '../../support/terminal.js';

const { path: fixture, read, writeDatabase, openCampaign } = fixturesOf(2);

describe.each(['vale', 'tao'])('the campaign %s', (name) => {
  // A noncharacter in a name is dropped, which corrects that release's answers.
  const { looks, play, undo } = mapStrings(read(`${name}-answers.json`), (text) => text.replaceAll('\uffff', ''));

  test('reads and plays on as it did, from the database', async () => {
    await expectSameAnswers(await openCampaign(name), [...looks, ...play]);
  });

  test('undoes every step as it did', async () => {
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

test('its house rules open, with their optional keys', async () => {
  const game = await startCampaign();
  const { text } = await game.run(`/campaign rules file:${fixture('house-rules.json')}`);
  expect(text).toContain('Added: the system shock roll, the roll to survive being raised');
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
    await eventually(() => expect(discord.waiting()).toBe(0));
    const [imported, undone] = discord.table();
    expect(textOf(imported)).toContain('1 added: Bram');
    expect(String(imported.files[0].bytes)).toContain('Bram joins at 40');
    expect(textOf(undone)).toContain('@Gwen took back the import of a roster');
    expect(textOf(discord.messages.find(({ onlyFor }) => onlyFor === GM))).toContain('Bram is fated to die');
  });

  test('has its open question answered, with the roster that was uploaded', async () => {
    const { send } = openKeep();
    const outcome = await send({ type: 'button', id: read('buttons.json').import });
    expect(plainText(outcome.messages[0].reply)).toContain('1 added: Dara');
  });

  test('has its running clock go on, and the quiet days before and after are one undo step', async () => {
    const { app, run } = openKeep();
    app.now = () => Date.parse('2026-12-03T18:30Z');
    await runDueClocks(app, () => undefined);
    expect((await run('/time show')).messages[0].reply.title).toContain('4 March 1650');
    expect(plainText((await run('/campaign undo confirm:true')).messages[0].reply)).toContain('3 quiet days');
  });
});
