import { compact } from '../../common/index.js';
import { lookupKey } from '../../input/normalise.js';
import { namedRace } from '../../rules/race-names.js';
import type { NamedRace } from '../../rules/ruleset.js';
import type { World } from '../campaign.js';
import type { Character } from '../character.js';

/** Returns the race that the parents share, or Half-elf for a human and an elf. Any other pair gives undefined. */
export function raceOfChild(
  { ruleset }: World,
  parents: readonly Pick<Character, 'race' | 'livesAs'>[],
): NamedRace | undefined {
  const [first, second = first] = parents.map(({ race, livesAs }) => namedRace(ruleset, race, livesAs));
  if (first && first.name === second?.name) return first;
  const isElf = (race?: NamedRace): boolean =>
    race !== undefined &&
    compact([race.livesAs.name, race.borrowed && race.name]).every((name) => /(^| )Elf$/.test(name));
  const isMixed = (first?.name === 'Human' && isElf(second)) || (second?.name === 'Human' && isElf(first));
  return isMixed ? ruleset.raceNames.find('Half-elf') : undefined;
}

/** A child inherits the tags that their visible parents share. A hidden parent's tags may be secrets. */
export function tagsOfChild(parents: readonly Character[]): readonly string[] {
  const [first, second = first] = parents.filter(({ hidden }) => !hidden);
  return first?.tags.filter((tag) => second?.tags.some((other) => lookupKey(other) === lookupKey(tag))) ?? [];
}
