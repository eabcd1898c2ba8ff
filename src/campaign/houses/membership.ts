import type { Day } from '../../calendar/calendar.js';
import type { Peril, PerilStage } from '../../rules/houses.js';

/**
 * A house is just the characters who have the same `founder`. Nothing else is stored, so a hidden house leaves no
 * public trace.
 */
export interface Membership {
  readonly founder: string;
  readonly name: string;
  readonly peril: Peril;
  /** The member is the founder or a descendant, and did not marry in. */
  readonly isOfBlood: boolean;
}

/** The future events that a house's dice have rolled for a member. They are secret. */
export interface PendingEvents {
  /** The id of the spouse that a blood member lives with. */
  readonly partner: string | null;
  /** The day of the wedding. After a `missed` match, the member rolls again only if they are widowed. */
  readonly match: Day | 'missed' | null;
  readonly child: Day | null;
  readonly peril: Day | null;
  readonly perilsRolled: readonly PerilStage[];
}

export const NOTHING_PENDING: PendingEvents = {
  partner: null,
  match: null,
  child: null,
  peril: null,
  perilsRolled: [],
};
