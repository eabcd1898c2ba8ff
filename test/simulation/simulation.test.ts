import './stand-ins.js';
import { expect, test } from 'vitest';
import { playGame } from './game.js';
import { Tally } from './tally.js';

const MIN_GAMES = 12;
const MAX_GAMES = 200;

test('a table plays until every command, option, button and type of event has succeeded, and nothing goes wrong', {
  timeout: 600_000,
}, async () => {
  const tally = new Tally();
  const seed = process.env.PROPERTY_SEED ?? 1651;
  for (let game = 0; game < MIN_GAMES || (game < MAX_GAMES && tally.neverSucceeded.length > 0); game++) {
    await playGame(`${seed}-${game}`, { tally, isSteered: true, isHurried: game >= MIN_GAMES });
  }
  expect(tally.neverSucceeded).toEqual([]);
  expect(tally.accepted / tally.played, 'the share of moves that were accepted').toBeGreaterThan(0.5);
});
