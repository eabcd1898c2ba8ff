import * as Plot from '@observablehq/plot';
import { formatNumber, truncate } from '../../common/index.js';
import { plotToPng } from './plot.js';
import { COLOURS } from './png.js';
import { roundAxisTicks, type SurvivalCurve } from './survival-curve.js';

/** A phone shows the chart at under half this width, hence the large type. */
const WIDTH = 800;
const HEIGHT = 520;
const FONT_SIZE = 26;
const MARGINS = { marginTop: 104, marginRight: 36, marginBottom: 84, marginLeft: 92 };
const LETTER_WIDTH = FONT_SIZE * 0.56;

function bandMarks({ from, to, now, bands }: SurvivalCurve): Plot.Markish[] {
  const pixelsPerYear = (WIDTH - MARGINS.marginLeft - MARGINS.marginRight) / (to - from);
  const labelled = bands.map((band) => ({
    ...band,
    name: truncate(band.name, 18),
    middle: (band.from + band.to) / 2,
    pixels: (band.to - band.from) * pixelsPerYear,
  }));
  const wide = labelled.filter(({ name, pixels }) => pixels > name.length * LETTER_WIDTH);
  // A band is one age category. A narrow one is labelled sideways, on the roomier side of the present age's line.
  const narrow = labelled
    .filter((band) => !wide.includes(band))
    .flatMap((band) => {
      const cut = now !== undefined && now > band.from && now < band.to ? now : band.from;
      const [left, right] = cut - band.from > band.to - cut ? [band.from, cut] : [cut, band.to];
      return (right - left) * pixelsPerYear > FONT_SIZE ? [{ ...band, middle: (left + right) / 2 }] : [];
    });
  const text = { x: 'middle', text: 'name', fill: COLOURS.faint } as const;
  const sideways = { rotate: -90, textAnchor: 'start', lineAnchor: 'middle' } as const;
  const fillOpacity = (_band: unknown, index: number): number => (index % 2 ? 0.12 : 0.04);
  return [
    Plot.rect(labelled, { x1: 'from', x2: 'to', y1: 0, y2: 1, fill: '#ffffff', fillOpacity }),
    Plot.text(wide, { ...text, frameAnchor: 'top', dy: -36 }),
    Plot.text(narrow, { ...text, ...sideways, frameAnchor: 'bottom', dy: -22 }),
  ];
}

function currentAgeMarks({ now }: SurvivalCurve): Plot.Markish[] {
  if (now === undefined) return [];
  const label = { x: (age: number) => age, y: 0.64, dx: 10, text: () => `now ${formatNumber(now)}` };
  return [
    Plot.ruleX([now], { stroke: COLOURS.now, strokeWidth: 4, strokeDasharray: '10 6' }),
    Plot.text([now], { ...label, textAnchor: 'start', fill: COLOURS.now, stroke: COLOURS.paper, strokeWidth: 6 }),
  ];
}

export function drawOdds(curve: SurvivalCurve): Promise<Uint8Array> {
  const { from, to, points } = curve;
  const ticks = roundAxisTicks(from, to, 7);
  return plotToPng(FONT_SIZE, {
    width: WIDTH,
    height: HEIGHT,
    ...MARGINS,
    x: { domain: [from, to], ticks, tickFormat: formatNumber, tickSize: 8, tickPadding: 10, label: null },
    y: { domain: [0, 1], ticks: [0, 0.25, 0.5, 0.75, 1], tickFormat: (share) => `${share * 100}%`, label: null },
    marks: [
      Plot.gridY([0.25, 0.5, 0.75], { stroke: COLOURS.ink, strokeOpacity: 0.25 }),
      Plot.areaY(points, { x: 'age', y: 'alive', fill: COLOURS.curve, fillOpacity: 0.16 }),
      bandMarks(curve),
      Plot.line(points, { x: 'age', y: 'alive', stroke: COLOURS.curve, strokeWidth: 5 }),
      currentAgeMarks(curve),
      Plot.text(['Chance of being alive at each age'], { frameAnchor: 'top', dy: -86, fontSize: 30 }),
      Plot.text(['Age'], { frameAnchor: 'bottom', dy: 68, fill: COLOURS.faint }),
    ],
  });
}
