import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { clipped } from '../format.js';
import { compact } from '../records.js';
import { COLOURS, plotToPng } from './picture.js';
import { roundAges } from './survival-curve.js';

/** Part of a life's bar, in years as they are written. `shade` is a category's place, or a pause. */
export interface Stretch {
  readonly from: number;
  readonly to: number;
  readonly shade: number | 'paused';
  /** The stretch lies in the future, up to a fated death. */
  readonly fated?: boolean;
}

export interface LifeBar {
  readonly label: string;
  readonly stretches: readonly Stretch[];
  readonly deaths: readonly number[];
}

export interface LivesChart {
  readonly from: number;
  readonly to: number;
  readonly today: number;
  readonly lives: readonly LifeBar[];
  /** The names of the shades, in order. */
  readonly categories: readonly string[];
}

const WIDTH = 800;
const FONT_SIZE = 24;
const ROW = 62;
const MARGINS = { marginTop: 124, marginRight: 44, marginBottom: 52, marginLeft: 36 };
const SHADES = ['#8fd694', '#4fb3a9', '#f5c451', '#ee8a4a', '#d9577a'];
const PAUSED = '#8b90a0';

function legendMarks({ categories, lives }: LivesChart): Plot.Markish[] {
  const hasPause = lives.some(({ stretches }) => stretches.some(({ shade }) => shade === 'paused'));
  const entries = categories.map((name, index) => [name, SHADES[index]]).filter(([name]) => name);
  if (hasPause) entries.push(['Paused', PAUSED]);
  return entries.map(([name, fill], index) =>
    Plot.text([`■ ${clipped(name ?? '', 14)}`], {
      frameAnchor: 'top-left',
      dx: (index % 3) * 245,
      dy: Math.floor(index / 3) * 34 - 108,
      fill,
    }),
  );
}

export function drawLives(chart: LivesChart): Promise<Uint8Array> {
  const { from, to, today, lives } = chart;
  const within = (year: number): number => Math.max(from, Math.min(to, year));
  const bars = lives.flatMap(({ stretches }, row) => stretches.map((stretch) => ({ ...stretch, row })));
  const ends = lives.flatMap(({ deaths }, row) =>
    deaths.filter((year) => year === within(year)).map((year) => ({ year, row })),
  );
  const cut = bars.flatMap(({ row, ...bar }) =>
    compact([bar.from < from && { year: from, row, mark: '◀' }, bar.to > to && { year: to, row, mark: '▶' }]),
  );
  const middle = ({ row }: { row: number }): number => row + 0.72;
  const halo = { stroke: COLOURS.paper, strokeWidth: 5 };
  const svg = Plot.plot({
    document: parseHTML('<html></html>').document,
    width: WIDTH,
    height: MARGINS.marginTop + MARGINS.marginBottom + ROW * lives.length,
    ...MARGINS,
    x: { domain: [from, to], ticks: roundAges(from, to, 6), tickFormat: String, tickSize: 8, label: null, grid: true },
    y: { domain: [lives.length, 0], axis: null },
    marks: [
      Plot.rect(bars, {
        x1: (bar) => within(bar.from),
        x2: (bar) => within(bar.to),
        y1: ({ row }) => row + 0.55,
        y2: ({ row }) => row + 0.9,
        fill: ({ shade }) => (shade === 'paused' ? PAUSED : SHADES[shade]),
        fillOpacity: { value: ({ fated }) => (fated ? 0.4 : 1), scale: null },
      }),
      Plot.ruleX([within(today)], { stroke: COLOURS.now, strokeWidth: 3, strokeDasharray: '10 6' }),
      Plot.text([within(today)], {
        x: (year) => year,
        frameAnchor: 'top',
        dy: -28,
        text: () => 'today',
        fill: COLOURS.now,
      }),
      Plot.text(ends, { x: 'year', y: middle, text: () => '✝', fill: COLOURS.ink, dx: 10, ...halo }),
      ['◀', '▶'].map((mark, side) =>
        Plot.text(
          cut.filter((each) => each.mark === mark),
          { x: 'year', y: middle, text: 'mark', dx: side ? 14 : -14 },
        ),
      ),
      Plot.text(lives, {
        y: (_life, row) => row + 0.28,
        text: 'label',
        frameAnchor: 'left',
        fill: COLOURS.ink,
        ...halo,
      }),
      legendMarks(chart),
    ],
  });
  return plotToPng(svg, FONT_SIZE);
}
