import { expect, test } from 'vitest';
import { read, sample } from '../../support/calendars.js';
import { openTerminal } from '../../support/terminal.js';

async function campaignOn(file: object) {
  const game = openTerminal();
  const { text } = await game.run(`/campaign start name:A rules:1e file:${game.file(file)} confirm:true`);
  return { ...game, summary: text };
}

test('a full moon falls in the phase that the file calls full, and the new moon stays on its day', async () => {
  const game = await campaignOn(sample('moon-odd-cycle'));
  const [{ phase, nextFull, nextNew }] = (await game.result('/time show')).moons;
  expect([phase, nextFull.day, nextNew.day]).toEqual(['new', 13, 26]);
});

test('an event keeps its days, and one that moves in some years is named as left out', async () => {
  const file = sample('moon-odd-cycle');
  expect(read(file).calendar.definition.holidays).toMatchObject([{ name: 'Wool Fair', days: 3 }]);
  file.leapYear = { rule: 'custom', interval: 4, month: 'Alder' };
  file.events.push({ name: 'Rent Day', recurrence: { type: 'fixed', month: 1, day: 31, ifDayNotExists: 'lastDay' } });
  expect((await campaignOn(file)).summary).toMatch(/left out.*Rent Day/is);
});

test('a leap month that has a leap day of its own is said to gain it', async () => {
  const { summary } = await campaignOn(sample('leap-day-in-leap-month'));
  expect(summary).toContain('Birch comes every 4 years; Birch gains 1 day every 16 years');
});

test('a coming date has its year if the bare day would mean an earlier one', async () => {
  const game = await campaignOn(sample('era-cuts-year-short'));
  expect((await game.run('/time show')).text).toMatch(/full again on 7 Alder \d/);
});
