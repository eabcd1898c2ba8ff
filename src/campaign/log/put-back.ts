import type { Day } from '../../calendar/calendar.js';
import { groupBy } from '../../records.js';
import { refuse } from '../../refusal.js';
import { BODY_FIELDS, DETAIL_FIELDS, fieldsThatDiffer, withFieldsOf } from '../body.js';
import type { Campaign } from '../campaign.js';
import { inNameOrder } from '../cast.js';
import type { Character } from '../character.js';
import { settingsWithToday, withEntry } from '../clocks.js';
import { todayOf } from '../lifetime.js';
import { clockIdOf, type Reminder } from '../reminders.js';
import { isChangeOfClocks } from './entry.js';
import type { Archive, PastChange } from './past-change.js';
import type { Plan } from './plan.js';
import { withItemsPutBack } from './setting-items.js';

/** A character as they stood before some change, and their date then. */
export interface EarlierBody {
  readonly character: Character;
  readonly day: Day;
}

/** What the archive holds of the time before a change. */
export interface Recollection {
  readonly change: PastChange;
  readonly bodies: ReadonlyMap<string, EarlierBody>;
  /** The reminders that have fired on the clocks which go back, and are no longer kept. */
  readonly lostReminders: readonly Reminder[];
}

/** Walks back through the archive, reading each body from before the change that `starts` gives for it. */
export function recall(
  campaign: Campaign,
  archive: Archive,
  plan: Plan,
  starts: ReadonlyMap<string, number>,
): Recollection {
  const earliest = Math.min(plan.target.id, ...starts.values());
  const advances = [plan.target, ...plan.casualties.map(({ entry }) => entry)].filter(isChangeOfClocks);
  const versions = new Map(campaign.characters.map((each): [string, Character | null] => [each.id, each]));
  const startingAt = groupBy(starts.keys(), (id) => starts.get(id));
  const bodies = new Map<string, EarlierBody>();
  const fired: Reminder[] = [];
  let found: PastChange | undefined;
  for (const change of archive.changes()) {
    if (change.id < earliest) break;
    if (change.id === plan.target.id) found = change;
    for (const { id, before } of change.characters) versions.set(id, before);
    for (const id of startingAt.get(change.id) ?? []) {
      const character = versions.get(id);
      if (character) bodies.set(id, { character, day: todayOf(change.before, character) });
    }
    if (!advances.some(({ id }) => id === change.id)) continue;
    const left = new Set(change.after.reminders.map(({ id }) => id));
    fired.push(...change.before.reminders.filter(({ id }) => !left.has(id)));
  }
  if (!found || bodies.size < starts.size) {
    refuse('That change is stored with an earlier mistake in it, and what came before that is no longer kept.');
  }
  const kept = new Set([...campaign.reminders, ...campaign.pastReminders].map(({ id }) => id));
  const isWound = (reminder: Reminder): boolean => plan.clocks.some(({ id }) => id === clockIdOf(campaign, reminder));
  return { change: found, bodies, lostReminders: fired.filter((each) => !kept.has(each.id) && isWound(each)) };
}

function withoutSpouses(character: Character, gone: ReadonlySet<string>): Character {
  const { spouses, weddings } = character;
  if (!spouses.some((id) => gone.has(id))) return character;
  return {
    ...character,
    spouses: spouses.filter((id) => !gone.has(id)),
    weddings: weddings.filter(({ spouse }) => !gone.has(spouse)),
  };
}

function charactersPutBack(
  campaign: Campaign,
  { target, newcomers }: Plan,
  { change, bodies }: Recollection,
): Pick<Campaign, 'characters' | 'retired'> {
  const staying = campaign.characters.filter(({ id }) => !newcomers.has(id));
  const cast = new Map(staying.map((each) => [each.id, withoutSpouses(each, newcomers)]));
  const detailed = new Set(target.effects.filter(({ details }) => details).map(({ id }) => id));
  for (const { id, before, after } of change.characters.filter((each) => detailed.has(each.id))) {
    const now = cast.get(id);
    if (!before) cast.delete(id);
    else if (!after) cast.set(id, before);
    else if (now) cast.set(id, withFieldsOf(now, fieldsThatDiffer(DETAIL_FIELDS, before, after), before));
  }
  for (const [id, { character }] of bodies) {
    const now = cast.get(id);
    if (now) cast.set(id, withFieldsOf(now, BODY_FIELDS, character));
  }
  const retiredAgain = change.before.retired.filter((id) => change.characters.some((each) => each.id === id));
  const retired = [...new Set([...campaign.retired, ...retiredAgain])].filter((id) => !cast.has(id));
  return { characters: inNameOrder([...cast.values()]), retired };
}

/** The campaign with a change put back. The bodies are as they were then, and have yet to live forward. */
export function putBack(campaign: Campaign, plan: Plan, past: Recollection): Campaign {
  const { target, clocks } = plan;
  const { before } = past.change;
  let restored = { ...withItemsPutBack(campaign, before, target.items), ...charactersPutBack(campaign, plan, past) };
  for (const { id, from } of clocks) {
    const unreachedTargets = withEntry(restored.unreachedTargets, id, before.unreachedTargets[id]);
    restored = { ...restored, ...settingsWithToday(restored, id, from), unreachedTargets };
  }
  return { ...restored, pastReminders: [...restored.pastReminders, ...past.lostReminders] };
}
