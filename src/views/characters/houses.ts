import { formatDate } from '../../calendar/format.js';
import { raceOf, type World } from '../../campaign/campaign.js';
import { labelOf } from '../../campaign/cast.js';
import { isNpc } from '../../campaign/character.js';
import type { Sheet } from '../../campaign/character-fields.js';
import { relativesOf } from '../../campaign/family/links.js';
import { ageAndFamilyPace, headOfHouse } from '../../campaign/houses/members.js';
import type { HouseEvent } from '../../campaign/houses/pending-events.js';
import { ageOf, byBirth } from '../../campaign/lifetime.js';
import { clockOf } from '../../campaign/time/clocks.js';
import { compact, shortNameList } from '../../common/index.js';
import { type Block, bold, labelled, notes, type SecretBlocks } from '../../reply.js';
import { familyPaceOf, isOfChildbearingAge, type PendingEventKind } from '../../rules/houses.js';

/** A race that is Old by this age has so little time for children that about a third of its houses die out. */
const MAX_OLD_AGE_OF_SHORT_LIVED = 30;

function membersOfHouse<AnySheet extends Sheet>(sheets: readonly AnySheet[], member: Sheet): AnySheet[] {
  return sheets.filter(({ house }) => house && house.founder === member.house?.founder);
}

function absentMembersNote(world: World, members: readonly Sheet[], member: Sheet): string | undefined {
  const head = headOfHouse(world.calendar, members, member);
  const away = members.filter((each) => !each.death && isNpc(each) && each.party !== head.party);
  if (away.length === 0) return undefined;
  return `House ${member.house?.name} follows the date of ${head.name}'s party, ${clockOf(world, head.party).name}. These will not marry or have children until they join it: ${shortNameList(away, 3)}.`;
}

const MAX_SPLIT_HOUSES_NAMED = 3;

/** Makes a note for each house whose members are on different clocks after these characters have moved. */
export function splitHouseNotes(world: World, sheets: readonly Sheet[], travellers: ReadonlySet<string>): Block[] {
  const byHouse = new Map(
    sheets.filter(({ id, house }) => house && travellers.has(id)).map((each) => [each.house?.founder, each]),
  );
  const remarks = [...byHouse.values()].map((member) =>
    absentMembersNote(world, membersOfHouse(sheets, member), member),
  );
  return notes(...compact(remarks).slice(0, MAX_SPLIT_HOUSES_NAMED));
}

/** Explains why some living members will not marry or have children, where a GM might not expect that. */
function houseNotes(world: World, members: readonly Sheet[], member: Sheet): string[] {
  const npcs = members.filter((each) => !each.death && isNpc(each));
  const ageless = npcs.filter((each) => raceOf(world, each).ageless);
  const shortLived = npcs.find((each) => familyPaceOf(raceOf(world, each)).old <= MAX_OLD_AGE_OF_SHORT_LIVED);
  const canCarryOn = (each: Sheet): boolean =>
    each.house?.isOfBlood === true &&
    (ageOf(world, each).age < familyPaceOf(raceOf(world, each)).settled ||
      relativesOf(npcs, each, 'spouses').some((spouse) =>
        isOfChildbearingAge(ageAndFamilyPace(world, each), ageAndFamilyPace(world, spouse)),
      ));
  return compact([
    absentMembersNote(world, members, member),
    ageless.length > 0 && `The ageless do not marry or have children by themselves: ${shortNameList(ageless, 3)}.`,
    shortLived &&
      `${shortLived.name} will be Old by ${MAX_OLD_AGE_OF_SHORT_LIVED}. At least a third of such short-lived houses die out.`,
    !npcs.some(canCarryOn) &&
      'No NPC who was born to this house is young enough to marry or have a child, so it will die out. You can add an heir with /family birth.',
  ]);
}

export function houseSummary(world: World, sheets: readonly Sheet[], member: Sheet, maxNames: number): Block[] {
  const { house } = member;
  if (!house) return [];
  const members = membersOfHouse(sheets, member);
  const living = members.filter(({ death }) => !death).sort(byBirth(world.calendar));
  const who = `${shortNameList(living, maxNames)} ${living.length > 1 ? 'are' : 'is'} living. Risk of dying young: ${house.peril}.`;
  return [labelled(`House ${house.name}`, who), ...notes(...houseNotes(world, members, member))];
}

const PENDING_EVENT_PHRASES: Readonly<Record<PendingEventKind, string>> = {
  match: 'marries, unless another couple is carrying on the house',
  child: 'has a child',
  peril: 'dies young',
};

export function pendingLine({ calendar }: World, { character, of, day }: HouseEvent): SecretBlocks {
  return { secret: [[`${formatDate(calendar, day)}: `, bold(labelOf(character)), ` ${PENDING_EVENT_PHRASES[of]}`]] };
}
