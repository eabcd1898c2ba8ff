import { distance } from 'fastest-levenshtein';
import { capitalised, listed } from '../format.js';
import { createNameLookup, hintFor, type NameLookup, nearest } from '../input/name-lookup.js';
import { fold, keyOf, quoted, validateName } from '../input/normalise.js';
import { LIMITS } from '../limits.js';
import { compact } from '../records.js';
import { refuse } from '../refusal.js';
import type { NamedRace, Ruleset, RulesetId } from './ruleset.js';
import { isKindOfPeople } from './rulesets/peoples.js';

const ADJECTIVES: readonly (readonly [RegExp, string])[] = [
  [/1 ?[/⁄] ?2/g, 'half '],
  [/\belv(en|ish)\b/g, 'elf'],
  [/\bdwarv(en|ish)\b/g, 'dwarf'],
  [/^m[ae]n$/g, 'human'],
  [/\bgnomish\b/g, 'gnome'],
  [/\borcish\b/g, 'orc'],
  [/\bmtn?\b\.?/g, 'mountain'],
];

function withNouns(typed: string): string {
  return ADJECTIVES.reduce((text, [adjective, noun]) => text.replace(adjective, noun), fold(typed)).trim();
}

/** Races as character sheets write them: "1/2 elf", "Elf (Grey)", "Dwarf, Mountain", "Stout Halfling", "H-Orc". */
export function createRaceLookup(
  races: readonly NamedRace[],
  whereKnown: (race: string) => RulesetId[],
): NameLookup<NamedRace> {
  const terms = races.map((race) => [race.name, race] as const);
  const exact = createNameLookup('race', terms);

  /** A race that is one kind of a people, as a Stout is of Halflings. */
  function kindOf(people: string, kind: string): NamedRace | undefined {
    const wide = exact.find(people);
    const narrow = exact.find(kind);
    if (!wide || !narrow) return undefined;
    const isKind =
      narrow.livesAs === wide.livesAs ||
      keyOf(narrow.livesAs.name).endsWith(keyOf(wide.name)) ||
      isKindOfPeople(narrow.name, wide.name);
    return isKind ? narrow : undefined;
  }

  function meantBy(typed: string): NamedRace[] {
    const plain = withNouns(typed);
    const found = exact.find(plain);
    if (found) return [found];

    const [, people, mark, kind] = /^([^(,]+)([(,])([^(),]+)\)?$/.exec(plain) ?? [];
    if (people && kind) {
      const subRace = exact.find(`${kind} ${people}`) ?? kindOf(people, kind);
      // "Human (Flan)" is a Human, but "Elf (Grya)" is a slip, and must not pass for a plain Elf.
      const isRemark = mark === '(' && !exact.find(kind) && !isSlip(`${kind} ${people}`, people);
      return [subRace ?? (isRemark && exact.find(people))].filter((race) => !!race);
    }

    const [, first = '', rest = ''] = /^(.+)[-. /]+(\w+)$/.exec(plain) ?? [];
    if (keyOf(first).length !== 1) {
      const gaps = [...plain.matchAll(/[-. /]+/g)].slice(0, 4);
      return gaps.flatMap(({ index }) => kindOf(plain.slice(index), plain.slice(0, index)) ?? []).slice(-1);
    }
    return races.filter(({ name }) => keyOf(name).startsWith(keyOf(first)) && keyOf(name.replace(/^\w+/, '')) === rest);
  }

  function isSlip(typed: string, people: string): boolean {
    return exact.names.some((name) => keyOf(name) !== keyOf(people) && distance(keyOf(name), keyOf(typed)) <= 2);
  }

  function find(typed: string): NamedRace | undefined {
    const known = exact.find(typed);
    const [only, another] = known ? [known] : meantBy(typed);
    return another ? undefined : only;
  }

  function refuseUnfound(typed: string): never {
    const names = meantBy(typed).map(({ name }) => name);
    if (names.length > 1) refuse(`${quoted(typed)} could be ${listed(names, 'or')}. Write it in full.`);
    const inOrder = typed.replace(/^([^(,]+)[(,]([^(),]+)\)?$/, '$2 $1');
    const elsewhere = whereKnown(typed).map((id) => `rules:${id}`);
    const hints = compact([
      elsewhere.length > 0 && `It is in ${listed(elsewhere)}.`,
      (elsewhere.length === 0 || nearest(inOrder, exact.names).length > 0) && hintFor(inOrder, exact.names),
    ]);
    const where = elsewhere.length > 0 ? ' in these rules' : '';
    return refuse(`There is no race called ${quoted(typed)}${where}. ${hints.join(' ')}`);
  }

  return {
    names: exact.names,
    find,
    get: (typed) =>
      find(typed) ?? (meantBy(typed).length === 0 ? findKindOfRace(exact, typed) : undefined) ?? refuseUnfound(typed),
  };
}

/** Whether a word before a race's name is a slip for one that makes another race, as "Grya" is before "Elf". */
function isNearMiss({ names }: NameLookup<NamedRace>, kind: string, people: NamedRace): boolean {
  const ending = keyOf(people.name);
  const kinds = names.map(keyOf).flatMap((key) => (key.endsWith(ending) && key.slice(0, -ending.length)) || []);
  return nearest(kind, kinds).length > 0;
}

/** "Half-" and any kind of elf lives as a Half-elf. */
function findHalfElf(races: NameLookup<NamedRace>, typed: string): NamedRace | undefined {
  const [, parent = ''] = /^half[- ]*(.+)/.exec(withNouns(typed)) ?? [];
  const livesAs = races.find(parent)?.livesAs.name ?? '';
  const isElf = /\belf$/.test(parent) || /\bElf$/.test(livesAs) || isKindOfPeople(parent, 'Elf');
  const halfElf = isElf ? races.find('Half-elf') : undefined;
  return halfElf && { ...halfElf, name: capitalised(typed), borrowed: true };
}

/** A race that the rules lack, but whose name ends in one that they have: a Lightfoot Halfling lives as a Halfling. */
export function findKindOfRace(races: NameLookup<NamedRace>, typed: string): NamedRace | undefined {
  const words = typed.split(' ');
  if (typed.length > LIMITS.nameLength) return undefined;
  if (withNouns(typed).startsWith('half')) return findHalfElf(races, typed);
  if (!/^[\p{L}\p{M}\p{Pd}'’ ]+$/u.test(typed)) return undefined;
  for (let at = 1; at < words.length; at++) {
    const people = races.find(withNouns(words.slice(at).join(' ')));
    if (!people) continue;
    const kind = words.slice(0, at).map(capitalised).join(' ');
    if (/half$/.test(keyOf(kind)) || isNearMiss(races, kind, people)) return undefined;
    return { ...people, name: validateName(`${kind} ${people.name}`), borrowed: true };
  }
  return undefined;
}

/** A race under its own name, with the tables of the one that it lives as, if that is given. */
export function namedRace({ raceNames }: Ruleset, name: string, livesAs?: string | null): NamedRace {
  return livesAs ? { ...raceNames.get(livesAs), name, borrowed: true } : raceNames.get(name);
}
