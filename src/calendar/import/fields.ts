import { z } from 'zod';
import type { Calendar, Day } from '../calendar.js';
import type { CalendarTable } from '../table.js';

/** What an importer takes from a file: the structure and the current date, and nothing that may be a GM's secret. */
export interface Export {
  readonly table: CalendarTable;
  /** Undefined if the file's current date is not a day of its own calendar. */
  today(calendar: Calendar): Day | undefined;
  readonly notes: readonly string[];
}

export const flag: z.ZodType<boolean | null | undefined> = z.boolean().nullish();
