import type { ImportedCalendar } from '../../src/calendar/import/index.js';
import { readUpload, type Upload } from '../../src/toolkit/upload.js';

/** Reads an uploaded calendar. The readers of the formats are large, so they are loaded on first use. */
export async function readCalendarFile(upload: Upload, wanted: string): Promise<ImportedCalendar> {
  const bytes = await readUpload(upload);
  const { importCalendar } = await import('../../src/calendar/import/index.js');
  return importCalendar(bytes, wanted);
}
