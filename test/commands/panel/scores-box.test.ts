import { expect, test } from 'vitest';
import { splitScores } from '../../../commands/panel/scores-box.js';

test.each([
  '18/76 12 14 9 10 8',
  '18/76, 12, 14, 9, 10, 8',
  'STR: 18/76 Int 9 wis 10 Dex 12 con=14 Chr 8',
  'S18/76 I9 W10 D12 Co14 Ch8',
  'S18/76 I9 W10 D12 C14 (+1) Ch8',
  '18/76 str, 12 dex, 14 con, 9 int, 10 wis, 8 cha',
])('%s gives the six scores', (typed) => {
  expect(splitScores(typed)).toEqual({ str: '18/76', dex: '12', con: '14', int: '9', wis: '10', cha: '8' });
});

test.each([
  ['12 13 14', /has 3 numbers/],
  ['C 14', /not one ability/],
  ['Str 9 Str 10', /once/],
  ['Str 9 10', /once/],
])('%s is refused', (typed, reason) => {
  expect(() => splitScores(typed)).toThrow(reason);
});
