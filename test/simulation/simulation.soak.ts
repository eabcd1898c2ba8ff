import './stand-ins.js';
import { expect, test } from 'vitest';
import { playGame } from './game.js';
import { drawPictures } from './stand-ins.js';
import { Tally } from './tally.js';

const { GAME, COMMANDS = 100_000 } = process.env;
/** Pictures are slow, so only some games draw theirs. */
const GAMES_PER_DRAWING = 10;
const MAX_FAILURES = 20;

if (GAME) {
  test(`the game ${GAME}`, async () => {
    const tally = new Tally();
    drawPictures(true);
    await playGame(GAME, { tally });
    expect(tally.accepted).toBeGreaterThan(0);
  });
} else {
  test(`${COMMANDS} commands, on fresh seeds`, async () => {
    const seed = Date.now().toString(36);
    const tally = new Tally();
    const failures = [];
    console.log(`The games are ${seed}-0 and on.`);
    for (let game = 0; tally.played < Number(COMMANDS) && failures.length < MAX_FAILURES; game++) {
      drawPictures(game % GAMES_PER_DRAWING === 0);
      await playGame(`${seed}-${game}`, { tally }).catch((error) => failures.push(error));
    }
    console.log(
      `${tally.played} commands were played, and ${tally.accepted} accepted. ${failures.length} games failed.`,
    );
    const { tried, refusals } = tally.takeBacks;
    console.log(`${refusals.length} of ${tried} take-backs were refused.`);
    if (process.env.WHY) console.log(refusals.join('\n'));
    if (failures.length > 0) throw new AggregateError(failures);
    expect(tally.neverSucceeded).toEqual([]);
    expect(tally.accepted / tally.played, 'the share of moves that were accepted').toBeGreaterThan(0.5);
  });
}
