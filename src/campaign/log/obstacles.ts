import type { Campaign } from '../campaign.js';
import { characterById, labelOf } from '../cast.js';
import { altersRules, changesClock, type Effect, type LogEntry, type Position } from './entry.js';
import { isClockRewound, type TakeBackPlan } from './plan.js';

/** Why a change cannot be taken back: a later change that is in the way, and what that one did. */
export interface Obstacle {
  /** The later change that is in the way. It is missing if no single change is to blame. */
  readonly entry?: LogEntry;
  readonly why: string;
  /** What the GM can do instead. Without it, they are told to take back the later change first. */
  readonly instead?: string;
}

export class Blocked extends Error {
  constructor(readonly obstacle: Obstacle) {
    super(obstacle.why);
  }
}

function nameIn({ from, to }: Effect): string {
  return labelOf((to ?? from) as Position);
}

function whyInTheWay(
  campaign: Campaign,
  plan: TakeBackPlan,
  own: ReadonlyMap<string, Effect>,
  entry: LogEntry,
): string | undefined {
  for (const effect of entry.effects) {
    const { id, to, fields } = effect;
    const isHere = characterById(campaign, id) !== undefined;
    if (isHere && changesClock(effect) && isClockRewound(plan, to?.party) && !plan.leaving.has(id))
      return `put ${nameIn(effect)} on that clock`;
    const earlier = own.get(id);
    if (!earlier) continue;
    if (!to && !isHere) return `removed ${nameIn(effect)}`;
    if (fields.some((field) => earlier.fields.includes(field))) return `altered the same thing about ${nameIn(effect)}`;
  }
  const key = entry.settingKeys.find((each) => plan.target.settingKeys.includes(each));
  if (key === 'rules' || key === 'struck')
    return `changed the ${key === 'rules' ? 'house rules' : 'struck days'} again`;
  return key && `altered the same ${/^(party|reminder):/.exec(key)?.[1] ?? 'setting'}`;
}

/** Blocks a take-back if a later change altered the same thing, or put someone on a clock that would go back. */
export function ensureNothingInTheWay(campaign: Campaign, plan: TakeBackPlan): void {
  const { target, later } = plan;
  const byHand = target.effects.filter(({ body, details }) => details || (body === 'hand' && !altersRules(target)));
  const own = new Map(byHand.map((effect) => [effect.id, effect]));
  for (const entry of later) {
    const why = whyInTheWay(campaign, plan, own, entry);
    if (why) throw new Blocked({ entry, why });
  }
}
