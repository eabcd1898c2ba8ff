import { hash } from 'node:crypto';
import { formatDate } from '../../calendar/format.js';
import { LIMITS, pluralise, refuse, refuseField, shortNameList } from '../../common/index.js';
import { lookupKey, quoted, validateName } from '../../input/normalise.js';
import type { Campaign, Clock, Party, Reminder } from '../campaign.js';
import { areAllHidden, labelOf, visibleUnlessAllHidden } from '../cast.js';
import { type Change, ChangeBuilder, type Draft, settingsChange } from '../change.js';
import { type Character, lastAgeingInterruptionOf } from '../character.js';
import { validateTarget } from './advance.js';
import { ALL_CLOCKS, clockOf, findClock, MAIN_CLOCK, withEntry } from './clocks.js';
import { liveThrough } from './live-through.js';
import { filterReminders, fireReminders, remindersAttachedTo } from './reminders.js';

function ensurePartyUnique({ parties }: Campaign, { id, name, channel }: Party): void {
  if ([MAIN_CLOCK, ALL_CLOCKS].includes(lookupKey(validateName(name))))
    refuseField('name', `${quoted(name)} is a word that the bot uses. Choose another name.`);
  for (const other of parties.filter((party) => party.id !== id)) {
    if (lookupKey(other.name) === lookupKey(name))
      refuseField('name', `There is already a party called ${quoted(other.name)}.`);
    if (channel !== null && other.channel === channel) refuseField('channel', `${other.name} already plays there.`);
  }
}

/** Moves characters to a clock. Those who are behind it live through the gap, and any ahead of it are refused. */
export function moveToClock(
  builder: ChangeBuilder,
  characters: readonly Character[],
  clock: Clock,
  field: string = 'party',
): void {
  const { calendar } = builder.campaign;
  const drafts = characters.map((character) => builder.draft(character));
  for (const { character, today } of drafts) {
    const earliest = character.death ? Math.max(character.death.day, lastAgeingInterruptionOf(character)) : today;
    if (clock.today >= earliest) continue;
    const whose = character.death ? `the death of ${character.name}` : character.name;
    refuseField(
      field,
      `${clock.name} is ${pluralise(earliest - clock.today, 'day')} behind ${whose}, and nobody goes back in time. Advance it to ${formatDate(calendar, earliest)} first.`,
    );
  }
  const newcomers: Draft[] = [];
  const earlierDays = new Set(drafts.map(({ today }) => today).filter((day) => day < clock.today));
  for (const from of earlierDays) {
    validateTarget(calendar, from, clock.today);
    const travellers = drafts.filter(({ today }) => today === from);
    const arrival = liveThrough(travellers, from, clock.today, 'nonstop');
    if (arrival.stop) refuse('That is too many checks for one move. Move fewer characters at once.');
    newcomers.push(...arrival.newcomers);
    fireReminders(builder, clock, remindersAttachedTo(builder.campaign, travellers));
  }
  for (const draft of newcomers) draft.update({ party: clock.id });
  for (const draft of drafts) {
    draft.update({ party: clock.id });
    draft.record({ type: 'moved', party: clock.name, age: draft.character.death ? undefined : draft.age });
  }
}

export function moveCharacters(campaign: Campaign, characters: readonly Character[], clock: Clock): Change {
  const moving = characters.filter(({ party }) => party !== clock.id);
  if (moving.length === 0)
    refuse(`${shortNameList(characters)} ${characters.length > 1 ? 'are' : 'is'} in ${clock.name} already.`);
  const builder = new ChangeBuilder(campaign);
  moveToClock(builder, moving, clock);
  const who = shortNameList(visibleUnlessAllHidden(moving), 3);
  return builder.finish({ type: 'move', name: clock.name, who }, areAllHidden(moving));
}

export function refuseTooManyParties(): never {
  return refuse(`A campaign has at most ${LIMITS.parties} parties. Make room with /party remove.`);
}

export function withNewParty(campaign: Campaign, given: Omit<Party, 'id'>): [Campaign, Party] {
  if (campaign.parties.length >= LIMITS.parties) refuseTooManyParties();
  const idAt = (attempt: number): string => hash('sha256', `${attempt}/${lookupKey(given.name)}`).slice(0, 6);
  let attempt = 0;
  while (campaign.parties.some(({ id }) => id === idAt(attempt))) attempt++;
  const party = { ...given, id: idAt(attempt) };
  ensurePartyUnique(campaign, party);
  return [{ ...campaign, parties: [...campaign.parties, party] }, party];
}

export function addParty(
  campaign: Campaign,
  given: Omit<Party, 'id'>,
  characters: readonly Character[],
): [Change, Party] {
  const [withParty, party] = withNewParty(campaign, given);
  const builder = new ChangeBuilder(withParty);
  moveToClock(builder, characters, party);
  return [builder.finish({ type: 'addParty', name: party.name }, false), party];
}

export function findParty(campaign: Campaign, typed: string): Party {
  const { id } = findClock(campaign, typed);
  return (
    campaign.parties.find((party) => party.id === id) ??
    refuseField('party', "The main clock is the campaign's own. Use /campaign edit.")
  );
}

export function editParty(campaign: Campaign, party: Party): Change {
  ensurePartyUnique(campaign, party);
  const parties = campaign.parties.map((old) => (old.id === party.id ? party : old));
  return settingsChange({ ...campaign, parties }, { type: 'editParty', name: party.name });
}

/** Moves everyone in a party, the dead too, and its reminders to another clock. */
function mergeParty(builder: ChangeBuilder, { id, name }: Party, into: Clock): void {
  if (into.id === id) refuseField('into', `${name} cannot join itself. Name another party, or main.`);
  const members = builder.campaign.characters.filter(({ party }) => party === id);
  moveToClock(builder, members, into, 'into');
  const { reminders, pastReminders } = builder.campaign;
  const moved = (each: Reminder): Reminder => (each.party === id ? { ...each, party: into.id } : each);
  builder.updateSettings({ reminders: reminders.map(moved), pastReminders: pastReminders.map(moved) });
  fireReminders(builder, into);
}

export function withoutParty(campaign: Campaign, id: string): Campaign {
  return {
    ...campaign,
    ...filterReminders(campaign, ({ party }) => party !== id),
    parties: campaign.parties.filter((party) => party.id !== id),
    running: withEntry(campaign.running, id, undefined),
    unreachedTargets: withEntry(campaign.unreachedTargets, id, undefined),
  };
}

/** Removes a party. Its members and reminders move to `into`, or else it must be empty and loses its reminders. */
export function removeParty(campaign: Campaign, party: Party, into?: Clock): Change {
  const { id, name } = party;
  const builder = new ChangeBuilder(campaign);
  const members = campaign.characters.filter((each) => each.party === id).map(labelOf);
  if (into) mergeParty(builder, party, into);
  else if (members.length > 0)
    refuse(`${name} has ${shortNameList(members)}. Add into: with the party that they are to join.`);
  builder.updateSettings(withoutParty(builder.campaign, id));
  return builder.finish({ type: 'removeParty', name }, false);
}

export function latestClockOf(campaign: Campaign, characters: readonly Character[]): Clock | undefined {
  const clocks = characters.map(({ party }) => clockOf(campaign, party));
  return clocks.toSorted((a, b) => b.today - a.today)[0];
}
