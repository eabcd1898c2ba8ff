import { writtenYear } from '../calendar/format.js';
import type { World } from '../campaign/campaign.js';
import { labelOf } from '../campaign/cast.js';
import { type Relation, type Relative, relativesOf } from '../campaign/family.js';
import type { Sheet, TableView } from '../campaign/table-view.js';
import { clipped, formatNumber, someNames } from '../format.js';
import { bold, type Line, notes, type ReplyAbout, replyAbout } from '../reply.js';
import { publicReply } from './frames.js';

const MOST_PEOPLE = 22;
const MOST_GENERATIONS = 5;

/** The nearest relatives that fit a picture. Each is linked to one who comes before them. */
function nearestRelatives<Whose extends Sheet>(family: readonly Relative<Whose>[]): Relative<Whose>[] {
  const kept: Relative<Whose>[] = [];
  const areLinked = (a: Sheet, b: Sheet): boolean =>
    [...a.parents, ...a.spouses].includes(b.id) || b.parents.includes(a.id);
  for (const relative of family) {
    const generations = [...kept, relative].map(({ generation }) => generation);
    const fits = Math.max(...generations) - Math.min(...generations) < MOST_GENERATIONS;
    if (fits && (kept.length === 0 || kept.some(({ person }) => areLinked(person, relative.person))))
      kept.push(relative);
    if (kept.length === MOST_PEOPLE) break;
  }
  return kept;
}

export function yearsOf({ calendar }: World, { birthYear, death }: Sheet): string {
  const born = writtenYear(calendar, birthYear);
  return death ? `${born}–${writtenYear(calendar, calendar.yearOn(death.day).year)}` : `b. ${born}`;
}

/** A family tree. Only those in `family` are named or drawn, whatever links their sheets hold. */
export async function treeReply<Whose extends Sheet>(
  table: TableView,
  family: readonly Relative<Whose>[],
): Promise<ReplyAbout<Whose>> {
  const shown = nearestRelatives(family);
  const sheets = shown.map(({ person }) => person);
  const lines = shown
    .toSorted((a, b) => a.generation - b.generation || a.person.birthYear - b.person.birthYear)
    .map(({ person }): Line => {
      const parents = relativesOf(sheets, person, 'parents');
      const spouses = relativesOf(sheets, person, 'spouses');
      const links =
        (parents.length > 0 ? `, child of ${someNames(parents)}` : '') +
        (spouses.length > 0 ? `; married to ${someNames(spouses)}` : '');
      return [bold(labelOf(person)), ` (${yearsOf(table, person)})${links}`];
    });
  const ids = (sheet: Whose, relation: Relation): string[] => relativesOf(sheets, sheet, relation).map(({ id }) => id);
  const { drawTree } = await import('./tree-png.js');
  const bytes = await drawTree(
    sheets.map((sheet) => ({
      id: sheet.id,
      name: labelOf(sheet),
      years: yearsOf(table, sheet),
      alive: !sheet.death,
      parents: ids(sheet, 'parents'),
      spouses: ids(sheet, 'spouses'),
    })),
  );
  const title = `The family of ${sheets[0]?.name}`;
  const left = family.length - shown.length;
  const remarks = notes(
    left > 0 &&
      `These are the nearest, and there are ${formatNumber(left)} more. For another branch, ask for the tree of someone in it.`,
    family.length === 1 && 'No relative is known. A GM can add some with /family link or /family birth.',
  );
  const chart = {
    name: 'lifethread-family.png',
    bytes,
    alt: clipped(`${title}, as a tree: ${someNames(sheets, MOST_PEOPLE)}.`, 1000),
    text: [],
  };
  const subject = (family.find(({ person }) => person.hidden) ?? family[0])?.person as Whose;
  return replyAbout(subject, { ...publicReply(table, title, [...lines, ...remarks]), chart });
}
