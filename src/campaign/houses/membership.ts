import type { Day } from '../../calendar/calendar.js';
import type { Peril, PerilousAge } from '../../rules/houses.js';

/** A house is no more than the characters who have the same `founder` here. So a hidden one leaves no public trace. */
export interface Membership {
  /** The founder's id. */
  readonly founder: string;
  readonly name: string;
  readonly peril: Peril;
  /** The member is the founder or a descendant, and did not marry in. */
  readonly isOfBlood: boolean;
}

/** What a house's dice have in store for a member. It is secret, since it foretells. */
export interface Prospects {
  /** The id of the spouse that one of the blood lives with. */
  readonly partner: string | null;
  /** `missed` is a match that came to nothing. Only being widowed brings another. */
  readonly match: Day | 'missed' | null;
  readonly child: Day | null;
  readonly peril: Day | null;
  readonly perilsRolled: readonly PerilousAge[];
}

export const NO_PROSPECTS: Prospects = { partner: null, match: null, child: null, peril: null, perilsRolled: [] };
