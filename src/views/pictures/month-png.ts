import { escapeUTF8 } from 'entities';
import { compact, truncate } from '../../common/index.js';
import type { MonthCell, MonthRow } from './month-days.js';
import { COLOURS, FONT, toPng } from './png.js';

interface MonthGrid {
  readonly title: string;
  readonly columns: number;
  /** The headings of the columns. The list is empty if the calendar's weekdays are not known. */
  readonly weekdays: readonly string[];
  readonly moons: readonly string[];
  readonly rows: readonly MonthRow[];
}

const WIDTH = 800;
const MARGIN = 16;
const GAP = 4;
const HEIGHTS = { title: 72, weekdays: 36, heading: 42, number: 48, moon: 25, marks: 28, legend: 38 };
const FILLS = { day: '#2d303d', festival: '#57452a', today: '#1f5673' };
const MOON = { radius: 11, light: '#f6f1d5', dark: '#11121a' };

/** The kinds of event that a day can show, each with its symbol. */
const DAY_MARKERS = [
  { of: 'holidays', sign: '★', colour: COLOURS.curve, meaning: 'holiday' },
  { of: 'birthdays', sign: '♥', colour: '#f08fb0', meaning: 'birthday' },
  { of: 'checks', sign: '▲', colour: '#ff8a65', meaning: 'fate check' },
  { of: 'reminders', sign: '■', colour: '#8fd694', meaning: 'reminder' },
] as const;

function svgText(
  words: string,
  x: number,
  y: number,
  size: number,
  colour: string = COLOURS.ink,
  anchor: string = 'start',
): string {
  return `<text x="${x}" y="${y}" font-size="${size}" fill="${colour}" text-anchor="${anchor}">${escapeUTF8(words)}</text>`;
}

function moonDisc(phase: 'full' | 'new', x: number, y: number): string {
  const fill = phase === 'full' ? MOON.light : MOON.dark;
  return `<circle cx="${x}" cy="${y}" r="${MOON.radius}" fill="${fill}" stroke="${MOON.light}" stroke-width="2"/>`;
}

/** The first letters of a name, as many as fit a width. */
function shortened(name: string, width: number, size: number): string {
  return [...name].slice(0, Math.max(1, Math.floor(width / (size * 0.62)))).join('');
}

/** Draws each full or new moon under the day's number. With `isNamed`, it adds the start of the moon's name. */
function moonsIn({ moons }: MonthCell, isNamed: boolean, x: number, y: number, width: number): string[] {
  return moons.flatMap(({ name, phase }, index) => {
    const middle = y + 50 + index * HEIGHTS.moon;
    const label = isNamed ? shortened(name, width - 32, 19) : '';
    return [moonDisc(phase, x + 16, middle), svgText(label, x + 31, middle + 7, 19, COLOURS.faint)];
  });
}

function heightOf({ cells }: MonthRow, { columns }: MonthGrid): number {
  const moons = Math.max(...cells.map((cell) => cell.moons.length));
  if (cells[0]?.width === columns) return HEIGHTS.number + moons * HEIGHTS.moon;
  return HEIGHTS.number + Math.max(1, moons) * HEIGHTS.moon + HEIGHTS.marks;
}

function drawCell(cell: MonthCell, grid: MonthGrid, y: number, height: number): string[] {
  const step = (WIDTH - 2 * MARGIN) / grid.columns;
  const [x, width] = [MARGIN + cell.column * step, cell.width * step - GAP];
  const fill = cell.isFestival ? FILLS.festival : FILLS.day;
  const outline = cell.isToday ? `stroke="${COLOURS.now}" stroke-width="4"` : '';
  const marks = DAY_MARKERS.filter(({ of }) => cell[of].length > 0);
  const markWidth = Math.min(26, (width - 8) / marks.length);
  const [markX, markY] = cell.width > 1 ? [x + width - 150, y + 30] : [x + 5, y + height - GAP - 8];
  return [
    `<rect x="${x}" y="${y}" width="${width}" height="${height - GAP}" rx="8" fill="${cell.isToday ? FILLS.today : fill}" ${outline}/>`,
    svgText(truncate(cell.label, 34), x + 7, y + 30, cell.label.length > 2 && cell.width === 1 ? 23 : 28),
    ...moonsIn(cell, grid.moons.length > 1, x, y, width),
    ...marks.map(({ sign, colour }, index) => svgText(sign, markX + index * markWidth, markY, markWidth, colour)),
  ];
}

function legendOf({ rows }: MonthGrid): ((x: number, y: number) => string)[] {
  const cells = rows.flatMap((row) => row.cells);
  const entry =
    (meaning: string, sign: (x: number, y: number) => string) =>
    (x: number, y: number): string =>
      sign(x, y) + svgText(meaning, x + 34, y, 24, COLOURS.faint);
  const phases = (['full', 'new'] as const).filter((phase) =>
    cells.some(({ moons }) => moons.some((moon) => moon.phase === phase)),
  );
  return compact([
    cells.some(({ isToday }) => isToday) && entry('today', (x, y) => svgText('▣', x, y, 26, COLOURS.now)),
    ...phases.map((phase) => entry(`${phase} moon`, (x, y) => moonDisc(phase, x + 12, y - 8))),
    ...DAY_MARKERS.filter(({ of }) => cells.some((cell) => cell[of].length > 0)).map(({ sign, colour, meaning }) =>
      entry(meaning, (x, y) => svgText(sign, x, y, 26, colour)),
    ),
  ]);
}

export function monthSvg(grid: MonthGrid): string {
  const { title, columns, weekdays, rows } = grid;
  const step = (WIDTH - 2 * MARGIN) / columns;
  const parts = [svgText(truncate(title, 38), WIDTH / 2, 50, 34, COLOURS.ink, 'middle')];
  let y = HEIGHTS.title;
  const areWhole = weekdays.every((name) => shortened(name, step - GAP, 22) === name);
  const headings = weekdays.map((name) => (areWhole ? name : [...name].slice(0, 3).join('')));
  parts.push(...headings.map((name, column) => svgText(name, MARGIN + column * step + 7, y + 24, 22, COLOURS.faint)));
  if (weekdays.length > 0) y += HEIGHTS.weekdays;
  for (const row of rows) {
    if (row.heading) {
      parts.push(svgText(truncate(row.heading, 48), MARGIN + 4, y + 30, 26, COLOURS.curve));
      y += HEIGHTS.heading;
    }
    const height = heightOf(row, grid);
    parts.push(...row.cells.flatMap((cell) => drawCell(cell, grid, y, height)));
    y += height;
  }
  const legend = legendOf(grid);
  parts.push(
    ...legend.map((draw, index) =>
      draw(MARGIN + 6 + (index % 3) * 250, y + 36 + Math.floor(index / 3) * HEIGHTS.legend),
    ),
  );
  y += Math.ceil(legend.length / 3) * HEIGHTS.legend + MARGIN;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${y}" font-family="${FONT}">${parts.join('')}</svg>`;
}

export function drawMonth(grid: MonthGrid): Promise<Uint8Array> {
  return toPng(monthSvg(grid));
}
