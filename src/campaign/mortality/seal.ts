import { hash } from 'node:crypto';
import { type Calendar, type DayOfYear, monthAt } from '../../calendar/calendar.js';
import { formatNumber } from '../../format.js';
import { refuse } from '../../refusal.js';
import { diceInSteps } from '../../rules/roll-steps.js';
import type { DeathDate } from './state.js';

export function sealOf(opening: string): string {
  return hash('sha256', opening);
}

/** An ordinary post shows this much of a seal. It fits one line on a phone, and is still too long to forge. */
export const SHORT_SEAL_LENGTH = 32;

/** Escapes every character that a shell or Discord's markdown would change. */
export function encodeForOpening(text: string): string {
  return encodeURIComponent(text).replace(/[!'()*~_]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** Stored openings hold this, so it must not change with the way that dates are shown, nor with a month's new name. */
function dayInOpening(calendar: Calendar, { month, day }: DayOfYear): string {
  const { sealedAs, festival, firstDay, lastDay } = monthAt(calendar, month);
  return festival && firstDay === lastDay ? sealedAs : `${day} ${sealedAs}`;
}

/** The dice, the age and the day, as an opening states them. An entered face has an "e" after it. */
export function rollStatement(calendar: Calendar, { age, day, working }: DeathDate): string {
  const dice = diceInSteps(working).flatMap(({ sides, faces, entered = 0 }) =>
    faces.map((face, index) => `d${sides}-${face}${index < entered ? 'e' : ''}`),
  );
  return `dice=${dice.join(',') || 'entered'}/age=${age}/day=${encodeForOpening(dayInOpening(calendar, day))}`;
}

/** Drops any spaces and quotes that were added by copying. Seals and openings never contain them. */
function withoutSpacesOrQuotes(pasted: string): string {
  return pasted.replace(/[\s`"'“”‘’]/g, '');
}

export function deathStatedIn(pastedOpening: string): string | undefined {
  const [, age, day] = /\/age=(\d{1,5})\/day=([^/]+)\/salt=\w+$/.exec(withoutSpacesOrQuotes(pastedOpening)) ?? [];
  return day && `at ${formatNumber(Number(age))}, on ${new URLSearchParams(`day=${day}`).get('day')}`;
}

export function openingMatchesSeal(pastedSeal: string, pastedOpening: string): boolean {
  const seal = withoutSpacesOrQuotes(pastedSeal).toLowerCase();
  if (!/^[0-9a-f]+$/.test(seal) || ![SHORT_SEAL_LENGTH, 64].includes(seal.length))
    refuse('A seal is 32 or 64 characters, each 0-9 or a-f. Copy it from the post that sealed the fate.');
  return [pastedOpening, withoutSpacesOrQuotes(pastedOpening)].some((opening) => sealOf(opening).startsWith(seal));
}
