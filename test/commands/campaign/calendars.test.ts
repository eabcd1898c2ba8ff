import { describe, expect, test } from 'vitest';
import { fantasyCalendar, gregorianExport, sample, simpleCalendar } from '../../support/calendars.js';
import { fixKey } from '../../support/campaign-key.js';
import { date, openTerminal, startCampaign } from '../../support/terminal.js';

async function startFrom(file: object, options = 'rules:myworld') {
  const game = openTerminal();
  const started = await game.run(`/campaign start name:Vale file:${game.file(file)} ${options}`);
  fixKey(game.app);
  return Object.assign(game, { started });
}

const ageOf = (game, born: string) =>
  game.result(`/character add name:Ann race:gray elf birthday:${born}`).then(({ age }) => age);

test('a file with no current day starts on the first of its year and says so, unless date: is given', async () => {
  const { started } = await startFrom(sample('donjon'));
  expect([started.result.date, started.text]).toEqual([
    date(1, 'Alder', 12),
    expect.stringContaining('first day of its year'),
  ]);
  expect((await startFrom(sample('donjon'), 'rules:1e date:3 Cedar 9')).started.text).not.toContain('first day');
});

test('date: rescues a file whose own day is 0', async () => {
  const { started } = await startFrom(fantasyCalendar({ now: { day: 0 } }), 'rules:1e date:2 Thaw 5');
  expect(started.result.date).toEqual(date(2, 'Thaw', 5));
});

test('a year is typed with its era or without, is shown with it, and is absolute in JSON', async () => {
  const game = await startFrom(sample('restart'));
  expect(game.started.result.date).toEqual(date(1, 'Alder', 5895));
  expect(game.started.text).toContain('1 Alder 1359 of the Third Age');
  expect(await ageOf(game, '1 Alder 1330 of the Third Age')).toBe(29);
  expect(await game.refusal('/time advance to:1 Alder 1360')).toMatch(/without its era.*it is now 5895/);
  expect(await game.refusal('/time advance to:1 Alder 1360 of the Fourth Age')).toMatch(/“fourth age” is not an era/);
  expect(
    await ageOf(await startCampaign('rules:myworld calendar:greyhawk date:1 Needfest 576'), '1 Needfest 100 BCY'),
  ).toBe(675);
});

test("a week is the calendar's own", async () => {
  const weekdays = [...'ABCDEFGH'].map((name) => ({ name }));
  const game = await startFrom({ calendar: simpleCalendar({ weekdays }) }, 'rules:1e date:1 Thaw 5');
  expect((await game.result('/time advance by:1 week')).date).toEqual(date(9, 'Thaw', 5));
});

describe('with a leap month', () => {
  const month = (name: string, interval = 1) => ({ name, type: 'month', length: 30, interval });
  const lunar = fantasyCalendar({
    timespans: [...'ABCDEFGHIJKL'].map((letter) => month(`${letter}moon`)).toSpliced(6, 0, month('Spare', 3)),
  });

  test('a birthday in it is kept on the next day in other years, and it counts as a month where it comes', async () => {
    const game = await startFrom(lunar, 'rules:1e date:30 Fmoon 31');
    expect(await ageOf(game, '15 Spare 3')).toBe(27);
    await game.run('/time advance by:1d');
    expect((await game.result('/character show character:Ann')).age).toBe(28);
    expect((await game.result('/time advance by:24 months')).date).toEqual(date(1, 'Spare', 33));
  });

  test.each(['tao', 'myworld'])('%s gives odds, and lives end the same by any strides', async (rules) => {
    const after = async (...strides: string[]) => {
      const game = await startFrom(lunar, `rules:${rules} date:1 Amoon 100`);
      await game.run('/character add name:Ann race:human birthday:15 Spare 42 con:10');
      const { median } = await game.result('/odds character:Ann');
      for (const stride of strides) await game.run(`/time advance to:${stride} nonstop:true confirm:true`);
      return { median, state: game.state(), sheet: await game.result('/character show character:Ann') };
    };
    const once = await after('1 Amoon 250');
    expect([once.median > 61, once.median < 120, once.sheet.alive]).toEqual([true, true, false]);
    expect(await after('7 Spare 105', '1 Gmoon 118', '1 Amoon 250')).toEqual(once);
  });
});

describe('a newer export', () => {
  function newer(change: (data) => void) {
    const file = sample('leap-month');
    change(file.static_data);
    return file;
  }

  test('brings names, eras and weekdays; seals hold, the export imports, and it can be undone', async () => {
    const game = await startFrom(sample('leap-month'));
    await game.run('/character add name:Ann race:human age:20');
    const [before, { seal }] = [game.state(), await game.result('/character show character:Ann')];
    const file = newer((data) => {
      for (const month of data.year_data.timespans) month.name = `New ${month.name}`;
      data.year_data.global_week = ['Only'];
      data.eras = sample('restart').static_data.eras.map((era) => ({ ...era, date: { ...era.date, year: 91 } }));
    });
    expect((await game.run(`/campaign edit file:${game.file(file)}`)).text).toContain(
      'Only, 1 New Alder 10 of the Third Age',
    );
    expect(game.state().characters).toEqual(before.characters);

    await game.run(`/campaign import file:${(await game.result('/campaign export')).file}`);
    expect(game.state(2)).toEqual(game.state(1));
    const { opening } = await game.result('/fate reveal character:Ann confirm:true');
    expect((await game.result(`/verify seal:${seal} opening:${opening}`)).valid).toBe(true);
    await game.run('/campaign use name:Vale');
    await game.run('/campaign undo confirm:true');
    expect(game.state()).toEqual(before);
  });

  test('may stand in for a built-in calendar that has the same days', async () => {
    const game = await startCampaign();
    expect((await game.run(`/campaign edit file:${game.file(gregorianExport())}`)).text).toMatch(
      /(Work|Rest), 1 March 1650 AE/,
    );
  });

  test.each([
    [(data) => Object.assign(data.year_data.timespans[2], { length: 31 }), /Birch has 31 days in 100, not 30/],
    [(data) => Object.assign(data.year_data.timespans[1], { interval: 16 }), /Feast has 0 days in 104, not 3/],
    [(data) => data.year_data.timespans.pop(), /2 months and festivals, not 3/],
    [(data) => Object.assign(data, { eras: sample('ends-year').static_data.eras }), /Alder has 10 days in 50, not 30/],
  ])('is refused if its days differ, naming the first difference (%#)', async (change, reason) => {
    const game = await startFrom(sample('leap-month'));
    expect(await game.refusal(`/campaign edit file:${game.file(newer(change))}`)).toMatch(reason);
  });
});
