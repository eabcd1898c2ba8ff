import { deathAgeRange } from '../../rules/death-age.js';
import { fateCheckRules } from '../../rules/fate-checks.js';
import { byWayOfDying } from '../../rules/way-of-dying.js';
import type { Draft } from '../change.js';
import { withoutMagic } from '../lifetime.js';
import { backfillPastChecks } from './fate-checks.js';
import type { FateChecks, Mortality, SealedFate, StoredFate } from './state.js';

// When a character's age or the rules are corrected, they get the fate or the checks that they should have had from the
// start. Only public facts decide whether that is needed, so a new seal tells the players nothing.

export function mapMortality(
  mortality: Mortality,
  change: (kept: SealedFate | FateChecks) => SealedFate | FateChecks,
): Mortality {
  if (mortality.kind !== 'never') return change(mortality);
  const { asleep } = mortality;
  return asleep ? { ...mortality, asleep: { ...asleep, mortality: change(asleep.mortality) } } : mortality;
}

/** Marks a character's unrevealed fates for rerolling, where `isAffected` is true, unless they have died of old age. */
export function markFatesOutdated(draft: Draft, lifespan: string, isAffected: (lifespan: string) => boolean): void {
  const { mortality, death } = draft.character;
  if (death?.ofAge) return;
  const mark = <Kept extends StoredFate>(kept: Kept, name: string): Kept =>
    !kept.revealed && isAffected(name) ? { ...kept, isOutdated: true } : kept;
  const present = (mortality.kind === 'never' && mortality.asleep?.lifespan) || lifespan;
  draft.update({
    mortality: mapMortality(mortality, (kept) =>
      kept.kind === 'deathAge'
        ? { ...mark(kept, present), shelved: kept.shelved.map((each) => mark(each, each.lifespan)) }
        : kept,
    ),
  });
}

/** Puts a character back before their first check, unless one has been rolled in play or set by a GM. */
function resetFateChecks(draft: Draft): void {
  const { mortality, rolls, death } = draft.character;
  const checks = mortality.kind === 'never' ? mortality.asleep?.mortality : mortality;
  if (checks?.kind !== 'fateChecks' || checks.isInPlay) return;
  const { firstAge } = fateCheckRules(draft.campaign.ruleset);
  if (checks === mortality && checks.due !== null && draft.age < firstAge)
    draft.record({ type: 'checkDropped', line: 1, firstAge });
  draft.update({
    mortality: mapMortality(mortality, () => ({ kind: 'fateChecks', line: 1, due: null })),
    rolls: { ...rolls, line: rolls.linesOfEarlierLives ?? 0 },
  });
  // `applyAgeChange` schedules the next check for the living, but it skips the dead.
  if (death && checks === mortality) backfillPastChecks(draft, withoutMagic(draft.character));
}

/** Outdates a fate or checks after an age is corrected. `lifespan` is the one that the character had. */
export function outdateFateAfterAgeEdit(draft: Draft, lifespan: string, livedBefore: number): void {
  const { ruleset } = draft.campaign;
  const { lived } = draft.ageOn(draft.lastAgeingDay);
  if (lived === livedBefore) return;
  const oldest = Math.max(lived, livedBefore);
  byWayOfDying(ruleset, {
    deathAge: () =>
      markFatesOutdated(draft, lifespan, (name) => {
        const race = ruleset.raceNames.find(name)?.livesAs;
        return race !== undefined && !race.ageless && oldest >= deathAgeRange(ruleset, race).min;
      }),
    fateChecks: ({ firstAge }) => {
      if (oldest >= firstAge) resetFateChecks(draft);
    },
  });
}
