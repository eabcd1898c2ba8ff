import { itemsMissingFrom } from '../../common/index.js';
import type { Campaign } from '../campaign.js';
import { inNameOrder } from '../cast.js';
import type { Character } from '../character.js';
import { BODY_FIELDS, withFieldsOf } from '../character-fields.js';
import { settingsWithToday, withEntry } from '../time/clocks.js';
import { withoutParty } from '../time/parties.js';
import { filterReminders } from '../time/reminders.js';
import type { TakeBackPlan } from './log.js';
import type { PastState } from './past-state.js';
import { restoreSettings } from './setting-items.js';

/** Removes a character's links to those who are leaving, and their house if its founding is being taken back. */
function withoutLostLinks(
  character: Character,
  leaving: ReadonlySet<string>,
  undoneFounders: ReadonlySet<string>,
): Character {
  const { parents, spouses, weddings, house } = character;
  const unhoused =
    house && undoneFounders.has(house.founder) ? { ...character, house: null, prospects: null } : character;
  if (![...parents, ...spouses].some((id) => leaving.has(id))) return unhoused;
  return {
    ...unhoused,
    parents: parents.filter((id) => !leaving.has(id)),
    spouses: spouses.filter((id) => !leaving.has(id)),
    weddings: weddings.filter(({ spouse }) => !leaving.has(spouse)),
  };
}

function restoreCharacters(
  campaign: Campaign,
  { target, leaving }: TakeBackPlan,
  { change, bodies }: PastState,
): Pick<Campaign, 'characters' | 'retired'> {
  const cast = new Map(campaign.characters.filter(({ id }) => !leaving.has(id)).map((each) => [each.id, each]));
  const changedFields = new Map(target.effects.filter(({ details }) => details).map(({ id, fields }) => [id, fields]));
  const undoneFounders = new Set<string>();
  for (const { id, before, after } of change.characters) {
    const [now, fields] = [cast.get(id), changedFields.get(id)];
    if (!before || !fields) continue;
    if (!after) cast.set(id, before);
    else if (now) cast.set(id, withFieldsOf(now, fields, before));
    if (after?.house?.founder === id && !before.house) undoneFounders.add(id);
  }
  for (const [id, { character }] of bodies) {
    const now = cast.get(id);
    if (now) cast.set(id, withFieldsOf(now, BODY_FIELDS, character));
  }
  const retiredAgain = change.before.retired.filter((id) => change.characters.some((each) => each.id === id));
  const retired = [...new Set([...campaign.retired, ...retiredAgain])].filter((id) => !cast.has(id));
  return {
    characters: inNameOrder([...cast.values()].map((each) => withoutLostLinks(each, leaving, undoneFounders))),
    retired,
  };
}

/** Undoes one old change. In the result, the affected characters have their old bodies, and still need replaying. */
export function revertChange(campaign: Campaign, plan: TakeBackPlan, past: PastState): Campaign {
  const { target, clocks, leaving } = plan;
  const { before } = past.change;
  let restored: Campaign = {
    ...restoreSettings(campaign, before, target.settingKeys),
    ...restoreCharacters(campaign, plan, past),
  };
  for (const { id, from } of clocks) {
    const unreachedTargets = withEntry(restored.unreachedTargets, id, before.unreachedTargets[id]);
    restored = { ...restored, ...settingsWithToday(restored, id, from), unreachedTargets };
  }
  restored = { ...restored, pastReminders: [...restored.pastReminders, ...past.lostReminders] };
  for (const { id } of itemsMissingFrom(campaign.parties, restored.parties)) restored = withoutParty(restored, id);
  return { ...restored, ...filterReminders(restored, ({ character }) => !leaving.has(character ?? '')) };
}
