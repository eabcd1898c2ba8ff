import { expect } from 'vitest';
import { loadCampaign } from '../../src/store/campaigns.js';
import { GM } from '../e2e/payloads.js';
import { wordsOf } from '../support/on-discord.js';
import { expectSame, livesIn, portableStateOf, stateOf } from '../support/stored.js';
import { times } from '../support/times.js';
import type { Random } from './random.js';
import { type Move, type Table, typed } from './table.js';
import { checkMagicTakenBack } from './taken-back-magic.js';
import type { Tally } from './tally.js';
import { checkTwins } from './twins.js';
import { readable, repliesIn } from './watchman.js';

// The checks that take moves of their own. Each leaves the game's own table as it found it.

function lifeAndTimesOf({ witness }: Table) {
  return { campaign: stateOf(loadCampaign(witness, 1)), lives: livesIn(witness) };
}

/** An undo puts everything back, and the same move then gives the same dice and the same words. */
export function checkUndoAndRedo(table: Table, move: Move) {
  return table.withOther('copy', async (copy) => {
    const before = lifeAndTimesOf(copy);
    const { lastChange } = copy;
    const first = await copy.play(move);
    if (copy.lastChange <= lastChange) return;
    const after = lifeAndTimesOf(copy);
    await copy.run('/campaign undo');
    expectSame(lifeAndTimesOf(copy), before, 'the campaign after an undo');
    // Days that a running clock made up are not made up again once they are undone.
    if (move.input.id?.startsWith('makeup')) return;
    // The same move draws the same random bytes, and so the same id for a question.
    copy.app.db.run('DELETE FROM questions');
    const again = await copy.play(move);
    expectSame(lifeAndTimesOf(copy), after, 'the campaign after doing it again');
    expectSame(readable(repliesIn(again)), readable(repliesIn(first)), 'the replies on doing it again');
  });
}

/** An export imports whole, and the two campaigns are still alike a century on. */
async function checkExport(table: Table, _random: Random, tally: Tally) {
  const portable = ({ witness }: Table) => ({
    campaign: portableStateOf(loadCampaign(witness, 1)),
    lives: livesIn(witness),
  });
  await table.withOther('copy', async (original) => {
    const [{ file }] = repliesIn(await original.run('/campaign export'));
    await table.withOther('empty', async (imported) => {
      const move = typed(GM, '/campaign import', { file: file.bytes });
      const turn = await imported.play(move);
      expect(turn.outcome.message, 'the refusal of an import').toBeUndefined();
      tally.noteSuccess(move);
      tally.noteEvents(imported);
      expectSame(portable(imported), portable(original), 'the imported campaign');
      for (const each of [original, imported]) await each.run('/time advance by:100y party:all nonstop:true');
      expectSame(portable(imported), portable(original), 'the imported campaign, a century on');
    });
  });
}

async function checkUntouchedRoster(table: Table) {
  const [{ file }] = repliesIn(await table.run('/roster export fates:true'));
  const { outcomes } = await table.run('/roster import', GM, { file: file.bytes });
  expect(wordsOf(outcomes[0]), 'the answer to an untouched roster').toContain('Nothing to change');
}

async function checkOneAdvanceEqualsMany(table: Table, random: Random) {
  const advances = times(random.int(2, 6), () => random.int(1, 5000));
  const after = (lengths: number[]) =>
    table.withOther('copy', async (copy) => {
      for (const days of lengths) await copy.run(`/time advance by:${days}d party:all nonstop:true`);
      return lifeAndTimesOf(copy);
    });
  expectSame(
    await after(advances),
    await after([advances.reduce((sum, days) => sum + days)]),
    `the campaign after advances of ${advances}`,
  );
}

export const CHECKS = [checkExport, checkUntouchedRoster, checkOneAdvanceEqualsMany, checkTwins, checkMagicTakenBack];
