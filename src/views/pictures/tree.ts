import { displayYear, displayYearOn } from '../../calendar/format.js';
import type { World } from '../../campaign/campaign.js';
import { labelOf } from '../../campaign/cast.js';
import type { Relation } from '../../campaign/character.js';
import type { Sheet } from '../../campaign/character-fields.js';
import { childrenOf, relativesOf } from '../../campaign/family/links.js';
import type { Relative, TreeView } from '../../campaign/family/relatives.js';
import { birthDayOf, byBirth } from '../../campaign/lifetime.js';
import type { TableView } from '../../campaign/table-view.js';
import { compact, formatNumber, pluralise, shortNameList } from '../../common/index.js';
import { bold, type Line, notes } from '../../reply.js';
import { chartFile, publicReply, type ReplyAbout, replyAbout } from '../replies.js';

const MAX_PEOPLE = { nearest: 24, descendants: 48, ancestors: 32 } as const;
const MAX_GENERATIONS = 10;
/** A tree with more people than this in one generation could not be read on a phone. */
const MAX_IN_GENERATION = 20;

export function relativesThatFit<AnySheet extends Sheet>(
  family: readonly Relative<AnySheet>[],
  view?: TreeView,
): Relative<AnySheet>[] {
  const kept: Relative<AnySheet>[] = [];
  const areLinked = (a: Sheet, b: Sheet): boolean =>
    [...a.parents, ...a.spouses].includes(b.id) || b.parents.includes(a.id);
  for (const relative of family) {
    const generations = [...kept, relative].map(({ generation }) => generation);
    const fits =
      Math.max(...generations) - Math.min(...generations) < MAX_GENERATIONS &&
      generations.filter((each) => each === relative.generation).length <= MAX_IN_GENERATION;
    if (fits && (kept.length === 0 || kept.some(({ person }) => areLinked(person, relative.person))))
      kept.push(relative);
    if (kept.length === MAX_PEOPLE[view ?? 'nearest']) break;
  }
  return kept;
}

export function formatLifeYears({ calendar }: World, { birthYear, death }: Sheet): string {
  const born = displayYear(calendar, birthYear);
  return death ? `${born}–${displayYearOn(calendar, death.day)}` : `b. ${born}`;
}

/** Says how many of a person's parents, spouses and children are left out of the tree, such as "+2 children". */
function leftOutLabels(leftOut: readonly Sheet[], person: Sheet): string[] {
  const counts = [
    [relativesOf(leftOut, person, 'parents'), 'parent', 'parents'],
    [relativesOf(leftOut, person, 'spouses'), 'spouse', 'spouses'],
    [childrenOf(leftOut, person), 'child', 'children'],
  ] as const;
  return counts.flatMap(([{ length }, one, many]) => (length > 0 ? `+${pluralise(length, one, many)}` : []));
}

function personLine(world: World, shown: readonly Sheet[], person: Sheet, marks: readonly string[]): Line {
  const parents = relativesOf(shown, person, 'parents');
  const spouses = relativesOf(shown, person, 'spouses');
  const links = compact([
    parents.length > 0 && `, child of ${shortNameList(parents)}`,
    spouses.length > 0 && `; married to ${shortNameList(spouses)}`,
    marks.length > 0 && ` (${marks.join(', ')})`,
  ]);
  return [bold(labelOf(person)), ` (${formatLifeYears(world, person)})${links.join('')}`];
}

/** A family tree. Only those in `family` are named or drawn, whatever links their sheets hold. */
export async function treeReply<AnySheet extends Sheet>(
  table: TableView,
  family: readonly Relative<AnySheet>[],
  view?: TreeView,
): Promise<ReplyAbout<AnySheet>> {
  const fitting = relativesThatFit(family, view);
  const sheets = fitting.map(({ person }) => person);
  const leftOut = family.map(({ person }) => person).filter((person) => !sheets.includes(person));
  const inOrder = fitting.toSorted(
    (a, b) => a.generation - b.generation || byBirth(table.calendar)(a.person, b.person),
  );
  const ids = (sheet: AnySheet, relation: Relation): string[] =>
    relativesOf(sheets, sheet, relation).map(({ id }) => id);
  const { drawTree } = await import('./tree-png.js');
  const bytes = await drawTree(
    fitting.map(({ person, generation }) => ({
      id: person.id,
      name: labelOf(person),
      years: formatLifeYears(table, person),
      born: birthDayOf(table.calendar, person),
      generation,
      alive: !person.death,
      parents: ids(person, 'parents'),
      spouses: ids(person, 'spouses'),
      marks: leftOutLabels(leftOut, person),
    })),
  );
  const title = `The ${view ?? 'family'} of ${sheets[0]?.name}`;
  const lines = inOrder.map(({ person }) => personLine(table, sheets, person, leftOutLabels(leftOut, person)));
  const remarks = notes(
    leftOut.length > 0 &&
      `These are the nearest, and there are ${formatNumber(leftOut.length)} more. A + marks where a branch goes on. Ask for the tree of someone there${view ? '' : ', or add view:'}.`,
    family.length === 1 &&
      `No ${view ? view.slice(0, -1) : 'relative'} is known. A GM can add some with /family link or /family birth.`,
  );
  const chart = chartFile('family', bytes, `${title}, as a tree: ${shortNameList(sheets, sheets.length)}.`);
  const subject = (family.find(({ person }) => person.hidden) ?? family[0])?.person as AnySheet;
  return replyAbout(subject, { ...publicReply(table, title, [...lines, ...remarks]), chart });
}
