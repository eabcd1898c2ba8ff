import { type CalendarDate, type Day, dateOf, monthAt } from '../calendar/calendar.js';
import { feastsBetween } from '../calendar/holidays.js';
import { moonsOf, phaseOn } from '../calendar/moons.js';
import type { MonthPage } from '../calendar/pages.js';
import { firedCountAfter, occurrencesUpTo } from '../calendar/repeats.js';
import { weekdayIndex } from '../calendar/weekdays.js';
import type { VisibleSheet } from '../campaign/body.js';
import type { World } from '../campaign/campaign.js';
import { byKind, isAgeing } from '../campaign/character.js';
import { ageOn, birthdayAt } from '../campaign/lifetime.js';
import { pendingCheck } from '../campaign/mortality/fate-checks.js';
import { remindersOnClock, type TableView } from '../campaign/table-view.js';
import { membersOf } from './chronicle.js';
export interface MonthDay {
  readonly day: Day;
  readonly date: CalendarDate;
  /** Null for a day outside the week, and undefined where the calendar's weekdays are not known. */
  readonly placeInWeek: number | null | undefined;
  readonly isToday: boolean;
  readonly moons: readonly { readonly name: string; readonly phase: 'full' | 'new' }[];
  /** This leaves out a festival day, since its date already names it. */
  readonly holidays: readonly string[];
  readonly birthdays: readonly { readonly name: string; readonly age: number }[];
  readonly checks: readonly { readonly name: string }[];
  readonly reminders: readonly string[];
}

function birthdaysIn(
  { calendar }: World,
  sheet: VisibleSheet,
  { first, last }: MonthPage,
): { name: string; age: number; day: Day }[] {
  const [before, after] = [first - 1, last].map((day) => ageOn(calendar, sheet, day).age) as [number, number];
  const ages = Array.from({ length: after - before }, (_, index) => before + index + 1).filter((age) => age > 0);
  return ages.map((age) => ({ name: sheet.name, age, day: birthdayAt(calendar, sheet, age) }));
}

/** Lists the days of a month with their events. Everyone who is ageing today gets a birthday, so it reveals no fate. */
export function daysOfPage(table: TableView, page: MonthPage): MonthDay[] {
  const { calendar, clock } = table;
  const { first, last } = page;
  const members = membersOf(table).filter(isAgeing).sort(byKind);
  const birthdays = members.flatMap((sheet) => birthdaysIn(table, sheet, page));
  const checks = members.map((sheet) => ({ name: sheet.name, day: pendingCheck(sheet)?.due }));
  const reminders = remindersOnClock(table).map((each) => ({
    text: each.text,
    days: occurrencesUpTo(calendar, { ...each, fired: firedCountAfter(calendar, each, first - 1) }, last),
  }));
  const feasts = feastsBetween(calendar, first, last);

  return Array.from({ length: last - first + 1 }, (_, index): MonthDay => {
    const day = first + index;
    const date = dateOf(calendar, day);
    const month = monthAt(calendar, date.month).name;
    return {
      day,
      date,
      placeInWeek: weekdayIndex(calendar, day),
      isToday: day === clock.today,
      moons: moonsOf(calendar).flatMap((moon) => {
        const phase = phaseOn(moon, day);
        return phase === 'full' || phase === 'new' ? { name: moon.name, phase } : [];
      }),
      holidays: feasts
        .filter((each) => each.first <= day && day <= each.last && each.name !== month)
        .map(({ name }) => name),
      birthdays: birthdays.filter((each) => each.day === day),
      checks: checks.filter((each) => each.day === day),
      reminders: reminders.filter(({ days }) => days.includes(day)).map(({ text }) => text),
    };
  });
}
