import { formatDate, writtenYear } from '../calendar/format.js';
import { raceOf, type World } from '../campaign/campaign.js';
import { labelOf } from '../campaign/cast.js';
import { isNpc } from '../campaign/character.js';
import { clockOf } from '../campaign/clocks.js';
import type { News } from '../campaign/events.js';
import { relativesOf } from '../campaign/family.js';
import { firstNameOf } from '../campaign/houses/names.js';
import type { Pending } from '../campaign/houses/pending.js';
import { agedOf, headOf } from '../campaign/houses/standing.js';
import { ageOf, byBirth } from '../campaign/lifetime.js';
import type { Sheet } from '../campaign/table-view.js';
import { formatNumber, someNames } from '../format.js';
import { compact, groupBy } from '../records.js';
import { type Block, bold, factLines, type Line, labelled, notes, type SecretBlocks, section } from '../reply.js';
import { isOfAgeForHearth, type Prospect, tempoOf } from '../rules/houses.js';
import { isDeath } from './events.js';

/** A race that is Old by this age loses about a third of its lines. */
const SHORT_LIVED = 30;
const MOST_PACKED = 40;

function membersOfHouse<Whose extends Sheet>(sheets: readonly Whose[], member: Sheet): Whose[] {
  return sheets.filter(({ house }) => house && house.founder === member.house?.founder);
}

/** What became of one house in some news. */
interface Fortunes {
  readonly name: string;
  readonly living: number;
  readonly born: number;
  readonly died: number;
  /** Nobody of the blood is left. */
  readonly hasEnded: boolean;
  readonly lastWedding?: News;
}

function fortunesOf(sheets: readonly Sheet[], news: readonly News[]): Fortunes[] {
  const houses = groupBy(
    sheets.filter(({ house }) => house),
    ({ house }) => house?.founder,
  );
  const newsOf = groupBy(news, ({ id }) => id);
  const all = [...houses.values()].flatMap((members): Fortunes[] => {
    const own = members.flatMap(({ id }) => newsOf.get(id) ?? []);
    const living = members.filter(({ death }) => !death);
    const weddings = own.filter(({ event }) => event.type === 'married');
    const fortunes = {
      name: members[0]?.house?.name ?? '',
      living: living.length,
      born: own.filter(({ event }) => event.type === 'born').length,
      died: own.filter(isDeath).length,
      hasEnded: !living.some(({ house }) => house?.isOfBlood),
      lastWedding: weddings.sort((a, b) => a.event.day - b.event.day).at(-1),
    };
    return own.length > 0 ? [fortunes] : [];
  });
  return all.sort((a, b) => (a.name < b.name ? -1 : 1));
}

function countsLine({ name, living, born, died, hasEnded }: Fortunes): Line {
  return labelled(
    name,
    `${formatNumber(born)} born, ${formatNumber(died)} died, ${hasEnded ? 'ended' : `${formatNumber(living)} living`}`,
  );
}

function weddingLines({ calendar }: World, { lastWedding }: Fortunes): Block[] {
  if (lastWedding?.event.type !== 'married') return [];
  const { name, event } = lastWedding;
  return [
    `${name} married ${firstNameOf(event) ?? event.name} in ${writtenYear(calendar, calendar.yearOn(event.day).year)}.`,
  ];
}

/** Each house that has news, in ever shorter forms: two lines each, one line each, and all in one. */
export function houseSummaries(world: World, sheets: readonly Sheet[], news: readonly News[]): Block[][] {
  const houses = fortunesOf(sheets, news);
  const packed = houses.map(({ name, living, hasEnded }) => ({
    name: `${name} ${hasEnded ? '(ended)' : formatNumber(living)}`,
  }));
  return [
    section(
      'The houses',
      houses.flatMap((each) => [countsLine(each), ...weddingLines(world, each)]),
    ),
    section('The houses', houses.map(countsLine)),
    section('The houses', factLines([['Living', houses.length > 0 && `${someNames(packed, MOST_PACKED)}.`]])),
  ];
}

function awayRemark(world: World, members: readonly Sheet[], member: Sheet): string | undefined {
  const head = headOf(world.calendar, members, member);
  const away = members.filter((each) => !each.death && isNpc(each) && each.party !== head.party);
  if (away.length === 0) return undefined;
  return `House ${member.house?.name} lives on the clock of ${head.name}, which is ${clockOf(world, head.party).name}. These take no part in it until they are there: ${someNames(away, 3)}.`;
}

const MOST_HOUSES_PARTED = 3;

/** A note for each house that some travellers have left on more than one clock. */
export function partedHouseNotes(world: World, sheets: readonly Sheet[], travellers: ReadonlySet<string>): Block[] {
  const byHouse = new Map(
    sheets.filter(({ id, house }) => house && travellers.has(id)).map((each) => [each.house?.founder, each]),
  );
  const remarks = [...byHouse.values()].map((member) => awayRemark(world, membersOfHouse(sheets, member), member));
  return notes(...compact(remarks).slice(0, MOST_HOUSES_PARTED));
}

/** Why some living members take no part, where a GM might not expect that. */
function remarksOn(world: World, members: readonly Sheet[], member: Sheet): string[] {
  const npcs = members.filter((each) => !each.death && isNpc(each));
  const ageless = npcs.filter((each) => raceOf(world, each).ageless);
  const shortLived = npcs.find((each) => tempoOf(raceOf(world, each)).old <= SHORT_LIVED);
  const canCarryOn = (each: Sheet): boolean =>
    each.house?.isOfBlood === true &&
    (ageOf(world, each).age < tempoOf(raceOf(world, each)).settled ||
      relativesOf(npcs, each, 'spouses').some((spouse) =>
        isOfAgeForHearth(agedOf(world, each), agedOf(world, spouse)),
      ));
  return compact([
    awayRemark(world, members, member),
    ageless.length > 0 && `The ageless take no part: ${someNames(ageless, 3)}.`,
    shortLived &&
      `A race that is Old by ${SHORT_LIVED}, as ${shortLived.name} will be, loses a third of its lines or more.`,
    !npcs.some(canCarryOn) &&
      'No NPC of the blood is young enough to wed or have a child, so the line will end. /family birth adds an heir.',
  ]);
}

/** A house as it stands, as far as `sheets` know of it. */
export function houseLines(world: World, sheets: readonly Sheet[], member: Sheet, mostNames: number): Block[] {
  const { house } = member;
  if (!house) return [];
  const members = membersOfHouse(sheets, member);
  const living = members.filter(({ death }) => !death).sort(byBirth(world.calendar));
  const who = `${someNames(living, mostNames)} ${living.length > 1 ? 'are' : 'is'} living. Peril is ${house.peril}.`;
  return [labelled(house.name, who), ...notes(...remarksOn(world, members, member))];
}

const PENDING_WORDS: Readonly<Record<Prospect, string>> = {
  match: 'weds, if the hearth is free',
  child: 'has a child',
  peril: 'dies by peril',
};

export function pendingLine({ calendar }: World, { character, of, day }: Pending): SecretBlocks {
  return { secret: [[`${formatDate(calendar, day)}: `, bold(labelOf(character)), ` ${PENDING_WORDS[of]}`]] };
}
