import { isDeepStrictEqual } from 'node:util';
import { refuse, refuseField, shortNameList, withRefusalsInField } from '../../common/index.js';
import { lookupKey, quoted, validateName } from '../../input/normalise.js';
import type { Peril } from '../../rules/houses.js';
import type { Campaign } from '../campaign.js';
import { areAllHidden, splitHiddenMark, visibleUnlessAllHidden } from '../cast.js';
import { type Change, ChangeBuilder } from '../change.js';
import { type Character, isNpc } from '../character.js';
import { byBirth } from '../lifetime.js';
import { familyToEnrol, leaveHouse, type NewMember, setHouse } from './enrol.js';
import { mayBeAffectedBy, membersInHouseholds } from './members.js';
import { nameForHouse } from './names.js';
import { reviewPending, updatePending } from './pending-events.js';

interface HouseSettings {
  readonly name?: string;
  readonly peril?: Peril;
  readonly off?: boolean;
}

export interface HouseChange extends Change {
  /** The ids of the characters that the GM named, keeping only those for whom a house was founded or changed. */
  readonly named: readonly string[];
  readonly unableToFound: readonly Character[];
}

/** Two houses cannot share a name, because they would share a tag. Hidden houses are checked separately. */
function isNameTaken(builder: ChangeBuilder, name: string, { id, hidden, house }: Character): boolean {
  const others = builder.everyone().flatMap((each) => (each.hidden === hidden && each.house) || []);
  const names = new Set(others.filter(({ founder }) => founder !== (house?.founder ?? id)).map((each) => each.name));
  return [...names].some((each) => lookupKey(each) === lookupKey(name));
}

function ensureNameFits(builder: ChangeBuilder, name: string, character: Character): void {
  withRefusalsInField('name', () => validateName(name));
  if (/[,;#]/.test(name) || splitHiddenMark(name).marked || /^(-|none)$/i.test(name)) {
    refuseField('name', 'becomes a tag and a last name, so it must be plain words with no comma.');
  }
  if (isNameTaken(builder, name, character)) refuseField('name', `There is already a house called ${quoted(name)}.`);
}

/** Founds a house, unless it would have no living NPC among its blood members. */
function foundHouse(builder: ChangeBuilder, founder: Character, { name, peril = 'mild' }: HouseSettings): void {
  const family = familyToEnrol(builder, founder);
  const canContinueHouse = ({ character, isOfBlood }: NewMember): boolean =>
    isOfBlood && isNpc(character) && !character.death && mayBeAffectedBy(founder, character);
  if (!family.some(canContinueHouse)) return;
  const house = {
    founder: founder.id,
    name: name ?? nameForHouse(founder, (each) => isNameTaken(builder, each, founder)),
    peril,
  };
  for (const { character, isOfBlood } of family) setHouse(builder.draft(character), { ...house, isOfBlood });
}

/** Changes the settings of a member's house. If the member is hidden, only the hidden members are changed. */
function changeHouse(builder: ChangeBuilder, member: Character, { name, peril, off }: HouseSettings): void {
  for (const each of builder.everyone()) {
    const { house } = each;
    if (!house || house.founder !== member.house?.founder || !mayBeAffectedBy(each, member)) continue;
    const altered = { ...house, name: name ?? house.name, peril: peril ?? house.peril };
    const draft = builder.draft(each);
    if (off) leaveHouse(draft);
    else if (!isDeepStrictEqual(altered, house)) setHouse(draft, altered);
    if (altered.peril !== house.peril && each.prospects) updatePending(draft, { peril: null, perilsRolled: [] });
  }
}

function refuseNoChange(characters: readonly Character[], unableToFound: readonly Character[], off?: boolean): never {
  if (unableToFound.length > 0) {
    refuse(
      `A house needs a living NPC as its founder or their descendant, and there is none for ${shortNameList(unableToFound, 3)}. Make one an NPC with /character edit kind:npc, or add a child with /family birth.`,
    );
  }
  const who = `${shortNameList(characters, 3)} ${characters.length > 1 ? 'are' : 'is'}`;
  return refuse(
    off
      ? `${who} in no house.`
      : `${who} in a house already, and that changes nothing. Give another name: or peril:, or off:true.`,
  );
}

/**
 * Founds a house for each character who has none, and changes the house of each who has one. The eldest go first, so
 * that their descendants join them. Visible characters go before hidden ones, so that the hidden cannot affect them.
 */
export function setUpHouses(
  campaign: Campaign,
  characters: readonly Character[],
  settings: HouseSettings,
): HouseChange {
  const { name, peril, off } = settings;
  if (off && (name ?? peril) !== undefined) refuse('Give off:true alone, or leave it out.');
  const builder = new ChangeBuilder(campaign);
  const inOrder = characters.toSorted(
    (a, b) => Number(a.hidden) - Number(b.hidden) || byBirth(campaign.calendar)(a, b),
  );
  const named: Character[] = [];
  for (const { id, house: houseBefore } of inOrder) {
    const character = builder.current(id) as Character;
    const newsBefore = builder.news.length;
    if (name !== undefined && named.length > 0 && character.house?.name !== name)
      refuseField('name', 'is for one house. Name one character.');
    if (name !== undefined) ensureNameFits(builder, name, character);
    if (houseBefore && character.house) changeHouse(builder, character, settings);
    else if (!character.house && !off) foundHouse(builder, character, settings);
    if (builder.news.length > newsBefore) named.push(character);
  }
  const unableToFound = off ? [] : inOrder.filter(({ id }) => !builder.current(id)?.house);
  if (named.length === 0) refuseNoChange(characters, unableToFound, off);

  const changed = new Set(builder.news.map(({ id }) => id));
  for (const draft of membersInHouseholds(builder)) if (changed.has(draft.character.id)) reviewPending(draft);
  const action = { type: 'house', name: shortNameList(visibleUnlessAllHidden(named), 3) } as const;
  return { ...builder.finish(action, areAllHidden(named)), named: named.map(({ id }) => id), unableToFound };
}
