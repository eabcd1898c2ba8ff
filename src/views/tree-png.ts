import { instance } from '@viz-js/viz';
import { COLOURS, FONT, toPng } from './picture.js';

/** One box of a family tree. */
export interface TreePerson {
  readonly id: string;
  readonly name: string;
  readonly years: string;
  readonly alive: boolean;
  readonly parents: readonly string[];
  readonly spouses: readonly string[];
}

const FONT_SIZE = 20;
const LETTERS_IN_LINE = 11;
const INCHES_PER_LETTER = (FONT_SIZE * 0.62) / 72;
const FILLS = { alive: '#2f6b47', dead: '#3a3d49' };

/** A name on at most three short lines, so that five generations fit across a phone. */
function wrapName(name: string): string[] {
  const lines = name.match(new RegExp(`\\S.{0,${LETTERS_IN_LINE - 1}}(?= |$)|\\S{1,${LETTERS_IN_LINE}}`, 'gu')) ?? [];
  return lines.length > 3 ? [...lines.slice(0, 2), `${lines[2]}…`] : lines;
}

/** Graphviz reads a backslash as an escape, and an ampersand as an entity. */
function asLabel(lines: readonly string[]): string {
  return lines.map((line) => line.replaceAll('\\', '\\\\').replaceAll('&', '&amp;')).join('\\n');
}

/**
 * Generations run from left to right, so that a large one grows down a phone's screen. Each couple meets at a dot, and
 * their children come from it. The first person is the one that the tree is of.
 */
export async function drawTree(people: readonly TreePerson[]): Promise<Uint8Array> {
  const node = (id: string): string => `p${people.findIndex((person) => person.id === id)}`;
  const couples = [
    ...people.flatMap(({ id, spouses }) => spouses.map((spouse) => [id, spouse])),
    ...people.map(({ parents }) => parents),
  ];
  const dotOf = (couple: readonly string[]): string => `dot ${couple.map(node).sort()}`;
  const dots = new Map(couples.filter(({ length }) => length > 0).map((couple) => [dotOf(couple), couple]));
  const isWed = ([one, other]: readonly string[]): boolean =>
    !other || people.some(({ id, spouses }) => id === one && spouses.includes(other));

  const boxes = people.map(({ id, name, years, alive }, index) => {
    const lines = [...wrapName(name), years];
    const width = Math.max(...lines.map(({ length }) => length)) * INCHES_PER_LETTER + 0.15;
    const outline = { color: COLOURS.curve, penwidth: index === 0 ? 4 : 0 };
    const paint = { fillcolor: alive ? FILLS.alive : FILLS.dead, fontcolor: alive ? COLOURS.ink : COLOURS.faint };
    return { name: node(id), attributes: { label: asLabel(lines), width, ...outline, ...paint } };
  });
  const svg = (await instance()).renderString(
    {
      graphAttributes: {
        rankdir: 'LR',
        bgcolor: COLOURS.paper,
        ranksep: 0.16,
        nodesep: 0.14,
        pad: 0.25,
        fontname: FONT,
        fontsize: FONT_SIZE * 0.8,
        fontcolor: COLOURS.faint,
        label: '\\nGreen: alive. Grey: dead.',
      },
      nodeAttributes: { shape: 'box', style: 'filled,rounded', fontname: FONT, fontsize: FONT_SIZE, margin: 0.06 },
      edgeAttributes: { dir: 'none', color: COLOURS.faint, penwidth: 2 },
      nodes: [
        ...boxes,
        ...[...dots.keys()].map((name) => ({
          name,
          attributes: { shape: 'point', width: 0.13, color: COLOURS.curve },
        })),
      ],
      edges: [
        ...[...dots].flatMap(([head, couple]) =>
          couple.map((id) => ({
            tail: node(id),
            head,
            attributes: { color: COLOURS.curve, weight: 3, style: isWed(couple) ? 'solid' : 'dashed' },
          })),
        ),
        ...people
          .filter(({ parents }) => parents.length > 0)
          .map(({ id, parents }) => ({ tail: dotOf(parents), head: node(id) })),
      ],
    },
    { format: 'svg' },
  );
  return toPng(svg);
}
