import type { Campaign, RunningClock } from '../campaign/campaign.js';
import type { Character } from '../campaign/character.js';
import { clockOf, dayAfterTicks } from '../campaign/clocks.js';
import { fatedDay } from '../campaign/mortality/fate.js';
import { hasSealedFate } from '../rules/way-of-dying.js';
import type { ClockProgress } from '../store/clock-progress.js';
import type { Message } from '../toolkit/outcome.js';
import { fateLine } from '../views/fates.js';
import { secretReply } from '../views/frames.js';
import { toEachGm } from './secrets.js';

const WARNING_DAYS = 7;

/**
 * Finds the players' characters who are fated to die within a game week, or a real week of running. Each key identifies
 * a death.
 */
export function upcomingDeaths(
  campaign: Campaign,
  running: RunningClock,
  clock: string,
  owed: number = 0,
): Map<string, Character> {
  const { calendar, characters } = campaign;
  const { today } = clockOf(campaign, clock);
  const horizon = Math.max(
    today + WARNING_DAYS,
    dayAfterTicks(calendar, today + owed, running, Math.ceil(WARNING_DAYS / running.every)),
  );
  const near = characters
    .filter(({ party, hidden, kind }) => (campaign.together || party === clock) && !hidden && kind !== 'npc')
    .filter(hasSealedFate)
    .map((character) => ({ character, day: fatedDay(campaign, character) ?? Number.POSITIVE_INFINITY }))
    .filter(({ day }) => day <= horizon);
  return new Map(near.map(({ character, day }) => [`${character.id}/${day}`, character]));
}

/** Tells the GMs of those deaths that they have not been warned of yet. */
export function deathWarningMessages(
  campaign: Campaign,
  near: ReadonlyMap<string, Character>,
  warned: ClockProgress['warned'] = [],
): Message[] {
  const unwarned = [...near].flatMap(([key, character]) => (warned.includes(key) ? [] : character));
  const note =
    'It will not stop first, and the seal will stay shut. /fate set moves the day, and /time auto off:true stops the clock.';
  return toEachGm(undefined, campaign, (mayKnowFate) => {
    const lines = unwarned.filter(mayKnowFate).map((character) => fateLine(campaign, character));
    return lines.length > 0
      ? secretReply(campaign, 'The running clock nears a death', [...lines, { note }])
      : undefined;
  });
}
