import { expect, test } from 'vitest';
import { CALENDARS, calendarFrom } from '../../src/calendar/built-in.js';
import { formatDate } from '../../src/calendar/format.js';
import { parseDate } from '../../src/calendar/parse-date.js';
import { formatFormula } from '../../src/dice/formula.js';
import {
  isReconstructedLine,
  lineAfterBeingRaised,
  lineAfterSurviving,
  nextCheckDay,
  rollCheck,
  rollCheckInterval,
} from '../../src/rules/fate-checks.js';
import { builtInRuleset } from '../../src/rules/rulesets/index.js';
import { faces } from '../support/dice.js';

const rules = builtInRuleset('tao').mortality;

test('the lines are every roll of one to five d4 to d12, by falling average', () => {
  const mean = ({ terms: [{ count, sides }] }) => (count * (sides + 1)) / 2;
  const all = [1, 2, 3, 4, 5].flatMap((count) => [4, 6, 8, 10, 12].map((sides) => `${count}d${sides}`));
  expect(rules.lines.map(formatFormula).sort()).toEqual(all.sort());
  expect(rules.lines.map(mean)).toEqual(rules.lines.map(mean).sort((a, b) => b - a));
  expect([3, 4, 24, 25].map((line) => isReconstructedLine(rules, line))).toEqual([false, true, true, false]);
});

test.each([
  [1, 81],
  [14, 94],
  [19, 99],
  [30, 99],
])('Constitution %i survives on %i and dies on one more', (con, chance) => {
  expect([chance, chance + 1].map((face) => rollCheck(faces(face), rules, con).survived)).toEqual([true, false]);
});

test('a raising skips a line, and the last line repeats', () => {
  expect([1, 24, 25].map((line) => lineAfterSurviving(rules, line))).toEqual([2, 25, 25]);
  expect([1, 23, 24, 25].map((line) => lineAfterBeingRaised(rules, line))).toEqual([3, 25, 25, 25]);
});

test('the months are added before the days', () => {
  const { gregorian } = CALENDARS;
  const due = nextCheckDay(
    gregorian,
    parseDate(gregorian, '31 January 1651'),
    rollCheckInterval(faces(1, 1), rules, 25),
  );
  expect(formatDate(gregorian, due)).toBe('1 March 1651');
});

test('where a year has not twelve true months, the months are twelfths of it', () => {
  const calendar = calendarFrom({ name: 'One', yearZero: true, spans: [{ name: 'Year', days: 365 }] });
  expect(nextCheckDay(calendar, 0, rollCheckInterval(faces(4, 9), rules, 25))).toBe(Math.floor((4 * 365) / 12) + 9);
});
