import { refuse, refuseField } from '../../common/index.js';
import { replaceScores } from '../../rules/aged-scores.js';
import { rollConstitution } from '../../rules/fate-checks.js';
import type { Race, Rules } from '../../rules/ruleset.js';
import { diesOfAge, hasFateChecks, type MortalityKind } from '../../rules/way-of-dying.js';
import type { Draft } from '../change.js';
import { keyedRoller } from '../keyed-dice.js';
import { BY_DEATH_AGE } from './death-age.js';
import { BY_FATE_CHECKS } from './fate-checks.js';
import type { WayOfDying } from './way-of-dying.js';

const doNothing = (): undefined => undefined;

const NEVER_DIES_OF_AGE: WayOfDying = {
  initialState: (_campaign, { name }, { age, day }) => {
    if (age !== undefined || day)
      refuseField(
        day && age === undefined ? 'deathday' : 'deathage',
        `${name} does not die of age, and has no fate. Leave it out.`,
      );
    return { kind: 'never', asleep: null };
  },
  onJoin: doNothing,
  onAgeChange: doNothing,
  onRaising: doNothing,
  onResuming: (draft, days) => {
    const { mortality } = draft.character;
    const asleep = mortality.kind === 'never' ? mortality.asleep : null;
    if (asleep?.mortality.kind !== 'fateChecks' || asleep.mortality.due === null) return;
    const later = { ...asleep.mortality, due: asleep.mortality.due + days };
    draft.update({ mortality: { kind: 'never', asleep: { ...asleep, mortality: later } } });
  },
  nextEvent: doNothing,
  settle: doNothing,
  publicPart: () => ({ kind: 'never' }),
  odds: (_world, { name }) => refuse(`${name} does not die of old age, and so has no odds.`),
};

const WAYS_OF_DYING: Readonly<Record<MortalityKind, WayOfDying>> = {
  deathAge: BY_DEATH_AGE,
  fateChecks: BY_FATE_CHECKS,
  never: NEVER_DIES_OF_AGE,
};

export function wayOfDying({ mortality }: { readonly mortality: { readonly kind: MortalityKind } }): WayOfDying {
  return WAYS_OF_DYING[mortality.kind];
}

export function wayOfDyingFor(rules: Rules, race: Race): WayOfDying {
  return WAYS_OF_DYING[diesOfAge(rules, race) ? rules.mortality.kind : 'never'];
}

/** Gives a character a fate or checks as if they joined today. It rolls a Constitution if checks need a missing one. */
export function beginWayOfDying(draft: Draft): void {
  const { campaign, character, race } = draft;
  const { ruleset } = campaign;
  if (hasFateChecks(ruleset) && diesOfAge(ruleset, race) && character.scores.con === undefined) {
    const step = rollConstitution(keyedRoller(campaign, character.id, 'con'));
    const after = { con: step.con };
    draft.update(replaceScores(ruleset, race, character, after, draft.ageOn(draft.lastAgeingDay)));
    draft.record({ type: 'rescored', before: {}, after, working: [step] });
  }
  const way = wayOfDyingFor(ruleset, race);
  draft.update({ mortality: way.initialState(campaign, draft.character, {}) });
  way.onJoin(draft);
}

/**
 * Switches a character to the way of dying that their race and the rules now call for. A fate or checks that no longer
 * apply are kept as `asleep`, so that turning old age off and on is not a reroll. `lifespanBefore` is the lifespan that
 * they had until now.
 */
export function updateWayOfDying(draft: Draft, lifespanBefore: string): void {
  const { campaign, character, race } = draft;
  const { mortality } = character;
  const isMortal = diesOfAge(campaign.ruleset, race);
  if (mortality.kind !== 'never') {
    if (!isMortal) draft.update({ mortality: { kind: 'never', asleep: { mortality, lifespan: lifespanBefore } } });
    return;
  }
  if (!isMortal) return;
  if (mortality.asleep) {
    draft.update({ mortality: mortality.asleep.mortality });
    wayOfDying(draft.character).onBecomingMortal?.(draft, mortality.asleep.lifespan);
  } else beginWayOfDying(draft);
}
