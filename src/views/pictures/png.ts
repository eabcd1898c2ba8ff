import { createRequire } from 'node:module';
import { renderAsync } from '@resvg/resvg-js';

/** Without a font file, resvg silently drops all text. */
const FONT_FILE = createRequire(import.meta.url).resolve('dejavu-fonts-ttf/ttf/DejaVuSans.ttf');
export const FONT = 'DejaVu Sans';

/** A picture has its own background, so it reads the same in Discord's dark and light themes. */
export const COLOURS = { paper: '#1e2029', ink: '#f2f3f5', faint: '#c0c4d0', curve: '#f5c451', now: '#7fd4ff' };

/** Draws an SVG as a PNG. This module and its callers use heavy libraries, so load those modules with `import()`. */
export async function toPng(svg: string): Promise<Uint8Array> {
  const font = { loadSystemFonts: false, fontFiles: [FONT_FILE], defaultFontFamily: FONT };
  return (await renderAsync(svg, { background: COLOURS.paper, font })).asPng();
}
