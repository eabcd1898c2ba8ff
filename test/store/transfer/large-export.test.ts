import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { loadCampaign } from '../../../src/store/campaigns.js';
import { exportFile } from '../../../src/store/transfer/export.js';
import { readExport } from '../../../src/store/transfer/import.js';
import { setLimits } from '../../support/limits.js';
import { expectSame, livesIn } from '../../support/stored.js';
import { startCampaign } from '../../support/terminal.js';
import { times } from '../../support/times.js';

/** A scaled-down version of the benchmark's 6,000 characters, whose export is several megabytes unzipped. */
async function longHistory() {
  const game = await startCampaign('rules:tao date:1 March 1650');
  const rows = times(
    220,
    (n) =>
      `C${n},human,60,14,npc,${n % 6 ? '' : 'x'},${'A note, "quoted" [and] {braced}. '.repeat(12).replaceAll('"', '""').replace(/.*/, '"$&"')}`,
  );
  await game.run(
    `/roster import confirm:true file:${game.file(['Name,Race,Age,Con,Kind,Hidden,Note', ...rows].join('\n'))}`,
  );
  await game.run('/time advance by:500y nonstop:true');
  return game;
}

test('a history that is larger than the rest of an export may be is exported and imported whole', async () => {
  const game = await longHistory();
  setLimits({ unzippedBytes: 500_000 });
  const { result, text } = await game.run('/campaign export');
  const json = JSON.parse(gunzipSync(readFileSync(result.file)).toString());
  expect([JSON.stringify(json).length > 1_200_000, text]).toEqual([true, expect.not.stringContaining('was left out')]);

  // An editor may have put the keys in another order, and spread the file over more lines.
  const reformatted = JSON.stringify({ history: json.history, ...json }, null, 1).replaceAll('\n', '\r\n');
  for (const [index, file] of [result.file, game.file(`\ufeff${reformatted}`)].entries()) {
    await game.run(`/campaign import file:${file}`);
    expectSame(livesIn(game.app.db, index + 2), livesIn(game.app.db, 1), 'the imported history');
  }
});

test('only a file that would be too large has its routine history summed up', async () => {
  const { app } = await longHistory();
  const campaign = loadCampaign(app.db, 1);
  const whole = exportFile(app.db, campaign, 1e7);
  expect([whole.isSummarized, exportFile(app.db, campaign, whole.bytes.length).isSummarized]).toEqual([false, false]);
  const smaller = exportFile(app.db, campaign, whole.bytes.length - 1);
  expect([smaller.isSummarized, readExport(smaller.bytes).campaign.characters.length]).toEqual([true, 220]);
});
