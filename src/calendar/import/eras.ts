import { refuse } from '../../common/index.js';
import { lookupKey, quoted } from '../../input/normalise.js';
import type { Calendar } from '../calendar.js';
import type { Era, TruncatedYear } from '../definition.js';
import { type FileEra, findYear } from './fields.js';

function refuseEra({ name }: FileEra, problem: string): never {
  return refuse(`The era ${quoted(name)} ${problem}. Fix it, and export the calendar again.`);
}

/** Lists the years that are cut short by the start of an era. `calendar` must not have any such years yet. */
export function findTruncatedYears(calendar: Calendar, eras: readonly FileEra[]): TruncatedYear[] {
  const cuts = eras
    .filter(({ endsYear }) => endsYear)
    .map((era) => {
      const last = era.date?.(calendar) ?? refuseEra(era, 'ends a year (ends_year) on a day that the calendar lacks');
      const { year, start } = calendar.yearOn(last);
      return { year, days: last - start + 1 };
    })
    .sort((a, b) => a.days - b.days);
  return cuts.filter(({ year }, index) => cuts.findIndex((cut) => cut.year === year) === index);
}

/**
 * Works out when each era starts and ends. An era lasts until the next, and keeps the previous era's year count unless
 * it has `restarts` or `isAbsolute`. An era that starts on a day that the calendar lacks is named in `leftOut`.
 */
export function resolveEras(calendar: Calendar, eras: readonly FileEra[]): { datedEras: Era[]; leftOut: string[] } {
  const leftOut: string[] = [];
  const eraStarts = eras
    .filter(({ isHidden }) => !isHidden)
    .flatMap((era) => {
      const day = era.date ? era.date(calendar) : Number.NEGATIVE_INFINITY;
      if (day !== undefined) return { era, from: era.endsYear ? day + 1 : day };
      if (era.restarts) refuseEra(era, 'restarts the years on a day that the calendar lacks');
      leftOut.push(era.name || 'one with no name');
      return [];
    })
    .sort((a, b) => a.from - b.from);

  const hasSharedAbbreviation = (era: FileEra): boolean =>
    eras.some((other) => other !== era && lookupKey(other.short ?? '') === lookupKey(era.short ?? ''));
  let yearOne: number | undefined;
  const datedEras = eraStarts.map(({ era, from }, index): Era => {
    if (era.restarts) yearOne = calendar.yearOn(from).year;
    else if (era.isAbsolute) yearOne = undefined;
    const ends = [eraStarts[index + 1]?.from, findYear(calendar, era.lastYear)?.end].filter((day) => day !== undefined);
    const until = Math.min(...ends);
    const bounds = Object.fromEntries(Object.entries({ from, until }).filter(([, day]) => Number.isFinite(day)));
    const backward = yearOne === undefined && until <= calendar.year(1).start;
    return {
      name: /\p{L}/u.test(era.name) ? era.name : `Era ${index + 1}`,
      short: /\p{L}/u.test(era.short ?? '') && !hasSharedAbbreviation(era) ? era.short : undefined,
      ...bounds,
      yearOne,
      backward,
    };
  });
  const eraKey = (name: string): string => lookupKey(name.replace(/^the /i, ''));
  const labels = datedEras.flatMap(({ name, short = name }) => [...new Set([name, short].map(eraKey))]);
  const repeated = labels.find((key, index) => labels.indexOf(key) < index);
  if (repeated)
    refuse(
      `Two eras are called ${quoted(repeated)}, so a date could mean either. Rename one, and export the calendar again.`,
    );
  return { datedEras, leftOut };
}
