import { expect, test } from 'vitest';
import { fantasyCalendar } from '../support/calendars.js';
import { date, openTerminal, startCampaign } from '../support/terminal.js';

test.each([
  ['date:576', date(1, 'January', 576)],
  ['date:576 CY calendar:greyhawk', date(1, 'Needfest', 576)],
  ['date:March 1650', date(1, 'March', 1650)],
  ['date:1650-04', date(1, 'April', 1650)],
])('a campaign with %s starts on the first day of that', async (options, today) => {
  expect(await openTerminal().result(`/campaign start name:A rules:1e ${options}`)).toMatchObject({ date: today });
});

test('a campaign does not start on a day with no year', async () => {
  expect(await openTerminal().refusal('/campaign start name:A rules:1e date:1 March')).toContain('day, month and year');
});

test('a weekday must fit the date, whether or not a year is given', async () => {
  const game = await startCampaign();
  for (const line of ['/time advance to:Monday 5 March', '/remind add text:Fair on:Mon 5 March']) {
    expect(await game.refusal(line)).toContain('5 March 1650 is a Saturday, not a Monday');
  }
  await game.run('/time advance to:Saturday 5 March');
  expect(await game.refusal('/time back to:Monday 2 March')).toContain('2 March 1650 is a Wednesday');
});

test.each(['0000-03-14', '--03-14', '--0314', '—03-14'])('%s is a birthday with no year', async (birthday) => {
  const game = await startCampaign();
  await game.run(`/character add name:Ann race:human age:30 birthday:${birthday}`);
  await game.run(`/roster import file:${game.file(`Name,Race,Age,Born\nBen,human,30,${birthday}\n`)} confirm:true`);
  const born = { birthYear: 1619, birthday: { month: 2, day: 14 } };
  expect(game.state().characters).toMatchObject([born, born]);
});

test('0000 is a year in a campaign that is set before the year 200', async () => {
  const game = await startCampaign('rules:myworld date:1 March 40');
  expect((await game.result('/character add name:Ann race:human birthday:0000-03-14')).age).toBe(39);
});

test.each(['1610-04', '04/1610', '4.1610', '1610/4'])('%s is April 1610', async (month) => {
  const game = await startCampaign();
  await game.run(`/character add name:Ann race:human birthday:${month}`);
  await game.run(`/roster import file:${game.file(`Name,Race,Born\nBen,human,${month}\n`)} confirm:true`);
  const born = { birthYear: 1610, birthday: { month: 3 } };
  expect(game.state().characters).toMatchObject([born, born]);
  expect((await game.run(`/time month date:${month}`)).text).toMatch(/^April 1610/);
});

test('in a roster, a month that could also be a range of years is reported', async () => {
  const game = await startCampaign();
  const refusal = await game.refusal(`/roster import file:${game.file('Name,Race,Born\nBen,human,1610-12\n')}`);
  expect(refusal).toContain('could be December 1610, or the years 1610-1612');
});

test.each([
  ['short months', [30, 30, 30], ['Birch 12', 'Alder 12', 'Birch 13', 'Cedar 3']],
  ['a long month', [30, 120, 30], ['Birch 29–56 12', 'Birch 1–28 13']],
])('with %s, the title of a month reads back as that month', async (_what, lengths, titles) => {
  const game = openTerminal();
  const timespans = ['Alder', 'Birch', 'Cedar'].map((name, index) => ({ name, type: 'month', length: lengths[index] }));
  const calendar = fantasyCalendar({ timespans });
  calendar.static_data.year_data.global_week = ['A', 'B', 'C', 'D', 'E', 'F', 'G'].map((letter) => `${letter}day`);
  await game.run(`/campaign start name:A rules:1e date:5 Cedar 12 file:${game.file(calendar)}`);
  for (const title of titles) expect((await game.run(`/time month date:${title}`)).text.split('\n')[0]).toBe(title);
});

test.each(['Monday and Thursday', 'Mondays, Thursdays', 'Mon, Thu', '1st and 15th'])(
  'every:%s asks for a reminder each',
  async (every) => {
    const game = await startCampaign();
    expect(await game.refusal(`/remind add text:Drill every:${every}`)).toContain('Set one reminder for each day');
  },
);

test.each(['8 hours', '8h', 'an hour', '1 day 6 hrs', '30 minutes', 'half a day', '1.5 days'])(
  'by:%s is told that the clock counts whole days',
  async (length) => {
    const game = await startCampaign();
    expect(await game.refusal(`/time advance by:${length}`)).toContain('The clock counts whole days');
  },
);

test.each(['/time advance to:April 1651', '/time back to:1650-02'])('%s asks for the day too', async (line) => {
  expect(await (await startCampaign()).refusal(line)).toContain('is not a whole date');
});
