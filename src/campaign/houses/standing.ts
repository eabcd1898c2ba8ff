import type { Calendar } from '../../calendar/calendar.js';
import { compact, groupBy } from '../../records.js';
import { type Aged, isOfAgeForHearth, tempoOf } from '../../rules/houses.js';
import { raceOf, type World } from '../campaign.js';
import type { ChangeBuilder, Draft } from '../change.js';
import { type Character, isAgeing, isNpc } from '../character.js';
import type { Relation } from '../family.js';
import { ageOf, byBirth } from '../lifetime.js';
import type { Sheet } from '../table-view.js';
// Where a member stands today: whether the dice may touch them, whom they are married to, and who holds the hearth.

/** The visible live as if the hidden did not exist. */
export function knowsOf(one: Pick<Character, 'hidden'>, other: Pick<Character, 'hidden'>): boolean {
  return one.hidden || !other.hidden;
}

/** The parents or spouses that a character knows of, as the change has left them so far. */
export function knownRelatives(builder: ChangeBuilder, character: Character, relation: Relation): Character[] {
  return compact(character[relation].map((id) => builder.current(id))).filter((other) => knowsOf(character, other));
}

/** Only NPCs take part, and not those who are ageless, paused, or married to a player's character. */
export function takesPart(builder: ChangeBuilder, character: Character): boolean {
  if (!character.house || !isNpc(character) || !isAgeing(character)) return false;
  return !raceOf(builder.campaign, character).ageless && knownRelatives(builder, character, 'spouses').every(isNpc);
}

/** The same for all who share a hearth. The hidden members of a house have one of their own. */
export function hearthOf({ house, hidden }: Pick<Character, 'house' | 'hidden'>): string {
  return `${house?.founder}/${hidden}`;
}

/** The member whose clock a hearth lives on: the founder, or the eldest of the blood where there is no founder to know of. */
export function headOf<Whose extends Character | Sheet>(
  calendar: Calendar,
  house: readonly Whose[],
  member: Whose,
): Whose {
  const known = house.filter((each) => knowsOf(member, each));
  const founder = known.find(({ id }) => id === member.house?.founder);
  return founder ?? known.filter((each) => each.house?.isOfBlood).sort(byBirth(calendar))[0] ?? member;
}

export function agedOf(world: World, character: Character | Sheet): Aged {
  return { age: ageOf(world, character).age, tempo: tempoOf(raceOf(world, character)) };
}

/** A member's latest living spouse. News of a partner's death on another clock waits until the two are on one. */
export function partnerOf({ builder, character, today }: Draft): Character | undefined {
  const isAway = ({ id, party }: Character): boolean =>
    id === character.prospects?.partner && party !== character.party;
  return knownRelatives(builder, character, 'spouses').findLast(
    (spouse) => !spouse.death || spouse.death.day > today || isAway(spouse),
  );
}

/** The spouse with whom one of the blood holds a hearth, if they do. */
export function hearthmateOf(draft: Draft): Character | undefined {
  const { builder, campaign, character } = draft;
  const partner = character.house?.isOfBlood && takesPart(builder, character) ? partnerOf(draft) : undefined;
  if (!partner || partner.party !== character.party || partner.hidden !== character.hidden) return undefined;
  const holds = takesPart(builder, partner) && isOfAgeForHearth(agedOf(campaign, character), agedOf(campaign, partner));
  return holds ? partner : undefined;
}

/** The living members of each hearth, of those among some characters who are on one clock with their house's head. */
export function hearthsAmong(drafts: readonly Draft[], everyone: readonly Character[]): Map<string, Draft[]> {
  const houses = groupByHouse(everyone);
  const present = new Set(drafts.map(({ character }) => character.id));
  const members = drafts.filter(({ character }) => character.house && !character.death);
  const hearths = groupBy(members, ({ character }) => hearthOf(character));
  for (const [key, all] of hearths) {
    const { campaign, character } = all[0] as Draft;
    const head = headOf(campaign.calendar, houses.get(character.house?.founder) ?? [], character);
    const atHome = all.filter((each) => present.has(head.id) && each.character.party === head.party);
    hearths.set(key, atHome);
  }
  return hearths;
}

/** Every living member who is on their house's clock. */
export function membersAtHome(builder: ChangeBuilder): Draft[] {
  const members = builder.everyone().filter(({ house }) => house);
  const drafts = members.map((each) => builder.draft(each));
  return [...hearthsAmong(drafts, members).values()].flat();
}

/** The members of each house, by the id of its founder. */
export function groupByHouse<Whose extends Character | Sheet>(all: readonly Whose[]): Map<string | undefined, Whose[]> {
  const members = all.filter(({ house }) => house);
  return groupBy(members, ({ house }) => house?.founder);
}
