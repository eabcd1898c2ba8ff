import type { Day } from '../../calendar/calendar.js';
import { compact, isAccepted } from '../../common/index.js';
import { validateEnteredAge } from '../../rules/fate-checks.js';
import { type AgeAndPace, isMarriageable } from '../../rules/houses.js';
import type { ChangeBuilder, Draft } from '../change.js';
import type { Character } from '../character.js';
import { die } from '../characters/death.js';
import { raceOfChild } from '../family/heredity.js';
import { MAX_RELATIVES } from '../family/links.js';
import { byBirth } from '../lifetime.js';
import { ageAndFamilyPace, groupByHousehold, heirSpouseOf, householdKey, isSimulatedByHouse } from './members.js';
import { addChild, addSpouse, Census } from './newcomers.js';
import { nextHouseEventDay, pendingEventsOf, reviewPending, updatePending } from './pending-events.js';

const PERIL_CAUSE = 'illness or mishap';

/** Runs the houses while time passes. `liveThrough` calls it on each day that has an event. */
export class HouseSimulation {
  private readonly households: ReadonlyMap<string, Draft[]>;
  private readonly members: Map<string, Draft>;
  private readonly censusOf: (character: Character) => Census;

  constructor(builder: ChangeBuilder, drafts: readonly Draft[]) {
    const everyone = builder.everyone();
    this.households = groupByHousehold(drafts, everyone);
    this.members = new Map([...this.households.values()].flat().map((draft) => [draft.character.id, draft]));
    const [visible, hidden] = [new Census(everyone, false), new Census(everyone, true)];
    this.censusOf = (character) => (character.hidden ? hidden : visible);
  }

  /** Updates a character's pending events as of a day, and returns the day of their next one. */
  review(draft: Draft, day: Day): Day {
    if (!this.members.has(draft.character.id)) return Number.POSITIVE_INFINITY;
    return draft.onDay(day, () => {
      reviewPending(draft);
      return nextHouseEventDay(draft);
    });
  }

  /**
   * Carries out a day's house events, after its birthdays and deaths from old age: first the deaths, then the weddings
   * and births. It returns the other characters affected: those who were widowed, and the new spouses and children.
   */
  settle(due: readonly Draft[], day: Day): Draft[] {
    const members = due.filter(({ character }) => this.members.has(character.id));
    const forEachMember = (work: (draft: Draft) => Draft | undefined): Draft[] =>
      compact(members.map((draft) => draft.onDay(day, () => work(draft))));
    members.sort((a, b) => byBirth(a.campaign.calendar)(a.character, b.character));
    forEachMember((draft) => this.settlePeril(draft));
    const widowed = due
      .filter(({ character }) => character.death)
      .flatMap(({ character }) => this.removeDead(character));
    const newcomers = forEachMember((draft) => this.settleMatch(draft) ?? this.settleChild(draft));
    return [...widowed, ...newcomers];
  }

  private settlePeril(draft: Draft): undefined {
    if (!isSimulatedByHouse(draft.builder, draft.character) || pendingEventsOf(draft.character).peril !== draft.today)
      return;
    updatePending(draft, { peril: null });
    die(draft, PERIL_CAUSE);
  }

  /** Takes a dead character out of their household, and returns the members whom they leave widowed. */
  private removeDead(character: Character): Draft[] {
    this.censusOf(character).countDeath();
    const household = this.householdOf(character);
    const place = household.findIndex((each) => each.character.id === character.id);
    if (place >= 0) household.splice(place, 1);
    return compact(character.spouses.map((id) => this.members.get(id)));
  }

  private settleMatch(draft: Draft): Draft | undefined {
    const { builder, campaign, character, today } = draft;
    const { house } = character;
    if (!house || pendingEventsOf(character).match !== today || !isSimulatedByHouse(builder, character))
      return undefined;
    const ageAndPace = ageAndFamilyPace(campaign, character);
    const why = this.whyNoWedding(draft, ageAndPace);
    // A member who is settled, or whose household has an heir couple (`hearth`), does not roll for another wedding.
    const isLastChance = why === 'hearth' || ageAndPace.age >= ageAndPace.pace.settled;
    updatePending(draft, { match: isLastChance ? 'missed' : null });
    if (!why) return this.addMember(addSpouse({ draft, house, census: this.censusOf(character) }));
    draft.record({ type: 'forgone', of: 'match', why });
    return undefined;
  }

  private whyNoWedding(
    { campaign, character, race }: Draft,
    ageAndPace: AgeAndPace,
  ): 'age' | 'hearth' | 'limit' | undefined {
    if (!isMarriageable(ageAndPace) || !isAccepted(() => validateEnteredAge(campaign.ruleset, race, ageAndPace.age)))
      return 'age';
    if (this.householdOf(character).some(heirSpouseOf)) return 'hearth';
    return this.censusOf(character).hasCapacity() && character.spouses.length < MAX_RELATIVES.spouses
      ? undefined
      : 'limit';
  }

  private settleChild(draft: Draft): Draft | undefined {
    const { campaign, character, today } = draft;
    const { house } = character;
    const spouse = pendingEventsOf(character).child === today && heirSpouseOf(draft);
    const race = spouse && raceOfChild(campaign, [character, spouse]);
    if (!house || !spouse || !race) return undefined;
    updatePending(draft, { child: null });
    if (!this.censusOf(character).hasCapacity()) {
      draft.record({ type: 'forgone', of: 'child', why: 'limit' });
      return undefined;
    }
    const siblings = this.householdOf(character)
      .map((each) => each.character)
      .filter(({ parents }) => parents.includes(character.id));
    return this.addMember(addChild({ draft, house, census: this.censusOf(character) }, spouse, race, siblings));
  }

  private addMember(newcomer: Draft): Draft {
    this.members.set(newcomer.character.id, newcomer);
    this.householdOf(newcomer.character).push(newcomer);
    return newcomer;
  }

  private householdOf(character: Character): Draft[] {
    return this.households.get(householdKey(character)) ?? [];
  }
}
