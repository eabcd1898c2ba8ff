import type { Campaign } from '../campaign.js';
import { labelOf } from '../cast.js';
import type { Effect, LogEntry, Position } from './entry.js';
import { altersRules, isJourney, type Plan } from './plan.js';

/** Why a change cannot be taken back: a later change that is in the way, and what that one did. */
export interface Obstacle {
  /** It is missing only where no one change is to blame. */
  readonly entry?: LogEntry;
  readonly why: string;
}

function nameIn({ from, to }: Effect): string {
  return labelOf((to ?? from) as Position);
}

/** A later change to the rules, to the struck days, or back in time, leaves no one way to live forward. */
function whyCannotLiveForward(
  entry: LogEntry,
  { bodies, clocks }: Plan,
  clocksLivedBy: ReadonlySet<string>,
): string | undefined {
  if (bodies.size + clocks.length === 0) return undefined;
  if (entry.items.includes('rules')) return 'changed the rules';
  if (entry.items.includes('struck')) return 'changed the struck days';
  const isSetBack = entry.clocks.some(({ id, from, to }) => to < from && clocksLivedBy.has(id));
  return isSetBack ? 'set a clock back' : undefined;
}

function whyClockCannotGoBack(entry: LogEntry, { clocks }: Plan): string | undefined {
  const isWound = (party: string | undefined): boolean => clocks.some(({ id }) => id === party);
  const journey = entry.effects.find(
    (each) => isJourney(each) && (isWound(each.from?.party) || isWound(each.to?.party)),
  );
  if (!journey) return undefined;
  return isWound(journey.to?.party) ? `put ${nameIn(journey)} on that clock` : `took ${nameIn(journey)} off that clock`;
}

function whyCannotPutBack(
  entry: LogEntry,
  { target, newcomers }: Plan,
  detailed: ReadonlyMap<string, Effect>,
): string | undefined {
  const clash = entry.effects.find(({ id, details, body, from }) => {
    // The rules reach everyone, so they clash with any later change to a body.
    if (altersRules(target) && (body !== null || from === null)) return true;
    if (newcomers.has(id)) return details;
    // Later changes to a body go with the target's own, so then only details clash.
    return detailed.has(id) && (details || detailed.get(id)?.body !== 'hand');
  });
  if (clash) return `${altersRules(target) ? 'came under those rules, and ' : ''}altered ${nameIn(clash)}`;
  const key = entry.items.find((each) => target.items.includes(each));
  if (key === undefined) return undefined;
  return `altered the same ${/^(party|reminder):/.exec(key)?.[1] ?? 'setting'}`;
}

/** The latest change that stands in the way of a plan, if the log shows any. */
export function obstacleTo(campaign: Campaign, plan: Plan): Obstacle | undefined {
  const { target, later, bodies, clocks } = plan;
  const effects = [target, ...later].flatMap((entry) => entry.effects).filter(({ id }) => bodies.has(id));
  const places = [
    ...effects.flatMap(({ from }) => from ?? []),
    ...campaign.characters.filter(({ id }) => bodies.has(id)),
  ];
  const clocksLivedBy = new Set([...clocks.map(({ id }) => id), ...places.map(({ party }) => party)]);
  const detailed = new Map(target.effects.filter(({ details }) => details).map((effect) => [effect.id, effect]));
  for (const entry of later) {
    const why =
      whyCannotLiveForward(entry, plan, clocksLivedBy) ??
      whyClockCannotGoBack(entry, plan) ??
      whyCannotPutBack(entry, plan, detailed);
    if (why) return { entry, why };
  }
  return undefined;
}
