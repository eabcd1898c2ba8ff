import { addYears } from '../../calendar/arithmetic.js';
import type { Day } from '../../calendar/calendar.js';
import { formatDate } from '../../calendar/format.js';
import { compact, formatList, refuse } from '../../common/index.js';
import { type Campaign, raceOf, type World } from '../campaign.js';
import { characterById, labelOf } from '../cast.js';
import type { Character } from '../character.js';
import { birthDayOf, todayOf, yearsSinceBirth } from '../lifetime.js';
import { clockMovesBetween } from '../time/clocks.js';

// Checks that a character's dates agree with each other, and with those of their relatives.

/** Dates that cannot both be true, or that are unlikely. An impossible `wedding` is fixed by dropping its date. */
interface Contradiction {
  readonly kind: 'impossible' | 'wedding' | 'unlikely';
  /** The ids and dates involved. They identify the contradiction, to show whether it existed before a change. */
  readonly facts: readonly (string | number)[];
  readonly text: string;
}

type FindCharacter = (id: string) => Character | undefined;

export const YOUNGEST_SPOUSE_OR_PARENT = 12;

function isTooYoungOn(world: World, character: Character, day: Day): boolean {
  const { youngAdult, mature } = raceOf(world, character);
  const youngest = Math.min(YOUNGEST_SPOUSE_OR_PARENT, (youngAdult ?? mature)?.from || YOUNGEST_SPOUSE_OR_PARENT);
  return yearsSinceBirth(world.calendar, character, day) < youngest;
}

/** Returns the day on which a character died, if they were dead on `day`. */
function deadSince({ death, interludes }: Character, day: Day): Day | undefined {
  if (death && death.day < day) return death.day;
  return interludes.find(({ type, from, to }) => type !== 'paused' && from < day && day < to)?.from;
}

function ownContradictions(world: World, character: Character): Contradiction[] {
  const { calendar } = world;
  const { id, interludes, death, pausedOn } = character;
  const born = birthDayOf(calendar, character);
  const laterFacts = compact<[string, Day]>([
    ...interludes.map(({ type, from }): [string, Day] => [type === 'paused' ? 'being paused on' : 'dying on', from]),
    death && ['dying on', death.day],
    pausedOn !== null && ['being paused on', pausedOn],
    ["their clock's date,", todayOf(world, character)],
  ]);
  const [what, day] = laterFacts.find(([, each]) => each < born) ?? [];
  if (day === undefined) return [];
  const text = `That would have ${labelOf(character)} born on ${formatDate(calendar, born)}, after ${what} ${formatDate(calendar, day)}.`;
  return [{ kind: 'impossible', facts: [id, born, day], text }];
}

/** Checks a child's dates against a parent's. This also keeps anyone from being their own ancestor. */
export function parentContradictions(world: World, child: Character, parent: Character): Contradiction[] {
  const { calendar } = world;
  const [born, parentBorn] = [birthDayOf(calendar, child), birthDayOf(calendar, parent)];
  const facts = [child.id, parent.id, born];
  const [childName, parentName] = [labelOf(child), labelOf(parent)];
  if (born <= parentBorn) {
    const text = `${parentName} cannot be a parent of ${childName}. That would have ${parentName} born on ${formatDate(calendar, parentBorn)}, and ${childName} on ${formatDate(calendar, born)}. Nobody is older than a parent, or their own ancestor.`;
    return [{ kind: 'impossible', facts: [...facts, parentBorn], text }];
  }
  const died = deadSince(parent, born);
  const found: Contradiction[] = [];
  if (died !== undefined && addYears(calendar, died, 1) < born) {
    const text = `${childName} is born over a year after their parent ${parentName} died on ${formatDate(calendar, died)}.`;
    found.push({ kind: 'unlikely', facts: [...facts, died], text });
  }
  if (isTooYoungOn(world, parent, born)) {
    const text = `${parentName} is only ${yearsSinceBirth(calendar, parent, born)} when their child ${childName} is born.`;
    found.push({ kind: 'unlikely', facts: [...facts, parentBorn], text });
  }
  if (child.spouses.includes(parent.id)) {
    const text = `${childName} is married to their own parent, ${parentName}.`;
    found.push({ kind: 'unlikely', facts: [child.id, parent.id], text });
  }
  return found;
}

function whyNoWeddingOn(world: World, couple: readonly Character[], day: Day): string | undefined {
  const unborn = couple.find((each) => day < birthDayOf(world.calendar, each));
  if (unborn) return `before the birth of ${labelOf(unborn)}`;
  const dead = couple.find((each) => deadSince(each, day) !== undefined);
  if (dead) return `after the death of ${labelOf(dead)}`;
  return couple.every((each) => todayOf(world, each) < day) ? 'in the future' : undefined;
}

function marriageContradictions(world: World, one: Character, other: Character): Contradiction[] {
  const couple = [one, other].sort((a, b) => (a.id < b.id ? -1 : 1));
  const [ids, names] = [couple.map(({ id }) => id), formatList(couple.map(labelOf).sort())];
  const stored = one.weddings.find(({ spouse }) => spouse === other.id)?.day;
  const why = stored !== undefined && whyNoWeddingOn(world, couple, stored);
  const wedding = why ? undefined : stored;
  const firstDeath = Math.min(...couple.map(({ death }) => death?.day ?? Number.POSITIVE_INFINITY));
  const young = couple.find((each) => isTooYoungOn(world, each, wedding ?? Math.min(firstDeath, todayOf(world, each))));
  const found: Contradiction[] = [];
  if (why) {
    const text = `${names} stay married, but their wedding on ${formatDate(world.calendar, stored)} loses its date, which would be ${why}.`;
    found.push({ kind: 'wedding', facts: [...ids, stored], text });
  }
  if (young) {
    const born = birthDayOf(world.calendar, young);
    const problem =
      born > firstDeath ? ', but never live at the same time' : ` while ${labelOf(young)} is still a child`;
    found.push({ kind: 'unlikely', facts: [...ids, born], text: `${names} are married${problem}.` });
  }
  return found;
}

/** Checks a character's dates against each other, and against those of their parents and spouses. */
export function contradictionsOf(world: World, character: Character, find: FindCharacter): Contradiction[] {
  const relatives = (ids: readonly string[]): Character[] => compact(ids.map(find));
  return [
    ...ownContradictions(world, character),
    ...relatives(character.parents).flatMap((parent) => parentContradictions(world, character, parent)),
    ...relatives(character.spouses).flatMap((spouse) => marriageContradictions(world, character, spouse)),
  ];
}

export function refuseIfImpossible(contradictions: readonly Contradiction[]): void {
  const impossible = contradictions.find(({ kind }) => kind === 'impossible');
  if (impossible) refuse(impossible.text);
}

const DATED_FIELDS = [
  'birthYear',
  'birthday',
  'death',
  'interludes',
  'pausedOn',
  'parents',
  'spouses',
  'weddings',
  'race',
  'livesAs',
  'party',
] as const;

function contradictionsIn(campaign: Campaign, ids: Iterable<string>): Map<string, Contradiction> {
  const find: FindCharacter = (id) => characterById(campaign, id);
  const all = compact([...ids].map(find)).flatMap((character) => contradictionsOf(campaign, character, find));
  return new Map(all.map((each) => [[each.kind, ...each.facts].join(), each]));
}

/** Finds the contradictions that a change introduces. Older ones are ignored, so old campaigns stay usable. */
export function newContradictions(before: Campaign, after: Campaign, isAdvance: boolean): Contradiction[] {
  const setBack = clockMovesBetween(before, after).filter(({ from, to }) => to < from);
  const changed = after.characters.filter((character, at) => {
    if (setBack.some(({ id }) => id === character.party)) return true;
    const old = before.characters[at] === character ? character : characterById(before, character.id);
    // Anyone who is new after an advance came from a house's dice, which only give dates that fit.
    if (!old) return !isAdvance;
    return old !== character && DATED_FIELDS.some((field) => old[field] !== character[field]);
  });
  if (changed.length === 0) return [];
  const ids = new Set(changed.map(({ id }) => id));
  for (const { id } of after.characters.filter((each) => each.parents.some((parent) => ids.has(parent)))) ids.add(id);
  const found = contradictionsIn(after, ids);
  const old = found.size > 0 ? contradictionsIn(before, ids) : found;
  return [...found].flatMap(([key, each]) => (old.has(key) ? [] : each));
}

/** Takes the dates off the weddings that have become impossible. */
export function withoutWeddingDates(campaign: Campaign, contradictions: readonly Contradiction[]): Campaign {
  const couples = contradictions.filter(({ kind }) => kind === 'wedding').map(({ facts }) => facts);
  if (couples.length === 0) return campaign;
  const characters = campaign.characters.map((character) => {
    const weddings = character.weddings.filter(
      ({ spouse }) => !couples.some((ids) => ids.includes(character.id) && ids.includes(spouse)),
    );
    return weddings.length < character.weddings.length ? { ...character, weddings } : character;
  });
  return { ...campaign, characters };
}

/** The contradictions to ask a GM about: the unlikely ones, and weddings that would lose their date. */
export function warningsAmong(before: Campaign, contradictions: readonly Contradiction[]): string[] {
  const hadDate = ([one, other]: Contradiction['facts']): boolean =>
    characterById(before, String(one))?.weddings.some(({ spouse }) => spouse === other) ?? false;
  return contradictions
    .filter(({ kind, facts }) => kind === 'unlikely' || (kind === 'wedding' && hadDate(facts)))
    .map(({ text }) => text);
}
