import { Cron } from 'croner';
import { millisecondsInDay } from 'date-fns/constants';
import { memoize, refuse } from '../common/index.js';
import { nearestNames, nearestNamesHint } from '../input/name-lookup.js';
import { foldNumbers, lookupKey, quoted } from '../input/normalise.js';

/** A schedule in real time, which is due at a local time of day once every few days. */
export interface RealTimeSchedule {
  /** The number of real days between two due times. */
  readonly every: number;
  /** The local time, as "18:30". */
  readonly at: string;
  readonly zone: string;
}

/** Calculating a time in a time zone is slow, and many clocks ask for the same one, so results are cached. */
const nextLocalTime = memoize(1000, (key: string) => {
  const [at = '', timezone, after] = key.split(' ');
  const [hour, minute] = at.split(':').map(Number);
  return new Cron(`${minute} ${hour} * * *`, { timezone }).nextRun(new Date(Number(after))) as Date;
});

export function firstDueTime({ every, at, zone }: RealTimeSchedule, now: number): number {
  return nextLocalTime(`${at} ${zone} ${now + (every - 1) * millisecondsInDay}`).getTime();
}

/** Returns the due time after `last`. The search starts half a day early, as summer time can move it by an hour. */
export function nextDueTime({ every, at, zone }: RealTimeSchedule, last: number): number {
  return nextLocalTime(`${at} ${zone} ${last + (every - 0.5) * millisecondsInDay}`).getTime();
}

/** Reads a time of day such as "18:30", "6pm" or "noon", and returns it in the form "18:30". */
export function parseTimeOfDay(typed: string): string {
  const plain = foldNumbers(typed)
    .replace(/^(noon|midday)$/, '12pm')
    .replace('midnight', '12am');
  const [, hours, minutes = '00', half] = /^(\d\d?)(?:[:.h]?([0-5]\d))?(?::00)? ?(?:([ap])\.?m\.?)?$/.exec(plain) ?? [];
  if (hours === undefined || Number(hours) > (half ? 12 : 24))
    refuse(`${quoted(typed)} is not a time of day. Write it like 18:30 or 6pm.`);
  const afternoon = half === 'p' ? 12 : 0;
  const hour = half ? (Number(hours) % 12) + afternoon : Number(hours) % 24;
  return `${String(hour).padStart(2, '0')}:${minutes}`;
}

export function zoneNames(): string[] {
  return ['UTC', ...Intl.supportedValuesOf('timeZone')];
}

/** Returns the name that `Intl` has for a time zone, or undefined if it knows no such zone. */
function intlZoneName(timeZone: string): string | undefined {
  try {
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}

/** Finds the zone of a city that `Intl` accepts but does not list. For example, it lists Kyiv only as Kiev. */
function unlistedZoneOf(city: string): string | undefined {
  const regions = new Set([...zoneNames().map((zone) => zone.replace(/[^/]*$/, '')), 'America/Argentina/']);
  regions.delete('');
  const name = city.replaceAll(' ', '_');
  return [...regions].map((region) => region + name).find(intlZoneName);
}

/** Reads a time zone, given by its whole name or by its city. */
export function parseZone(typed: string): string {
  const zones = zoneNames();
  const cityOf = (zone: string): string => zone.replace(/.*\//, '');
  const listedZone = zones.find((zone) => [zone, cityOf(zone)].map(lookupKey).includes(lookupKey(typed)));
  if (listedZone) return listedZone;
  const cityZone = unlistedZoneOf(typed);
  // Abbreviations are refused: BST can mean Bangladesh or Britain, and EST has no summer time.
  if (!cityZone && /^(?!gmt)[a-z]{2,4}$/i.test(typed))
    refuse(`${quoted(typed)} could be several time zones. Name a large city, as in Europe/London.`);
  const timeZone = cityZone ?? typed;
  const known = intlZoneName(timeZone);
  if (known) {
    // `Intl` corrects the capitals, but it also swaps a city's name for an older one, such as Kiev for Kyiv.
    const isRenamed = timeZone.includes('/') && lookupKey(known) !== lookupKey(timeZone) && known !== 'UTC';
    return isRenamed ? timeZone.replace(/(?<![a-z])[a-z]/gi, (letter) => letter.toUpperCase()) : known;
  }
  const cities = nearestNames(cityOf(typed), zones.map(cityOf));
  const near = zones.filter((zone) => cities.includes(cityOf(zone)));
  const hint = nearestNamesHint(near) ?? 'Name a large city, as in Europe/London.';
  return refuse(`There is no time zone called ${quoted(typed)}. ${hint}`);
}
