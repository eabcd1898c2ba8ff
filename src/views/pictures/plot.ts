import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { COLOURS, FONT, toPng } from './png.js';

/** Draws a chart with Observable Plot, in the colours and the font that all our pictures use. */
export function plotToPng(fontSize: number, options: Plot.PlotOptions): Promise<Uint8Array> {
  const svg = Plot.plot({ document: parseHTML('<html></html>').document, ...options });
  const style = { color: COLOURS.ink, 'font-size': String(fontSize), 'font-family': FONT };
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  for (const [name, value] of Object.entries(style)) svg.setAttribute(name, value);
  return toPng(svg.outerHTML);
}
