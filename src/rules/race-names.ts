import { distance } from 'fastest-levenshtein';
import { listed } from '../format.js';
import { createNameLookup, hintFor, type NameLookup } from '../input/name-lookup.js';
import { fold, keyOf, quoted } from '../input/normalise.js';
import { refuse } from '../refusal.js';
import type { NamedRace, Ruleset } from './ruleset.js';

const ADJECTIVES: readonly (readonly [RegExp, string])[] = [
  [/1 ?[/⁄] ?2/g, 'half '],
  [/\belv(en|ish)\b/g, 'elf'],
  [/\bdwarv(en|ish)\b/g, 'dwarf'],
  [/\bgnomish\b/g, 'gnome'],
  [/\borcish\b/g, 'orc'],
  [/\bmtn?\b\.?/g, 'mountain'],
];

/** Races as character sheets write them: "1/2 elf", "Elf (Grey)", "Dwarf, Mountain", "Stout Halfling", "H-Orc". */
export function createRaceLookup(races: readonly NamedRace[]): NameLookup<NamedRace> {
  const exact = createNameLookup(
    'race',
    races.map((race) => [race.name, race]),
  );

  /** A race that is one kind of a people, as a Stout is of Halflings. */
  function kindOf(people: string, kind: string): NamedRace | undefined {
    const wide = exact.find(people);
    const narrow = exact.find(kind);
    if (!wide || !narrow) return undefined;
    return narrow.livesAs === wide.livesAs || keyOf(narrow.livesAs.name).endsWith(keyOf(wide.name))
      ? narrow
      : undefined;
  }

  function meantBy(typed: string): NamedRace[] {
    const plain = ADJECTIVES.reduce((text, [adjective, noun]) => text.replace(adjective, noun), fold(typed)).trim();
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
    if (keyOf(first).length !== 1) return [kindOf(rest, first) ?? []].flat();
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
    return refuse(`There is no race called ${quoted(typed)}. ${hintFor(inOrder, exact.names)}`);
  }

  return { names: exact.names, find, get: (typed) => find(typed) ?? refuseUnfound(typed) };
}

/** A race under its own name, with the tables of the one that it lives as, if that is given. */
export function namedRace({ raceNames }: Ruleset, name: string, livesAs?: string | null): NamedRace {
  return livesAs ? { ...raceNames.get(livesAs), name, borrowed: true } : raceNames.get(name);
}
