import { dateOf } from '../../calendar/calendar.js';
import { formatDate } from '../../calendar/format.js';
import { dayRangeOf, type PartialDate } from '../../calendar/partial-dates.js';
import { refuseField } from '../../common/index.js';
import { validateName } from '../../input/normalise.js';
import type { NamedRace } from '../../rules/ruleset.js';
import type { Campaign, Clock } from '../campaign.js';
import { characterNamed } from '../cast.js';
import { type Change, ChangeBuilder } from '../change.js';
import type { Character } from '../character.js';
import { draftNewCharacter } from '../characters/add.js';
import { withNumeralIfTaken } from '../characters/numerals.js';
import { mayBeAffectedBy } from '../houses/members.js';
import { updatePending } from '../houses/pending-events.js';
import { raceOfChild, tagsOfChild } from './heredity.js';
import { changeLink } from './links.js';

/** The parents who decide a child's race and party. A visible child must not give away a hidden parent. */
export function parentsToInheritFrom(isChildHidden: boolean, parents: readonly Character[]): Character[] {
  return parents.filter(({ hidden }) => isChildHidden || !hidden);
}

interface Newborn extends Pick<Character, 'name' | 'player' | 'hidden'> {
  readonly parents: readonly Character[];
  readonly clock: Clock;
  readonly born?: PartialDate;
  readonly race?: NamedRace;
}

/** Adds a child, linked to their parents. A child with no player is an NPC, and a namesake gets a numeral. */
export function recordBirth(
  campaign: Campaign,
  { player, hidden, parents, clock, ...given }: Newborn,
): Change & { child: Character } {
  const { calendar, characters } = campaign;
  const name = withNumeralIfTaken(
    validateName(given.name),
    (each) => characterNamed(characters, each, hidden) !== undefined,
  );
  const birthday = given.born ?? dateOf(calendar, clock.today);
  if (birthday.year === undefined) refuseField('date', 'needs its year.');
  if (dayRangeOf(calendar, { ...birthday, year: birthday.year }).first > clock.today) {
    refuseField('date', `is after today, ${formatDate(calendar, clock.today)}.`);
  }
  const known = parentsToInheritFrom(hidden, parents);
  // If a visible child has only hidden parents, their lifespans decide its race, since their real races may be secret.
  const lifespans = parents.map(({ race, livesAs }) => ({ race: livesAs ?? race, livesAs: null }));
  const race =
    given.race ??
    raceOfChild(campaign, known.length > 0 ? known : lifespans) ??
    refuseField('race', "is needed, because the parents' races differ.");

  const builder = new ChangeBuilder(campaign);
  const draft = draftNewCharacter(builder, {
    name,
    race,
    birthday,
    player,
    hidden,
    party: clock.id,
    kind: player ? 'pc' : 'npc',
    tags: tagsOfChild(parents),
    classes: [],
    scores: {},
    fate: {},
    rollsConstitution: true,
  });
  for (const parent of parents) {
    changeLink(builder, draft, 'parents', parent, true);
    // This birth replaces the parent's pending child, so that the house rolls a new date for the next one.
    if (parent.prospects && mayBeAffectedBy(parent, draft.character))
      updatePending(builder.draft(parent), { child: null });
  }
  return { ...builder.finish({ type: 'birth', name }, hidden), child: draft.character };
}
