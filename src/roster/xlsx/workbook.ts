import { strFromU8, unzipSync } from 'fflate';
import { LIMITS, Refusal, refuse } from '../../common/index.js';
import type { Grid } from '../grid.js';
import { createCellReader, createDateReader, readFormats, readSharedStrings } from './values.js';
import { readWorksheet } from './worksheet.js';
import { findTags, isTrue, walkXml } from './xml.js';

/** Visible worksheets beyond this number are listed by name but not read. */
const MAX_SHEETS = 100;

/** Unzips the XML files and returns a lookup by path. To limit the work, each path can be looked up only once. */
function unpack(bytes: Uint8Array): (path: string) => string | undefined {
  let size = 0;
  const files = unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      if (!/\.(xml|rels)$/.test(name)) return false;
      size += originalSize;
      return size <= LIMITS.unzippedBytes || refuse('That workbook is too large. Copy the cast alone into a new one.');
    },
  });
  const unread = new Map(Object.entries(files));
  return (path) => {
    const file = unread.get(path);
    unread.delete(path);
    return file && strFromU8(file);
  };
}

function readWorkbook(bytes: Uint8Array): Grid[] {
  const takeFile = unpack(bytes);
  const book = takeFile('xl/workbook.xml');
  if (book === undefined) throw new RangeError('The zip has no workbook');
  const links = findTags(takeFile('xl/_rels/workbook.xml.rels'), 'Relationship');
  const targets = new Map(links.map(({ Id, Target }) => [Id, Target]));
  const takeTarget = (target: string = ''): string | undefined =>
    takeFile(target.startsWith('/') ? target.slice(1) : `xl/${target}`);
  const takePart = (part: string): string | undefined =>
    takeTarget(links.find(({ Type }) => Type?.endsWith(`/${part}`))?.Target ?? `${part}.xml`);

  let program = `${findTags(book, 'fileVersion')[0]?.appName} `;
  walkXml(takeFile('docProps/app.xml'), {
    close: (name, text) => {
      if (name === 'Application') program += text;
    },
  });
  const readCell = createCellReader({
    strings: readSharedStrings(takePart('sharedStrings')),
    formats: readFormats(takePart('styles')),
    dateOf: createDateReader(program, isTrue(findTags(book, 'workbookPr')[0]?.date1904)),
    isUncalculated: isTrue(findTags(book, 'calcPr')[0]?.fullCalcOnLoad),
  });
  let sheetsLeft = MAX_SHEETS;
  return findTags(book, 'sheet').map(({ name: worksheet, id, state = 'visible' }) => {
    const isRead = state === 'visible' && sheetsLeft-- > 0;
    return { ...(isRead ? readWorksheet(takeTarget(targets.get(id)), readCell) : { rows: [] }), worksheet };
  });
}

/** Reads each worksheet of an xlsx file, with cells as the spreadsheet shows them. Hidden worksheets are empty. */
export function workbookGrids(bytes: Uint8Array): Grid[] {
  try {
    return readWorkbook(bytes);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    return refuse('That file cannot be read as a workbook. Save it as .xlsx, or as "CSV UTF-8".');
  }
}
