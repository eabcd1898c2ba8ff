import { hash } from 'node:crypto';
import type { Calendar } from '../calendar/calendar.js';
import { formatDayOfYear } from '../calendar/format.js';
import { refuse } from '../refusal.js';
import type { Doom } from './character.js';

export function sealOf(opening: string): string {
  return hash('sha256', opening);
}

/** Leaves nothing that a shell or Discord's markdown would change. */
function encoded(text: string): string {
  return encodeURIComponent(text).replace(/[!'()*~_]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** The opening, but for its salt. An entered face has an "e" after it. */
export function statementOf(calendar: Calendar, rules: string, race: string, { age, day, working }: Doom): string {
  const dice = working.flatMap(({ dice }) =>
    dice ? dice.faces.map((face, index) => `d${dice.sides}-${face}${index < (dice.entered ?? 0) ? 'e' : ''}`) : [],
  );
  const fields = {
    rules,
    race: encoded(race),
    dice: dice.join(',') || 'entered',
    age,
    day: encoded(formatDayOfYear(calendar, day)),
  };
  return ['lifethread', ...Object.entries(fields).map(([name, value]) => `${name}=${value}`)].join('/');
}

/** Neither a seal nor an opening holds spaces or quotes, so any that copying added are dropped. */
function unwrapped(pasted: string): string {
  return pasted.replace(/[\s`"'“”‘’]/g, '');
}

export function opens(pastedSeal: string, pastedOpening: string): boolean {
  const seal = unwrapped(pastedSeal).toLowerCase();
  if (!/^[0-9a-f]{64}$/.test(seal)) {
    refuse('A seal is 64 characters, each 0-9 or a-f. Copy it whole from /character show or from when it was sealed.');
  }
  return [pastedOpening, unwrapped(pastedOpening)].map(sealOf).includes(seal);
}
