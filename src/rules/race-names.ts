import { distance } from 'fastest-levenshtein';
import { capitalised, compact, formatList, LIMITS, namesOf, refuse } from '../common/index.js';
import { createNameLookup, type NameLookup, nearestNames, unknownNameHint } from '../input/name-lookup.js';
import { foldText, lookupKey, quoted, validateName } from '../input/normalise.js';
import type { NamedRace, Ruleset, RulesetId } from './ruleset.js';
import { isSubraceOf } from './rulesets/race-families.js';

const RACE_WORD_REPLACEMENTS: readonly (readonly [RegExp, string])[] = [
  [/1 ?[/⁄] ?2/g, 'half '],
  [/\belv(en|ish)\b/g, 'elf'],
  [/\bdwarv(en|ish)\b/g, 'dwarf'],
  [/^m[ae]n$/g, 'human'],
  [/\bgnomish\b/g, 'gnome'],
  [/\borcish\b/g, 'orc'],
  [/\bmtn?\b\.?/g, 'mountain'],
];

function normaliseRaceWords(typed: string): string {
  return RACE_WORD_REPLACEMENTS.reduce(
    (text, [adjective, noun]) => text.replace(adjective, noun),
    foldText(typed),
  ).trim();
}

/** Builds a lookup that accepts "1/2 elf", "Elf (Grey)", "Dwarf, Mountain", "Stout Halfling" and "H-Orc". */
export function createRaceLookup(
  races: readonly NamedRace[],
  rulesetsWithRace: (race: string) => RulesetId[],
): NameLookup<NamedRace> {
  const terms = races.map((race) => [race.name, race] as const);
  const exact = createNameLookup('race', terms);

  /** Finds the race called `kind`, if it is a subrace of `baseRace`, as Stout is of Halfling. */
  function findSubrace(baseRace: string, kind: string): NamedRace | undefined {
    const parentRace = exact.find(baseRace);
    const subrace = exact.find(kind);
    if (!parentRace || !subrace) return undefined;
    const isKind =
      subrace.livesAs === parentRace.livesAs ||
      lookupKey(subrace.livesAs.name).endsWith(lookupKey(parentRace.name)) ||
      isSubraceOf(subrace.name, parentRace.name);
    return isKind ? subrace : undefined;
  }

  function candidateRaces(typed: string): NamedRace[] {
    const plain = normaliseRaceWords(typed);
    const found = exact.find(plain);
    if (found) return [found];

    const [, baseRace, mark, kind] = /^([^(,]+)([(,])([^(),]+)\)?$/.exec(plain) ?? [];
    if (baseRace && kind) {
      const subrace = exact.find(`${kind} ${baseRace}`) ?? findSubrace(baseRace, kind);
      // "Human (Flan)" is a Human with a remark, but "Elf (Grya)" is a typo and must not be read as a plain Elf.
      const isRemark = mark === '(' && !exact.find(kind) && !isTypo(`${kind} ${baseRace}`, baseRace);
      return compact([subrace ?? (isRemark && exact.find(baseRace))]);
    }

    const [, first = '', rest = ''] = /^(.+)[-. /]+(\w+)$/.exec(plain) ?? [];
    if (lookupKey(first).length !== 1) {
      const gaps = [...plain.matchAll(/[-. /]+/g)].slice(0, 4);
      return gaps.flatMap(({ index }) => findSubrace(plain.slice(index), plain.slice(0, index)) ?? []).slice(-1);
    }
    return races.filter(
      ({ name }) => lookupKey(name).startsWith(lookupKey(first)) && lookupKey(name.replace(/^\w+/, '')) === rest,
    );
  }

  function isTypo(typed: string, baseRace: string): boolean {
    return exact.names.some(
      (name) => lookupKey(name) !== lookupKey(baseRace) && distance(lookupKey(name), lookupKey(typed)) <= 2,
    );
  }

  function find(typed: string): NamedRace | undefined {
    const known = exact.find(typed);
    const [only, another] = known ? [known] : candidateRaces(typed);
    return another ? undefined : only;
  }

  function refuseUnknownRace(typed: string): never {
    const names = namesOf(candidateRaces(typed));
    if (names.length > 1) refuse(`${quoted(typed)} could be ${formatList(names, 'or')}. Write it in full.`);
    const inNormalOrder = typed.replace(/^([^(,]+)[(,]([^(),]+)\)?$/, '$2 $1');
    const elsewhere = rulesetsWithRace(typed).map((id) => `rules:${id}`);
    const hints = compact([
      elsewhere.length > 0 && `It is in ${formatList(elsewhere)}.`,
      (elsewhere.length === 0 || nearestNames(inNormalOrder, exact.names).length > 0) &&
        unknownNameHint(inNormalOrder, exact.names),
    ]);
    const where = elsewhere.length > 0 ? ' in these rules' : '';
    return refuse(`There is no race called ${quoted(typed)}${where}. ${hints.join(' ')}`);
  }

  return {
    names: exact.names,
    find,
    get: (typed) =>
      find(typed) ??
      (candidateRaces(typed).length === 0 ? inferSubrace(exact, typed) : undefined) ??
      refuseUnknownRace(typed),
  };
}

/** Checks whether the word before a race's name is a misspelt subrace, as "Grya" is in "Grya Elf". */
function isSubraceTypo({ names }: NameLookup<NamedRace>, kind: string, baseRace: NamedRace): boolean {
  const ending = lookupKey(baseRace.name);
  const kinds = names.map(lookupKey).flatMap((key) => (key.endsWith(ending) && key.slice(0, -ending.length)) || []);
  return nearestNames(kind, kinds).length > 0;
}

/** Treats "Half-" followed by any kind of elf as a Half-elf. */
function findHalfElf(races: NameLookup<NamedRace>, typed: string): NamedRace | undefined {
  const [, parent = ''] = /^half[- ]*(.+)/.exec(normaliseRaceWords(typed)) ?? [];
  const livesAs = races.find(parent)?.livesAs.name ?? '';
  const isElf = /\belf$/.test(parent) || /\bElf$/.test(livesAs) || isSubraceOf(parent, 'Elf');
  const halfElf = isElf ? races.find('Half-elf') : undefined;
  return halfElf && { ...halfElf, name: capitalised(typed), borrowed: true };
}

/** Accepts an unknown race whose name ends in a known one: a Lightfoot Halfling uses the Halfling's lifespan. */
export function inferSubrace(races: NameLookup<NamedRace>, typed: string): NamedRace | undefined {
  const words = typed.split(' ');
  if (typed.length > LIMITS.nameLength) return undefined;
  if (normaliseRaceWords(typed).startsWith('half')) return findHalfElf(races, typed);
  if (!/^[\p{L}\p{M}\p{Pd}'’ ]+$/u.test(typed)) return undefined;
  for (let at = 1; at < words.length; at++) {
    const baseRace = races.find(normaliseRaceWords(words.slice(at).join(' ')));
    if (!baseRace) continue;
    const kind = words.slice(0, at).map(capitalised).join(' ');
    if (/half$/.test(lookupKey(kind)) || isSubraceTypo(races, kind, baseRace)) return undefined;
    return { ...baseRace, name: validateName(`${kind} ${baseRace.name}`), borrowed: true };
  }
  return undefined;
}

/** Looks up a race by name. With `livesAs`, the race keeps its name but uses that other race's tables. */
export function namedRace({ raceNames }: Ruleset, name: string, livesAs?: string | null): NamedRace {
  return livesAs ? { ...raceNames.get(livesAs), name, borrowed: true } : raceNames.get(name);
}
