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

/** Both programs save a number from a form field as text at times. */
export function wholeNumber(least: number = -1e6, most: number = 1e6): z.ZodType<number> {
  const fromText = (value: unknown): unknown =>
    typeof value === 'string' && /^\s*-?\d+\s*$/.test(value) ? Number(value) : value;
  return z.preprocess(fromText, z.int().min(least).max(most));
}

export const flag: z.ZodType<boolean | null | undefined> = z.boolean().nullish();
