import { dateOf } from '../../calendar/calendar.js';
import { compact, LIMITS, namesOf } from '../../common/index.js';
import { lookupKey } from '../../input/normalise.js';
import { exactAge } from '../../rules/age-range.js';
import { firstNamesOf } from '../../rules/first-names.js';
import { rollAgeOfSpouse, rollNameFromList, rollNameOfChild } from '../../rules/houses.js';
import { namedRace } from '../../rules/race-names.js';
import type { RollStep } from '../../rules/roll-steps.js';
import type { NamedRace } from '../../rules/ruleset.js';
import type { Campaign } from '../campaign.js';
import { characterById, maxCharacters } from '../cast.js';
import type { ChangeBuilder, Draft } from '../change.js';
import type { Character, Membership } from '../character.js';
import { draftNewCharacter, type NewCharacter } from '../characters/add.js';
import { withNumeralIfTaken } from '../characters/numerals.js';
import { tagsOfChild } from '../family/heredity.js';
import { recordWedding } from '../family/links.js';
import { keyedHex, keyedRoller } from '../keyed-dice.js';
import { ageAndFamilyPace, knownRelatives } from './members.js';
import { firstNameOf, withTag } from './names.js';

/** Tracks the number and the names of either the visible or the hidden characters, while houses add more. */
export class Census {
  private all = 0;
  private living = 0;
  private readonly names = new Set<string>();

  constructor(
    characters: readonly Character[],
    private readonly hidden: boolean,
  ) {
    for (const character of characters) if (character.hidden === hidden) this.add(character);
  }

  add({ name, death }: Character): void {
    this.all++;
    if (!death) this.living++;
    this.names.add(lookupKey(name));
  }

  countDeath(): void {
    this.living--;
  }

  hasCapacity(): boolean {
    return this.all < maxCharacters(this.hidden) && this.living < LIMITS.livingCharacters;
  }

  hasName(name: string): boolean {
    return this.names.has(lookupKey(name));
  }
}

/** A child may be named after a parent, a grandparent or a great-grandparent. */
const GENERATIONS_REMEMBERED = 3;

/** The blood member who is about to bring a spouse or a child into their house. */
interface SponsoringMember {
  readonly draft: Draft;
  readonly house: Membership;
  readonly census: Census;
}

function newcomerId(campaign: Campaign, sponsor: Character, count: number): string {
  return keyedHex(campaign, `${sponsor.id}/newcomer/${count}`).slice(0, 16);
}

/** Returns an id for the member's next spouse or child. It counts per member, so other births never change its dice. */
function takeNewcomerId(draft: Draft): string {
  const { builder, campaign, character } = draft;
  for (let count = character.rolls.newcomer ?? 0; ; count++) {
    const id = newcomerId(campaign, character, count);
    if (builder.current(id)) continue;
    draft.update({ rolls: { ...character.rolls, newcomer: count + 1 } });
    return id;
  }
}

type Newcomer = Pick<NewCharacter, 'id' | 'race' | 'age' | 'birthday'> &
  Pick<Character, 'tags'> & {
    readonly firstName: string;
    readonly isOfBlood: boolean;
    readonly working: readonly RollStep[];
  };

function addNewcomer(
  { draft, house, census }: SponsoringMember,
  { firstName, isOfBlood, working, tags, ...given }: Newcomer,
): Draft {
  const { hidden, party } = draft.character;
  const newcomer = draftNewCharacter(draft.builder, {
    ...given,
    name: withNumeralIfTaken(`${firstName} ${house.name}`, (name) => census.hasName(name)),
    hidden,
    party,
    player: null,
    kind: 'npc',
    tags: withTag(tags, house.name),
    classes: [],
    scores: {},
    fate: {},
  });
  newcomer.update({ house: { ...house, isOfBlood } });
  newcomer.record({ type: 'drawn', working });
  census.add(newcomer.character);
  return newcomer;
}

/** Keeps the first names that the house has not used yet, or all of them if it has used every one. */
function unusedNames({ house, census }: SponsoringMember, names: readonly string[]): readonly string[] {
  const unused = names.filter((name) => !census.hasName(`${name} ${house.name}`));
  return unused.length > 0 ? unused : names;
}

function marry(one: Draft, { id, name }: Character): void {
  one.update({ spouses: [...one.character.spouses, id] });
  one.record({ type: 'married', name });
}

/** Creates a spouse of the same race, who marries the member today. */
export function addSpouse(sponsor: SponsoringMember): Draft {
  const { draft } = sponsor;
  const { campaign, character } = draft;
  const id = takeNewcomerId(draft);
  const roller = keyedRoller(campaign, id, 'drawn');
  const { age, step } = rollAgeOfSpouse(roller, ageAndFamilyPace(campaign, character));
  const names = unusedNames(sponsor, firstNamesOf(draft.race, firstNameOf(character)));
  const { name, working } = rollNameFromList(roller, names);
  const spouse = addNewcomer(sponsor, {
    id,
    firstName: name,
    race: namedRace(campaign.ruleset, character.race, character.livesAs),
    age: exactAge(age),
    tags: [],
    isOfBlood: false,
    working: [step, ...working],
  });
  marry(draft, spouse.character);
  marry(spouse, character);
  recordWedding(draft, spouse);
  return spouse;
}

function ancestorNames(builder: ChangeBuilder, parents: readonly Character[]): string[] {
  const ancestors = [...parents];
  let generation = parents;
  for (let count = 1; count < GENERATIONS_REMEMBERED; count++) {
    generation = generation.flatMap((each) => knownRelatives(builder, each, 'parents'));
    ancestors.push(...generation);
  }
  return [...new Set(compact(ancestors.map(firstNameOf)))];
}

/** Creates a child who is born today. The child does not get the first name of one of the `siblings`. */
export function addChild(
  sponsor: SponsoringMember,
  spouse: Character,
  race: NamedRace,
  siblings: readonly Character[],
): Draft {
  const { builder, campaign, character, today } = sponsor.draft;
  const parents = [character, spouse];
  const id = takeNewcomerId(sponsor.draft);
  const ancestors = ancestorNames(builder, parents).filter((name) => !siblings.map(firstNameOf).includes(name));
  const names = unusedNames(sponsor, firstNamesOf(race.livesAs));
  const { name, working } = rollNameOfChild(keyedRoller(campaign, id, 'drawn'), ancestors, names);
  const child = addNewcomer(sponsor, {
    id,
    firstName: name,
    race,
    birthday: dateOf(campaign.calendar, today),
    tags: tagsOfChild(parents),
    isOfBlood: true,
    working,
  });
  child.update({ parents: parents.map((each) => each.id) });
  child.record({ type: 'born', parents: namesOf(parents) });
  return child;
}

/** Whether a house's dice created a character. If they did, the id is one that a parent or a spouse generated. */
export function isCreatedByHouse(campaign: Campaign, { id, house, parents, spouses }: Character): boolean {
  const sponsors = house ? compact([...parents, ...spouses].map((each) => characterById(campaign, each))) : [];
  const idsBroughtBy = (sponsor: Character): string[] =>
    Array.from({ length: sponsor.rolls.newcomer ?? 0 }, (_, count) => newcomerId(campaign, sponsor, count));
  return sponsors.some((sponsor) => idsBroughtBy(sponsor).includes(id));
}
