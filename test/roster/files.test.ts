import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { LIMITS } from '../../src/common/limits.js';
import { Refusal } from '../../src/common/refusal.js';
import { workbookGrids } from '../../src/roster/xlsx/workbook.js';
import { campaignForRosters, rosterFixture as fixture } from '../support/rosters.js';
import { sampleSize } from '../support/samples.js';
import { date } from '../support/terminal.js';
import { workbook } from '../support/workbook.js';

const open = () => campaignForRosters('1e', '1 June 1925');

/** A workbook with one of its files rewritten. */
function edited(bytes: Uint8Array, path: string, change: (xml: string) => string) {
  const files = unzipSync(bytes);
  return zipSync({ ...files, [path]: strToU8(change(strFromU8(files[path]))) });
}

async function birthsIn(contents: Uint8Array) {
  const game = await open();
  await game.load(contents);
  return (await game.result('/character list')).characters.map(({ born }) => born);
}

test('LibreOffice dates before 1582 are read as shown', async () => {
  const [first, second] = await birthsIn(fixture('libreoffice-1372.xlsx'));
  expect([first, second]).toEqual([date(3, 'March', 1372), date(28, 'December', 1492)]);
});

test('a workbook that counts from 1904 is read as shown', async () => {
  expect(await birthsIn(fixture('date-1904.xlsx'))).toEqual([date(1, 'January', 1904)]);
});

test("Excel's first days of 1900 are read as shown", async () => {
  const dayOne = workbook([
    ['Name', 'Race', 'Born'],
    ['Ann', 'Human', new Date('1899-12-31')],
  ]);
  const byExcel = edited(dayOne, 'xl/workbook.xml', (xml) =>
    xml.replace('<sheets>', '<fileVersion appName="xl"/><sheets>'),
  );
  expect(await birthsIn(byExcel)).toEqual([date(1, 'January', 1900)]);
});

test('a Hidden cell merged over three rows hides all three', async () => {
  const game = await open();
  expect(await game.preview(fixture('merged-hidden.xlsx'))).toContain(
    'A merged cell counts for each of its rows: E2:E4',
  );
  await game.load(fixture('merged-hidden.xlsx'));
  expect(game.state().characters.map(({ hidden }) => hidden)).toEqual([true, true, true]);
});

test("a chart's tab and a stray far cell do no harm", async () => {
  const game = await open();
  const cast = workbook([
    ['Name', 'Race', 'Age'],
    ['Ann', 'Human', 30],
  ]);
  const stray = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>';
  const withStray = edited(cast, 'xl/worksheets/sheet1.xml', (xml) => xml.replace('</sheetData>', stray));

  expect(await game.preview(fixture('chart-tab.xlsx'))).toContain('New: N2, Human, 20');
  expect(await game.preview(withStray)).toMatch(/ignored: “XFD1048576”.*New: Ann, Human, 30/s);
});

test('the worksheets that are not read are named', async () => {
  const game = await open();
  const files = unzipSync(
    workbook([
      ['Name', 'Race', 'Age'],
      ['Ann', 'Human', 30],
    ]),
  );
  const loot = unzipSync(workbook([['Item'], ['Sword']]))['xl/worksheets/sheet1.xml'];
  const link = (xml: string) =>
    xml.replace(/<Relationship Id="a".*?>/, (tag) => tag + tag.replace('"a"', '"c"').replace('sheet1', 'sheet2'));
  const linked = edited(zipSync({ ...files, 'xl/worksheets/sheet2.xml': loot }), 'xl/_rels/workbook.xml.rels', link);
  const twoTabs = edited(linked, 'xl/workbook.xml', (xml) =>
    xml.replace('<sheets>', '<sheets><sheet name="Loot" sheetId="2" r:id="c"/>'),
  );
  expect(await game.preview(twoTabs)).toContain('Only the worksheet “Cast” is read, and not “Loot”');
});

test("a spreadsheet's error is a fault of its row", async () => {
  const game = await open();
  expect(await game.preview(fixture('broken-cells.xlsx'))).toMatch(
    /Row 5 \(N5\), Age: holds the error “#REF!”.*Row 6 .*never worked out/s,
  );
  expect(await game.preview('Name,Race,Age,Hidden,Str\nAnn,Human,30,#N/A,\nBo,Human,30,,#N/A')).toMatch(
    /1 needs fixing.*Row 2 \(Ann\), Hidden/s,
  );
});

test('a year cut to two digits is refused with both readings', async () => {
  const game = await open();
  expect(await game.preview(fixture('excel-short-year.csv'))).toMatch(
    /14 March 1890 or 14 March 90.*25 March 1901 or 25 March 1\./s,
  );
  expect(await game.preview(fixture('excel-roundtrip.csv'))).toContain('14 March 1901 or 14 March 1.');
});

test('a stamp shows that a date with its century cut off is unchanged', async () => {
  const game = await open();
  await game.run('/character add name:Cal race:human birthday:14 March 1901');
  const exported = await game.exported();
  expect(await game.load(exported.replace('14 March 1901', '14-Mar-01'))).toMatchObject({ changed: 0 });
  expect(await game.preview(exported.replace('14 March 1901', '15-Mar-01'))).toContain('could be 15 March 1901');
});

test("a genealogy's rough dates and ranges are rolled within, and can be sent again", async () => {
  const game = await open();
  await game.load(fixture('before-after.csv'));
  const { characters } = await game.result('/character list');
  const born = Object.fromEntries(characters.map(({ name, born }) => [name, born.year]));

  expect(born).toMatchObject({ Ada: 1850, Gus: 1850 });
  for (const [name, first, last] of [
    ['Cal', 1840, 1849],
    ['Dee', 1850, 1855],
    ['Eve', 1850, 1851],
    ['Fay', 1850, 1851],
  ]) {
    expect(born[name], name).toSatisfy((year) => year >= first && year <= last);
  }
  expect(game.called('Bea').death.age).toSatisfy((age) => age >= 30 && age <= 40);
  expect(await game.load(fixture('before-after.csv'))).toEqual({ added: 0, changed: 0, skipped: 0 });
});

test('Men are Human, and an Adult is Mature', async () => {
  const game = await open();
  await game.load(fixture('race-men.csv'));
  const { characters } = await game.result('/character list');
  expect(characters.slice(0, 2).map(({ race }) => race)).toEqual(['Human', 'Human']);
  expect(characters[4]).toMatchObject({ name: 'E', category: 'Mature' });
});

test.each([
  ['absent-relative.csv', /Links left out.*: Ann to “Somebody Unlisted”/],
  ['long-dead.csv', /Dead on a rolled date.*: Agnes/],
  ['posthumous.csv', /Late is born over a year after their parent Old died/],
  ['namesakes.csv', /share a name: John Marsh II/],
  ['no-dates.csv', /Ages guessed from their relatives.*: Bert and Cora.*Cora, Human, life to be rolled/s],
])('the preview of %s says what it guesses or doubts, and it imports', async (name, remark) => {
  const game = await open();
  expect(await game.preview(fixture(name))).toMatch(remark);
  expect((await game.load(fixture(name))).added).toBeGreaterThan(0);
  expect(await game.load(fixture(name))).toEqual({ added: 0, changed: 0, skipped: 0 });
});

describe('a workbook of 2030', () => {
  const open2030 = () => campaignForRosters('1e', '1 June 2030');
  const SHEET = 'xl/worksheets/sheet1.xml';
  const ANN = workbook([
    ['Name', 'Race', 'Age', 'Tags'],
    ['Ann', 'Human', 30, 'cultist'],
  ]);

  test('never has a hidden sheet read', async () => {
    const game = await open2030();
    await game.load(fixture('hidden-sheet.xlsx'), 'age:30');
    expect(game.state().characters.map(({ name }) => name)).toEqual(['Ann']);
  });

  test('has a hidden row come in as a hidden character, but never hides someone who is there', async () => {
    const game = await open2030();
    expect(await game.preview(fixture('hidden-row.xlsx'))).toContain('Hidden, because their rows are hidden');
    await game.load(fixture('hidden-row.xlsx'));
    const [{ name }] = game.state().characters.filter(({ hidden }) => hidden);
    await game.run(`/character edit character:${name} hidden:false confirm:true`);
    expect(await game.load(fixture('hidden-row.xlsx'))).toMatchObject({ added: 0, changed: 0 });
  });

  test('has a hidden column left unread, unless the GM says what it is', async () => {
    const game = await open2030();
    const book = edited(ANN, SHEET, (xml) =>
      xml.replace('<sheetData>', '<cols><col min="4" max="4" hidden="1"/></cols><sheetData>'),
    );
    expect(await game.preview(book)).toContain('The workbook hides “Tags”');
    await game.load(book);
    expect(game.called('Ann').tags).toEqual([]);
    await game.load(book, 'columns:Tags=tags');
    expect(game.called('Ann').tags).toEqual(['cultist']);
  });

  test.each([
    ['day-and-month.xlsx', 2000],
    ['iso-date.xlsx', 1990],
    ['compact-date.xlsx', 1990],
  ])('has the date of %s read as it is shown, in any time zone', async (name, year) => {
    vi.stubEnv('TZ', 'Asia/Tokyo');
    onTestFinished(() => vi.unstubAllEnvs());
    const game = await open2030();
    await game.load(fixture(name));
    expect((await game.result('/character show character:Ann')).born).toEqual(date(14, 'March', year));
  });

  test('has a word that a number format adds read with its number', async () => {
    const game = await open2030();
    const book = workbook([
      ['Name', 'Race', 'Born', 'Died'],
      ['Ann', 'Human', 50, 10],
    ]);
    const format = '<numFmts><numFmt numFmtId="0" formatCode="0 &quot;BC&quot;"/></numFmts><cellXfs>';
    await game.load(edited(book, 'xl/styles.xml', (xml) => xml.replace('<cellXfs>', format)));
    expect(game.called('Ann').birthYear).toBe(-49);
  });

  test('has a formula that was never worked out reported, and a true 0 read', async () => {
    const game = await open2030();
    const zero = edited(ANN, SHEET, (xml) => xml.replace('<v>30</v>', '<f>A9</f><v>0</v>'));
    const uncalculated = edited(zero, 'xl/workbook.xml', (xml) =>
      xml.replace('</sheets>', '</sheets><calcPr fullCalcOnLoad="1"/>'),
    );
    expect(await game.preview(uncalculated)).toMatch(/Row 2 \(Ann\), Age: has a formula/);
    expect(await game.preview(zero)).toContain('New: Ann, Human, 0');
  });

  test.each(['1e9', '1000000000', '-1'])('is refused if a row is numbered %s', async (number) => {
    const book = edited(ANN, SHEET, (xml) =>
      xml.replace(/ r="[A-Z]2"/g, '').replace('<row r="2">', `<row r="${number}">`),
    );
    expect(await (await open2030()).preview(book)).toContain('cannot be read as a workbook');
  });

  test('is read or refused, however its XML is damaged, and takes room only for what is in it', () => {
    const books = ['hidden-row.xlsx', 'merged-hidden.xlsx', 'broken-cells.xlsx', 'libreoffice-1372.xlsx'].map((name) =>
      unzipSync(fixture(name)),
    );
    const piece = fc.constantFrom(
      '',
      '0',
      '-1',
      '1e9',
      '99999999999',
      'NaN',
      'XFD1048576',
      'A1:XFD1048576',
      'GR20000',
      'd',
      's',
      '<',
      '"',
      '&#xD800;',
      '<row>',
      '</c>',
      '__proto__',
    );
    const damage = fc.array(fc.tuple(fc.nat(), fc.nat(), piece), { minLength: 1, maxLength: 4 });
    fc.assert(
      fc.property(fc.constantFrom(...books), damage, (book, edits) => {
        const files = { ...book };
        const paths = Object.keys(files).filter((path) => /^xl\/(?!theme)/.test(path));
        for (const [file, at, text] of edits) {
          const path = paths[file % paths.length];
          const parts = strFromU8(files[path]).split(/(["<>])/);
          files[path] = strToU8(parts.with(at % parts.length, text).join(''));
        }
        try {
          const rows = workbookGrids(zipSync(files, { level: 0 })).map((grid) => grid.rows);
          expect(rows.filter((each) => each.length > LIMITS.rosterRows)).toEqual([]);
        } catch (error) {
          expect(error).toBeInstanceOf(Refusal);
        }
      }),
      { numRuns: Number(process.env.WORKBOOKS ?? sampleSize(300, 3000)) },
    );
  });
});
