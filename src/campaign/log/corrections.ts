import { isDeepStrictEqual } from 'node:util';
import type { World } from '../campaign.js';
import type { Sheet } from '../character-fields.js';
import { ageOf } from '../lifetime.js';

/** A character before and after a take-back. A side is missing if they were not in the campaign or not visible. */
export interface Correction<AnySheet extends Sheet = Sheet> {
  readonly before?: AnySheet;
  readonly after?: AnySheet;
}

/** Prepares sheets for comparing: it adds each age, and drops links to characters who are not in the list. */
function comparableSheets(world: World, sheets: readonly Sheet[]): Map<string, object> {
  const ids = new Set(sheets.map(({ id }) => id));
  const isKnown = (id: string): boolean => ids.has(id);
  return new Map(
    sheets.map((sheet) => {
      const links = { parents: sheet.parents.filter(isKnown), spouses: sheet.spouses.filter(isKnown), weddings: null };
      return [sheet.id, { ...sheet, ...links, steps: null, age: sheet.death ? null : ageOf(world, sheet).age }];
    }),
  );
}

export type WorldWithSheets<AnySheet extends Sheet = Sheet> = World & { readonly sheets: readonly AnySheet[] };

export function correctionsBetween<AnySheet extends Sheet>(
  before: WorldWithSheets<AnySheet>,
  after: WorldWithSheets<AnySheet>,
): Correction<AnySheet>[] {
  const [old, now] = [comparableSheets(before, before.sheets), comparableSheets(after, after.sheets)] as const;
  const sheets = new Map<string, Correction<AnySheet>>(after.sheets.map((sheet) => [sheet.id, { after: sheet }]));
  for (const sheet of before.sheets) sheets.set(sheet.id, { ...sheets.get(sheet.id), before: sheet });
  return [...sheets].filter(([id]) => !isDeepStrictEqual(old.get(id), now.get(id))).map(([, correction]) => correction);
}
