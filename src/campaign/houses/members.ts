import type { Calendar } from '../../calendar/calendar.js';
import { compact, groupBy } from '../../common/index.js';
import { type AgeAndPace, familyPaceOf, isOfChildbearingAge } from '../../rules/houses.js';
import { raceOf, type World } from '../campaign.js';
import type { ChangeBuilder, Draft } from '../change.js';
import { type Character, isAgeing, isNpc, type Relation } from '../character.js';
import type { Sheet } from '../character-fields.js';
import { ageOf, byBirth } from '../lifetime.js';

/** Whether one character may be affected by another. Visible characters live as if the hidden ones did not exist. */
export function mayBeAffectedBy(one: Pick<Character, 'hidden'>, other: Pick<Character, 'hidden'>): boolean {
  return one.hidden || !other.hidden;
}

export function knownRelatives(builder: ChangeBuilder, character: Character, relation: Relation): Character[] {
  return compact(character[relation].map((id) => builder.current(id))).filter((other) =>
    mayBeAffectedBy(character, other),
  );
}

/** Whether a house's dice apply to a member: a mortal, ageing NPC who is not married to a player's character. */
export function isSimulatedByHouse(builder: ChangeBuilder, character: Character): boolean {
  if (!character.house || !isNpc(character) || !isAgeing(character)) return false;
  return !raceOf(builder.campaign, character).ageless && knownRelatives(builder, character, 'spouses').every(isNpc);
}

/** A key that is the same for members who share an heir couple. The hidden members of a house have their own couple. */
export function householdKey({ house, hidden }: Pick<Character, 'house' | 'hidden'>): string {
  return `${house?.founder}/${hidden}`;
}

/** Finds the member whose clock the house uses: the founder, or the eldest blood member if the founder is not found. */
export function headOfHouse<AnySheet extends Character | Sheet>(
  calendar: Calendar,
  house: readonly AnySheet[],
  member: AnySheet,
): AnySheet {
  const known = house.filter((each) => mayBeAffectedBy(member, each));
  const founder = known.find(({ id }) => id === member.house?.founder);
  return founder ?? known.filter((each) => each.house?.isOfBlood).sort(byBirth(calendar))[0] ?? member;
}

export function ageAndFamilyPace(world: World, character: Character | Sheet): AgeAndPace {
  return { age: ageOf(world, character).age, pace: familyPaceOf(raceOf(world, character)) };
}

/** Finds a member's latest living spouse. The death of their partner counts only once the two share a clock. */
export function partnerOf({ builder, character, today }: Draft): Character | undefined {
  const isAway = ({ id, party }: Character): boolean =>
    id === character.prospects?.partner && party !== character.party;
  return knownRelatives(builder, character, 'spouses').findLast(
    (spouse) => !spouse.death || spouse.death.day > today || isAway(spouse),
  );
}

/** Returns a blood member's spouse, if the two are the heir couple: the one couple that has children. */
export function heirSpouseOf(draft: Draft): Character | undefined {
  const { builder, campaign, character } = draft;
  const partner = character.house?.isOfBlood && isSimulatedByHouse(builder, character) ? partnerOf(draft) : undefined;
  if (!partner || partner.party !== character.party || partner.hidden !== character.hidden) return undefined;
  const isHeirCouple =
    isSimulatedByHouse(builder, partner) &&
    isOfChildbearingAge(ageAndFamilyPace(campaign, character), ageAndFamilyPace(campaign, partner));
  return isHeirCouple ? partner : undefined;
}

/** Groups the living members by house, keeping only those who are on the same clock as the head of their house. */
export function groupByHousehold(drafts: readonly Draft[], everyone: readonly Character[]): Map<string, Draft[]> {
  const houses = groupByHouse(everyone);
  const present = new Set(drafts.map(({ character }) => character.id));
  const members = drafts.filter(({ character }) => character.house && !character.death);
  const households = groupBy(members, ({ character }) => householdKey(character));
  for (const [key, all] of households) {
    const { campaign, character } = all[0] as Draft;
    const head = headOfHouse(campaign.calendar, houses.get(character.house?.founder) ?? [], character);
    const atHome = all.filter((each) => present.has(head.id) && each.character.party === head.party);
    households.set(key, atHome);
  }
  return households;
}

export function membersInHouseholds(builder: ChangeBuilder): Draft[] {
  const members = builder.everyone().filter(({ house }) => house);
  const drafts = members.map((each) => builder.draft(each));
  return [...groupByHousehold(drafts, members).values()].flat();
}

export function groupByHouse<AnySheet extends Character | Sheet>(
  all: readonly AnySheet[],
): Map<string | undefined, AnySheet[]> {
  const members = all.filter(({ house }) => house);
  return groupBy(members, ({ house }) => house?.founder);
}
