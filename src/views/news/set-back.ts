import type { Day } from '../../calendar/calendar.js';
import { formatDate, formatDateWithWeekday } from '../../calendar/format.js';
import type { Clock } from '../../campaign/campaign.js';
import { byKind, isNpc } from '../../campaign/character.js';
import type { News, PublicEvent } from '../../campaign/events.js';
import { ageOf, ageOn } from '../../campaign/lifetime.js';
import { remindersOnClock, type TableView } from '../../campaign/table-view.js';
import { MAIN_CLOCK } from '../../campaign/time/clocks.js';
import { someNames } from '../../format.js';
import { factLines, notes, type PublicReply } from '../../reply.js';
import { publicReply } from '../frames.js';
import { describeTimeBetween } from '../time/whereabouts.js';
import { describeAge, livingMembersOf, withPartyName } from './advance.js';
import { newsBlocks } from './events.js';

export function setBackReply(
  table: TableView,
  from: Day,
  news: readonly News<PublicEvent>[],
  goingBack: readonly Clock[],
): PublicReply {
  const { calendar, clock } = table;
  const younger = livingMembersOf(table).filter(
    (sheet) => !isNpc(sheet) && ageOf(table, sheet).age < ageOn(calendar, sheet, from).age,
  );
  const ahead =
    table.together && clock.id === MAIN_CLOCK
      ? table.parties.filter(({ id, today }) => today > clock.today && !goingBack.some((each) => each.id === id))
      : [];
  const again = remindersOnClock(table)
    .filter(({ day }) => day <= from)
    .map(({ text }) => text);
  return publicReply(table, withPartyName(table, `it is ${formatDateWithWeekday(calendar, clock.today)} again`), [
    `The clock goes back ${describeTimeBetween(calendar, clock.today, from)}, from ${formatDate(calendar, from)}.`,
    ...newsBlocks(table, news),
    ...factLines([
      ['Younger again', someNames(younger.sort(byKind).map((sheet) => describeAge(table, sheet)))],
      ['Reminders due again', someNames(again, 5)],
    ]),
    ...notes(
      'Magic, edits and the dates of fate checks stay as they are.',
      ahead.length > 0 && `These parties are ahead of the world's date, and stay there: ${someNames(ahead)}.`,
    ),
  ]);
}
