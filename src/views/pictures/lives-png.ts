import * as Plot from '@observablehq/plot';
import { formatNumber, truncate } from '../../common/index.js';
import { plotToPng } from './plot.js';
import { COLOURS } from './png.js';
import { roundAxisTicks } from './survival-curve.js';

/** One section of a life's bar, in years. `shade` is the index of an age category, or marks a childhood or a pause. */
export interface BarSection {
  readonly from: number;
  readonly to: number;
  readonly shade: number | 'child' | 'paused';
  /** The section lies in the future, up to a fated death. */
  readonly fated?: boolean;
}

export interface LifeBar {
  readonly label: string;
  readonly sections: readonly BarSection[];
  readonly deaths: readonly number[];
}

interface LivesChart {
  readonly from: number;
  readonly to: number;
  readonly today: number;
  readonly lives: readonly LifeBar[];
  readonly categories: readonly string[];
  readonly leftOut: number;
}

const WIDTH = 800;
const FONT_SIZE = 24;
const ROW_HEIGHT = 36;
const LABEL_SIZE = 21;
const WIDTH_OF_LETTER = 0.58 * LABEL_SIZE;
/** The pixels between a bar and the name beside it. This leaves room for the ✝ or ▶ that may end the bar. */
const GAP = 26;
const MARGINS = { marginTop: 150, marginRight: 44, marginBottom: 52, marginLeft: 36 };
const CATEGORY_SHADES = ['#8fd694', '#4fb3a9', '#f5c451', '#ee8a4a', '#d9577a'];
const CHILD_AND_PAUSE_SHADES = { child: '#dcefd5', paused: '#8b90a0' };

function legendMarks({ categories, lives }: LivesChart): Plot.Markish[] {
  const hasPause = lives.some(({ sections }) => sections.some(({ shade }) => shade === 'paused'));
  const entries = [
    ['Child', CHILD_AND_PAUSE_SHADES.child],
    ...categories.map((name, index) => [name, CATEGORY_SHADES[index]]),
  ].filter(([name]) => name);
  if (hasPause) entries.push(['Paused', CHILD_AND_PAUSE_SHADES.paused]);
  return entries.map(([name = '', fill], index) => {
    const position = { dx: (index % 3) * 245, dy: Math.floor(index / 3) * 34 - 136 };
    return Plot.text([`■ ${truncate(name, 14)}`], { frameAnchor: 'top-left', ...position, fill });
  });
}

interface PositionedLifeBar extends LifeBar {
  readonly row: number;
  readonly name: { readonly year: number; readonly row: number; readonly anchor: 'start' | 'end' };
}

function placeLives({ from, to, lives }: LivesChart): PositionedLifeBar[] {
  const yearsInPixel = (to - from) / (WIDTH - MARGINS.marginLeft - MARGINS.marginRight);
  const gap = GAP * yearsInPixel;
  let row = -1;
  return lives.map((life) => {
    const start = Math.max(from, life.sections[0]?.from ?? life.deaths[0] ?? to);
    const end = Math.min(to, life.sections.at(-1)?.to ?? start);
    const length = life.label.length * WIDTH_OF_LETTER * yearsInPixel;
    row++;
    if (start - gap / 3 - length >= from) return { ...life, row, name: { year: start - gap / 3, row, anchor: 'end' } };
    if (end + gap + length <= to) return { ...life, row, name: { year: end + gap, row, anchor: 'start' } };
    row += 0.8;
    const year = Math.max(from, Math.min(start, to - length));
    return { ...life, row, name: { year, row: row - 0.68, anchor: 'start' } };
  });
}

export function drawLives(chart: LivesChart): Promise<Uint8Array> {
  const { from, to, today, leftOut } = chart;
  const lives = placeLives(chart);
  const rows = (lives.at(-1)?.row ?? 0) + 1;
  const within = (year: number): number => Math.max(from, Math.min(to, year));
  const bars = lives.flatMap(({ sections, row }) => sections.map((section) => ({ ...section, row })));
  const ends = lives.flatMap(({ deaths, row }) =>
    deaths.filter((year) => year === within(year)).map((year) => ({ year, row })),
  );
  const cutAtStart = bars.filter((bar) => bar.from < from);
  const cutAtEnd = bars.filter((bar) => bar.to > to);
  const todays = today === within(today) ? [today] : [];
  const middle = ({ row }: { row: number }): number => row + 0.5;
  const halo = { stroke: COLOURS.paper, strokeWidth: 5 };
  const labelStyle = { text: 'label', fontSize: LABEL_SIZE, fill: COLOURS.ink, ...halo };
  const labels = (textAnchor: 'start' | 'end'): Plot.Markish => {
    const anchored = lives.filter(({ name }) => name.anchor === textAnchor);
    return Plot.text(anchored, {
      x: ({ name }) => name.year,
      y: ({ name }) => middle(name),
      textAnchor,
      ...labelStyle,
    });
  };
  const marginBottom = MARGINS.marginBottom + (leftOut > 0 ? ROW_HEIGHT : 0);
  return plotToPng(FONT_SIZE, {
    width: WIDTH,
    height: MARGINS.marginTop + marginBottom + Math.ceil(ROW_HEIGHT * rows),
    ...MARGINS,
    marginBottom,
    x: {
      domain: [from, to],
      ticks: roundAxisTicks(from, to, 6),
      tickFormat: String,
      tickSize: 8,
      label: null,
      grid: true,
    },
    y: { domain: [rows, 0], axis: null },
    marks: [
      Plot.rect(bars, {
        x1: (bar) => within(bar.from),
        x2: (bar) => within(bar.to),
        y1: ({ row }) => row + 0.2,
        y2: ({ row }) => row + 0.8,
        fill: ({ shade }: BarSection) =>
          typeof shade === 'number' ? CATEGORY_SHADES[shade] : CHILD_AND_PAUSE_SHADES[shade],
        fillOpacity: { value: ({ fated }) => (fated ? 0.4 : 1), scale: null },
      }),
      Plot.ruleX(todays, { stroke: COLOURS.now, strokeWidth: 3, strokeDasharray: '10 6' }),
      Plot.text(todays, { x: (year) => year, frameAnchor: 'top', dy: -28, text: () => 'today', fill: COLOURS.now }),
      Plot.text(ends, { x: 'year', y: middle, text: () => '✝', fill: COLOURS.ink, dx: 10, ...halo }),
      Plot.text(cutAtStart, { x: () => from, y: middle, text: () => '◀', dx: -14 }),
      Plot.text(cutAtEnd, { x: () => to, y: middle, text: () => '▶', dx: 14 }),
      labels('start'),
      labels('end'),
      Plot.text(leftOut > 0 ? [`${formatNumber(leftOut)} more left out`] : [], {
        frameAnchor: 'bottom',
        dy: marginBottom - 12,
        fill: COLOURS.faint,
      }),
      legendMarks(chart),
    ],
  });
}
