import { createNameLookup, type NameLookup } from '../input/name-lookup.js';
import { keyOf } from '../input/normalise.js';
import { nameSchema, refuseAtPlace, validate } from '../input/schema.js';
import type { Layer } from './layer-schema.js';
import type { Cause } from './ruleset.js';

export function createCauseLookup(causes: readonly Cause[]): NameLookup<Cause> {
  // Names come last, so that one wins over another cause's alias.
  const aliases = causes.flatMap((cause) => cause.aliases.map((alias) => [alias, cause] as const));
  return createNameLookup('cause', [...aliases, ...causes.map((cause) => [cause.name, cause] as const)]);
}

/** Changes the cause of each name, adds it, or with null takes it away. */
export function applyCauses(base: readonly Cause[], layer: Layer['causes'] = {}): readonly Cause[] {
  const causes = new Map(base.map((cause) => [keyOf(cause.name), cause]));
  for (const [typed, differs] of Object.entries(layer)) {
    const place = ['causes', typed];
    const old = causes.get(keyOf(typed));
    if (differs === null) {
      if (!causes.delete(keyOf(typed))) refuseAtPlace(place, 'there is no such cause to take away.');
      continue;
    }
    const name = old?.name ?? validate(nameSchema, typed, place);
    const years = differs.years ?? old?.years ?? refuseAtPlace(place, '"years" is missing. Give dice, such as "2d6".');
    // A note and a scale belong to the years that they came with.
    const { note: _note, perCentury: _perCentury, ...withoutYears } = old ?? {};
    causes.set(keyOf(name), { aliases: [], ...(differs.years ? withoutYears : old), ...differs, name, years });
  }
  return [...causes.values()];
}
