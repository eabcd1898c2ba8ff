import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CALENDARS } from '../../../src/calendar/built-in.js';
import { pageContaining } from '../../../src/calendar/month-pages.js';
import { parseDate } from '../../../src/calendar/parse-date.js';
import { tableView } from '../../../src/campaign/table-view.js';
import { loadCampaign } from '../../../src/store/campaigns.js';
import { daysOfPage, rowsOf } from '../../../src/views/pictures/month-days.js';
import { monthSvg } from '../../../src/views/pictures/month-png.js';
import { ALICE, GM } from '../../e2e/payloads.js';
import { fantasyCalendar, gregorianExport, read, sample } from '../../support/calendars.js';
import { campaignOnDiscord, wordsOf } from '../../support/on-discord.js';
import { date, openTerminal, startCampaign } from '../../support/terminal.js';

const greyhawk = () => startCampaign('rules:1e calendar:greyhawk date:5 Fireseek 576');

/** Weeks of five days, with Lantern Night outside them. */
function brokenWeeks() {
  const file = fantasyCalendar();
  Object.assign(file.static_data.year_data, {
    global_week: ['Sun', 'Moon', 'Tide', 'Stone', 'Hearth'],
    first_day: 1,
    overflow: true,
  });
  return file;
}

async function startFrom(file: object, more = '') {
  const game = openTerminal();
  await game.run(`/campaign start name:A rules:1e file:${game.file(file)} ${more}`);
  return game;
}

test('/time show has each moon and the next holiday, and its JSON has dates after today', async () => {
  const game = await greyhawk();
  await game.run('/time advance to:full moon');
  const { text, result } = await game.run('/time show');
  expect(text).toContain(
    'Luna: full; full again on 11 Readying\nCelene: waning gibbous; full on 4 Growfest\nNext holiday: Growfest, in 74 days',
  );
  expect(result.moons[0]).toEqual({
    name: 'Luna',
    phase: 'full',
    nextFull: date(11, 'Readying', 576),
    nextNew: date(25, 'Fireseek', 576),
  });
});

describe('an occasion', () => {
  test.each([
    ['full moon', date(11, 'Fireseek', 576)],
    ['the next New Moon', date(25, 'Fireseek', 576)],
    ['full Celene', date(4, 'Growfest', 576)],
    ['Richfest', date(1, 'Richfest', 576)],
    ['waterday', date(12, 'Fireseek', 576)],
    ['tomorrow', date(6, 'Fireseek', 576)],
    ['1st', date(1, 'Readying', 576)],
    ['the last day of the month', date(28, 'Fireseek', 576)],
    ['this Earthday', date(6, 'Fireseek', 576)],
    ['when Celene is full', date(4, 'Growfest', 576)],
    ['Needfest 578', date(1, 'Needfest', 578)],
    ['Richfest, 576 CY', date(1, 'Richfest', 576)],
  ])('%s is a day for a reminder and for an advance', async (typed, day) => {
    const game = await greyhawk();
    expect((await game.result(`/remind add text:Howl on:${typed}`)).date).toEqual(day);
    expect(await game.result(`/time advance to:${typed}`)).toMatchObject({ date: day, reminders: [{ text: 'Howl' }] });
  });

  test.each([
    ['full Celene', ['4 Growfest', '4 Richfest', '4 Brewfest']],
    ['1st', ['1 Readying', '1 Coldeven', '1 Planting']],
    ['Godsday', ['11 Fireseek', '18 Fireseek', '25 Fireseek']],
    ['Growfest', ['1 Growfest', '1 Growfest', '1 Growfest']],
    ['25 Reaping', ['25 Reaping', '25 Reaping', '25 Reaping']],
  ])('%s repeats', async (typed, days) => {
    const game = await greyhawk();
    await game.run(`/remind add text:Howl every:${typed}`);
    const { reminders } = await game.result('/time advance by:3 years');
    expect(reminders.slice(0, 3).map((each) => `${each.date.day} ${each.date.month}`)).toEqual(days);
  });

  test.each([
    ['30th', ['28 February', '30 March', '30 April']],
    ['last day of the month', ['28 February', '31 March', '30 April']],
  ])('every %s falls on the last day of a shorter month, the first time too', async (typed, days) => {
    const game = await startCampaign('rules:1e date:1 February 2025');
    expect((await game.run(`/remind add text:Rent every:${typed}`)).text).toContain(`(every ${typed})`);
    const { reminders } = await game.result('/time advance by:3 months');
    expect(reminders.map((each) => `${each.date.day} ${each.date.month}`)).toEqual(days);
  });

  test('that is a holiday may be typed with a year, or without its "Day", and is offered when misspelt', async () => {
    const recurrence = { type: 'fixed', month: 12, day: 25 };
    const events = [{ name: 'Christmas Day', recurrence, visibility: 'player-visible' }];
    const game = await startFrom({ ...gregorianExport(), events }, 'date:1 March 2001');
    expect((await game.result('/remind add text:Feast on:Christmas')).date).toEqual(date(25, 'December', 2001));
    expect((await game.result('/remind add text:Feast on:Christmas Day 2005')).date).toEqual(
      date(25, 'December', 2005),
    );
    expect(await game.refusal('/time advance to:Chistmas Day')).toMatch(/names no day.*Nearest: Christmas Day/);
  });

  test('that cannot repeat is refused in the words that were typed', async () => {
    const game = await greyhawk();
    expect(await game.refusal('/remind add text:Howl every:Celene')).toMatch(
      /“Celene”.*Nearest: full Celene or new Celene/,
    );
    expect(await game.refusal('/remind add text:Howl every:often')).toMatch(/“often”.*2 weeks.*a weekday/);
    expect(await game.refusal('/remind add text:Howl every:0 days')).toMatch(/no time at all/);
  });

  test('that is not there is refused by name', async () => {
    const game = await greyhawk();
    expect(await game.refusal('/time advance to:full Nuitari')).toMatch(/names no moon.*Luna and Celene/);
    expect(await game.refusal('/remind add text:Rent every:31st')).toMatch(/never comes/);
    expect(await (await startFrom(brokenWeeks())).refusal('/remind add text:Howl on:full moon')).toMatch(/has no moon/);
  });

  test('of a weekday steps over a festival outside the week, and comes again if the clock goes back', async () => {
    const game = await startFrom(brokenWeeks(), 'date:20 Thaw 1');
    await game.run('/remind add text:Market every:Tide');
    const daysIn = async (line: string) =>
      (await game.result(line)).reminders.map((each) => `${each.date.day} ${each.date.month}`);
    expect(await daysIn('/time advance by:20d')).toEqual(['23 Thaw', '28 Thaw', '3 Reap', '8 Reap']);
    await game.run('/time back by:8d');
    expect(await daysIn('/time advance by:8d')).toEqual(['3 Reap', '8 Reap']);
  });

  test('of every full moon fires on the same days in any stride', async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(fc.integer({ min: 1, max: 200 }), { minLength: 2, maxLength: 6 }), async (strides) => {
        const firings = [];
        for (const lengths of [strides, [strides.reduce((a, b) => a + b)]]) {
          const game = await startCampaign();
          await game.run('/remind add text:Howl every:full moon');
          const days = [];
          for (const length of lengths) days.push(...(await game.result(`/time advance by:${length}d`)).reminders);
          firings.push([days, game.state().reminders]);
        }
        expect(firings[0]).toEqual(firings[1]);
      }),
      { numRuns: 8 },
    );
  });

  test('of a yearly reminder on Shieldmeet is said to fall on Midsummer, with the cure', async () => {
    const game = await startCampaign('rules:1e calendar:harptos date:1 Hammer 1372');
    expect((await game.run('/remind add text:Moot on:Shieldmeet every:year')).text).toMatch(
      /fires on Midsummer.*every:4 years/,
    );
    expect((await game.run('/remind add text:Moot every:Shieldmeet')).text).toMatch(
      /^(?!.*Midsummer).*\(every 4 years\)/s,
    );
  });
});

test('/campaign edit file: brings moons into a campaign, and moves no day', async () => {
  const file = sample('calendarium-moons');
  const game = await startFrom({ ...file, static: { ...file.static, moons: [] } });
  const before = await game.result('/time show');
  expect((await game.run(`/campaign edit file:${game.file(file)}`)).text).toContain(
    'Moons: Pearl (29.5 days) and Ember (26 days)',
  );
  expect([before.moons, await game.result('/time show')]).toMatchObject([
    [],
    { date: before.date, moons: [{ nextNew: date(16, 'Alder', 12) }, {}] },
  ]);
});

describe('the month', () => {
  test('lists what the table knows, and nothing secret', async () => {
    const game = await startCampaign('rules:tao calendar:greyhawk date:5 Fireseek 576');
    await game.run('/character add name:Ann race:human birthday:11 Fireseek 510 con:12');
    await game.run('/fate set character:Ann date:20 Fireseek 576');
    await game.run('/remind add text:Rent on:6 Fireseek every:2 weeks');
    const { text, result } = await game.run('/time month');
    expect(text.split('\n').slice(0, 10)).toEqual([
      'Fireseek 576',
      '35 days, from Starday, 1 Needfest to Freeday, 28 Fireseek.',
      'The week: Starday, Sunday, Moonday, Godsday, Waterday, Earthday, Freeday.',
      '',
      'Starday, 1 Needfest: Needfest begins',
      'Godsday, 4 Needfest: Luna is new; Celene is full',
      'Waterday, 5 Fireseek: today',
      'Earthday, 6 Fireseek: reminder: Rent',
      'Godsday, 11 Fireseek: Luna is full; Ann turns 66',
      'Earthday, 20 Fireseek: fate check for Ann; reminder: Rent',
    ]);
    const days = () =>
      daysOfPage(tableView(loadCampaign(game.app.db, 1)), pageContaining(CALENDARS.greyhawk, game.state().today));
    const before = days();
    await game.run('/character add name:Spy race:human birthday:9 Fireseek 510 con:12 hidden:true');
    await game.run('/remind add text:Ambush in:3d secret:true');
    expect([days(), result.file]).toEqual([before, expect.stringMatching(/lifethread-month\.png$/)]);
  });

  test.each([
    ['Planting', 'Planting 576'],
    ['Needfest', 'Fireseek 577'],
    ['Reaping 600', 'Reaping 600'],
    ['590', 'Fireseek 590'],
    ['3 Sunsebb', 'Sunsebb 576'],
    ['full Celene', 'Coldeven 576'],
    ['2 Fireseek', 'Fireseek 576'],
    ['next month', 'Readying 576'],
    ['last month', 'Sunsebb 575'],
    ['Growfest 580', 'Coldeven 580'],
  ])('date:%s is %s', async (typed, title) => {
    expect((await (await greyhawk()).run(`/time month date:${typed}`)).text.split('\n')[0]).toBe(title);
  });

  test('turns in place for whoever asked, and in private for anyone else', async () => {
    const game = await campaignOnDiscord('1e');
    const march = await game.type('/time month', { user: GM });
    const [own, other] = [await game.press(march, 'April →'), await game.press(march, '← February', ALICE)];
    expect([own, other].map((each) => [wordsOf(each).split('\n')[0], each.replaces])).toEqual([
      ['April 1650', true],
      ['February 1650', false],
    ]);
  });

  test('has every day on just one page, and in a place of its own, in any calendar', () => {
    const noMonths = { months: { values: {} }, days: { daysPerYear: 365 } };
    const files = [
      brokenWeeks(),
      noMonths,
      ...['calendaria', 'ends-year', 'leap-month', 'sc-split', 'numbered', 'two-leap-rules'].map(sample),
    ];
    const calendars = [...Object.values(CALENDARS), ...files.map((file) => read(file).calendar)];
    fc.assert(
      fc.property(fc.constantFrom(...calendars), fc.integer({ min: -2000, max: 200_000 }), (calendar, day) => {
        const page = pageContaining(calendar, day);
        expect([
          pageContaining(calendar, page.first),
          pageContaining(calendar, page.last),
          pageContaining(calendar, page.last + 1).first,
        ]).toEqual([page, page, page.last + 1]);
        const days = daysOfPage({ calendar, clock: { today: day }, sheets: [], reminders: [] }, page);
        const places = rowsOf(calendar, days).flatMap(({ cells }, row) =>
          cells.map(({ column }) => `${row}/${column}`),
        );
        expect([new Set(places).size, days.length <= 62, days.filter(({ isToday }) => isToday).length]).toEqual([
          days.length,
          true,
          1,
        ]);
      }),
      { numRuns: 300 },
    );
  });

  test('draws a name as text', () => {
    const { calendar } = read(fantasyCalendar({ timespans: [{ name: '<b>&', type: 'month', length: 9 }] }));
    const page = pageContaining(calendar, parseDate(calendar, '1 <b>& 5'));
    const rows = rowsOf(calendar, daysOfPage({ calendar, clock: {}, sheets: [], reminders: [] }, page));
    expect(monthSvg({ title: '<b>&', columns: 7, weekdays: [], moons: [], rows })).toContain('>&lt;b&gt;&amp;<');
  });
});
