import { refuse, refuseField } from '../../refusal.js';
import type { WayOfDying } from './way.js';

const nothing = (): undefined => undefined;

export const NEVER_OF_AGE: WayOfDying = {
  initialState: (_campaign, { name }, { age, day }) => {
    if (age !== undefined || day)
      refuseField(
        day && age === undefined ? 'deathday' : 'deathage',
        `${name} does not die of age, and has no fate. Leave it out.`,
      );
    return { kind: 'never', asleep: null };
  },
  onJoin: nothing,
  onAgeChange: nothing,
  onRaising: nothing,
  onBecomingMortal: nothing,
  onResuming: (draft, days) => {
    const { mortality } = draft.character;
    const asleep = mortality.kind === 'never' ? mortality.asleep : null;
    if (asleep?.mortality.kind !== 'fateChecks' || asleep.mortality.due === null) return;
    const later = { ...asleep.mortality, due: asleep.mortality.due + days };
    draft.update({ mortality: { kind: 'never', asleep: { ...asleep, mortality: later } } });
  },
  nextEvent: nothing,
  settle: nothing,
  publicPart: () => ({ kind: 'never' }),
  odds: (_world, { name }) => refuse(`${name} does not die of old age, and so has no odds.`),
};
