import { instance } from '@viz-js/viz';
import type { Day } from '../../calendar/calendar.js';
import { groupBy } from '../../common/index.js';
import { COLOURS, FONT, toPng } from './png.js';

interface TreePerson {
  readonly id: string;
  readonly name: string;
  readonly years: string;
  readonly born: Day;
  readonly generation: number;
  readonly alive: boolean;
  readonly parents: readonly string[];
  readonly spouses: readonly string[];
  /** Labels such as "+2 children", for the relatives who are left out of the tree here. */
  readonly marks: readonly string[];
}

const LETTERS_IN_LINE = 10;

/** Wraps a name onto short lines. It breaks only between words, and never before a numeral. */
export function wrapName(name: string): string[] {
  const words = name.split(/ (?!(?:[IVX]|[IVXLC]{2,})(?: |$))/);
  const lines: string[] = [];
  for (const word of words) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && joined.length <= LETTERS_IN_LINE) lines[lines.length - 1] = joined;
    else lines.push(word);
  }
  return lines;
}

/** Groups spouses into rows. Someone who married twice stands between their two spouses. */
export function spouseRowsOf(people: readonly TreePerson[]): TreePerson[][] {
  const placed = new Set<TreePerson>();
  const householdOf = (person: TreePerson): TreePerson[] => {
    placed.add(person);
    const spouses = people.filter(({ id }) => person.spouses.includes(id));
    const sides = spouses
      .map((spouse) => (placed.has(spouse) ? [] : householdOf(spouse)))
      .filter(({ length }) => length > 0);
    const [first = [], ...others] = sides;
    return others.length > 0 ? [...first.toReversed(), person, ...others.flat()] : [person, ...first];
  };
  return people.flatMap((person) => (placed.has(person) ? [] : [householdOf(person)]));
}

/** Whether the generations run from top to bottom. In a wide family they run from left to right, to fit a phone. */
function isVertical(people: readonly TreePerson[]): boolean {
  const generations = [...groupBy(people, ({ generation }) => generation).values()];
  return Math.max(...generations.map(({ length }) => length)) <= Math.max(4, generations.length + 1);
}

const FONT_SIZE = 20;
const SMALL_SIZE = 17;
/** A letter's width as a fraction of the font size. Graphviz cannot measure our font, so we size each box ourselves. */
const WIDTH_OF_LETTER = 0.62;
const FILLS = { alive: '#2f6b47', dead: '#3a3d49' };
const LEGEND = '\\nGreen: alive. Grey: dead.\\nSpouses are joined by =';

/** Text for one of Graphviz's HTML labels, where a backslash is an escape too. */
function asMarkup(text: string): string {
  return text.replaceAll('\\', '\\\\').replace(/[&<>"[\]]/g, (letter) => `&#${letter.charCodeAt(0)};`);
}

function font(text: string, size: number, colour: string): string {
  return `<font point-size="${size}" color="${colour}">${asMarkup(text)}</font>`;
}

function boxOf({ id, name, years, alive, marks }: TreePerson, isSubject: boolean): string {
  const lines = [
    ...wrapName(name).map((text) => ({ text, size: FONT_SIZE, colour: COLOURS.ink })),
    { text: years, size: SMALL_SIZE, colour: COLOURS.faint },
    ...marks.map((text) => ({ text, size: SMALL_SIZE, colour: COLOURS.now })),
  ];
  const width = Math.ceil(Math.max(...lines.map(({ text, size }) => text.length * size * WIDTH_OF_LETTER))) + 10;
  const paint = `bgcolor="${alive ? FILLS.alive : FILLS.dead}" color="${COLOURS.curve}" border="${isSubject ? 3 : 0}"`;
  const words = lines.map(({ text, size, colour }) => font(text, size, colour)).join('<br/>');
  return `<td port="p${id}" width="${width}" cellpadding="5" ${paint}>${words}</td>`;
}

/** Names the Graphviz port between two spouses, where the lines to their children start. */
function portOfCouple(couple: readonly string[]): string {
  return `c${couple.toSorted().join('')}`;
}

function spouseRowHtml(household: readonly TreePerson[], subject: TreePerson | undefined, vertical: boolean): string {
  const cells = household.flatMap((person, index) => {
    const next = household[index + 1];
    const box = boxOf(person, person === subject);
    if (!next) return box;
    const sign = font(person.spouses.includes(next.id) ? '=' : '+', FONT_SIZE, COLOURS.curve);
    return [box, `<td port="${portOfCouple([person.id, next.id])}" width="20">${sign}</td>`];
  });
  const rows = vertical ? [cells.join('')] : cells;
  return `<table border="0" cellspacing="0" cellpadding="0">${rows.map((row) => `<tr>${row}</tr>`).join('')}</table>`;
}

/** Draws the family tree of `people[0]`. Spouses stand side by side, with lines to their children, eldest first. */
export async function treeSvg(people: readonly TreePerson[]): Promise<string> {
  const households = spouseRowsOf(people);
  const vertical = isVertical(people);
  const [tailSide, headSide] = vertical ? ['s', 'n'] : ['e', 'w'];
  const placeOf = (id: string): { node: number; place: number } => {
    const node = households.findIndex((household) => household.some((each) => each.id === id));
    return { node, place: households[node]?.findIndex((each) => each.id === id) ?? 0 };
  };
  const descents = people.flatMap((child) => {
    const [one, other] = child.parents.map(placeOf);
    const isOfCouple = one && other && one.node === other.node && Math.abs(one.place - other.place) === 1;
    const port = portOfCouple(child.parents);
    if (isOfCouple) return { child, node: one.node, place: (one.place + other.place) / 2, port, style: 'solid' };
    return child.parents.map((id) => ({ child, ...placeOf(id), port: `p${id}`, style: other ? 'dashed' : 'solid' }));
  });
  // Graphviz lays out a node's edges in the order given, so this puts each couple's children in order of birth.
  descents.sort((a, b) => a.place - b.place || a.child.born - b.child.born);

  return (await instance()).renderString(
    {
      graphAttributes: {
        rankdir: vertical ? 'TB' : 'LR',
        ordering: 'out',
        bgcolor: COLOURS.paper,
        splines: 'line',
        ranksep: vertical ? 0.8 : 1.3,
        nodesep: 0.25,
        pad: 0.25,
        fontname: FONT,
        fontsize: SMALL_SIZE,
        fontcolor: COLOURS.faint,
        label: LEGEND,
      },
      nodeAttributes: { shape: 'plain', fontname: FONT, fontsize: FONT_SIZE },
      edgeAttributes: { dir: 'none', color: COLOURS.curve, penwidth: 2 },
      nodes: households.map((household, node) => ({
        name: `n${node}`,
        attributes: { label: { html: spouseRowHtml(household, people[0], vertical) } },
      })),
      edges: descents.map(({ child, node, port, style }) => ({
        tail: `n${node}`,
        head: `n${placeOf(child.id).node}`,
        attributes: { tailport: `${port}:${tailSide}`, headport: `p${child.id}:${headSide}`, style },
      })),
    },
    { format: 'svg' },
  );
}

export async function drawTree(people: readonly TreePerson[]): Promise<Uint8Array> {
  return toPng(await treeSvg(people));
}
