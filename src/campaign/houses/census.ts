import { lookupKey } from '../../input/normalise.js';
import { LIMITS } from '../../limits.js';
import type { Character } from '../character.js';
import { maxCharacters } from '../room.js';

interface Count {
  all: number;
  living: number;
  readonly names: Set<string>;
}

/**
 * Keeps count of the characters and their names while houses add more. Visible and hidden ones are counted separately.
 */
export class Census {
  private readonly visible: Count = { all: 0, living: 0, names: new Set() };
  private readonly hidden: Count = { all: 0, living: 0, names: new Set() };

  constructor(characters: readonly Character[]) {
    for (const character of characters) this.add(character);
  }

  add({ name, hidden, death }: Character): void {
    const count = this.among(hidden);
    count.all++;
    if (!death) count.living++;
    count.names.add(lookupKey(name));
  }

  noteDeath({ hidden }: Character): void {
    this.among(hidden).living--;
  }

  hasCapacity(hidden: boolean): boolean {
    const { all, living } = this.among(hidden);
    return all < maxCharacters(hidden) && living < LIMITS.livingCharacters;
  }

  hasName(name: string, hidden: boolean): boolean {
    return this.among(hidden).names.has(lookupKey(name));
  }

  private among(hidden: boolean): Count {
    return hidden ? this.hidden : this.visible;
  }
}
