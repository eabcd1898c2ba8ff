import type { Day } from '../calendar/calendar.js';
import { formatDate, formatToday } from '../calendar/format.js';
import { byKind } from '../campaign/character.js';
import { type Clock, MAIN } from '../campaign/clocks.js';
import type { News, PublicEvent } from '../campaign/events.js';
import { ageOf, ageOn } from '../campaign/lifetime.js';
import type { TableView } from '../campaign/table-view.js';
import { formatNumber, someNames } from '../format.js';
import { factLines, notes, type PublicReply } from '../reply.js';
import { livingMembersOf, withPartyName } from './chronicle.js';
import { newsBlocks } from './events.js';
import { publicReply } from './frames.js';
import { describeGap } from './gap.js';

/** The news that the view's clock has gone back from a later day. */
export function setBackReply(
  table: TableView,
  from: Day,
  news: readonly News<PublicEvent>[],
  goingBack: readonly Clock[],
): PublicReply {
  const { calendar, clock } = table;
  const younger = livingMembersOf(table)
    .filter((sheet) => ageOf(table, sheet).age < ageOn(calendar, sheet, from).age)
    .sort(byKind)
    .map((sheet) => ({ name: `${sheet.name} is ${formatNumber(ageOf(table, sheet).age)}` }));
  const ahead =
    table.together && clock.id === MAIN
      ? table.parties.filter(({ id, today }) => today > clock.today && !goingBack.some((each) => each.id === id))
      : [];
  const again = table.reminders.filter((each) => each.clock === clock.id && each.day <= from);
  return publicReply(table, withPartyName(table, `it is ${formatToday(calendar, clock.today)} again`), [
    `The clock goes back ${describeGap(calendar, clock.today, from)}, from ${formatDate(calendar, from)}.`,
    ...newsBlocks(table, news),
    ...factLines([
      ['Younger again', someNames(younger)],
      [
        'Reminders due again',
        someNames(
          again.map(({ text }) => ({ name: text })),
          5,
        ),
      ],
    ]),
    ...notes(
      'Magic, edits and pending checks stand.',
      ahead.length > 0 && `These parties are ahead of the world's date, and stay there: ${someNames(ahead)}.`,
    ),
  ]);
}
