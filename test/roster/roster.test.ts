import { describe, expect, test } from 'vitest';
import { parseAge } from '../../src/rules/age-range.js';
import { builtInRuleset } from '../../src/rules/rulesets/index.js';
import { campaignForRosters } from '../support/rosters.js';
import { date } from '../support/terminal.js';
import { times } from '../support/times.js';
import { workbook } from '../support/workbook.js';

const CAST = [
  ['Name', 'Race', 'Class', 'Age', 'Born', 'Str', 'Con', 'Kind', 'Note', 'Hidden'],
  ['Ann', 'human', 'Ftr 7', '', '4 May 1930', '18/76', '16', 'PC', '=1+1', ''],
  ['Bo', '1/2 elf', 'F/M-U', '52', '', '', '11', 'henchman', '', ''],
  ['Cy', 'Elf (Grey)', 'Innkeeper', 'Old', '', '', '', 'NPC', '', 'x'],
];
const csv = (rows: unknown[][], separator = ',') => rows.map((row) => row.join(separator)).join('\n');

const typedCells = CAST.map((row) => row.map((cell) => cell === 'x' || (/^\d+$/.test(cell) ? Number(cell) : cell)));

test.each([
  ['semicolons under a title', `Our cast, at last\n;;\n${csv(CAST, ';')}\n;;;\n`],
  ['tabs, CRLF and a byte-order mark', `\ufeff${csv(CAST, '\t').replaceAll('\n', '\r\n')}`],
  [
    'other headings and spellings',
    csv(CAST)
      .replace('Name,Race', 'CHARACTER,Species')
      .replace('4 May 1930', '1930-05-04')
      .replace('52', '52.0')
      .replace(',,,NPC', ',-,-,npc'),
  ],
  ['columns in another order', csv(CAST.map((row) => row.toReversed()))],
  [
    'a workbook with real dates',
    workbook([['Title'], [], ...typedCells.with(1, typedCells[1].with(4, new Date('1930-05-04')))]),
  ],
])('%s give the same cast', async (_shape, contents) => {
  const [clean, other] = [await campaignForRosters(), await campaignForRosters()];
  expect(await clean.load(csv(CAST))).toEqual({ added: 3, changed: 0, skipped: 0 });
  await other.load(contents);
  expect(other.state()).toEqual(clean.state());
});

test.each(['myworld', 'tao'])('under %s, an imported character has the dice of a typed one', async (rules) => {
  const [typed, imported] = [await campaignForRosters(rules), await campaignForRosters(rules)];
  await typed.run('/character add name:Ann race:human class:thief kind:npc');
  await typed.run('/character add name:Bo race:dwarf birthday:c. 1880 con:9');
  await imported.load('name,race,class,born,con,kind\nBo,dwarf,,c. 1880,9,\nAnn,human,thief,,,npc');
  expect(imported.state()).toEqual(typed.state());
});

test('the preview changes nothing, and an import is one undo step', async () => {
  const game = await campaignForRosters();
  const before = game.state();
  expect(await game.refusal(game.line(`${csv(CAST)}`.replace('Str', 'Level')))).toMatch(
    /Add 3.*about 2 characters.*ignored: “Level”.*confirm:true/s,
  );
  expect(game.state()).toEqual(before);
  await game.load(csv(CAST));
  await game.run('/campaign undo');
  expect(game.state()).toEqual(before);
});

test.each([
  ['name,race,born\nA,elf,03/04/1651', /Row 2 \(A\), born: .*3 April 1651 or 4 March 1651/],
  ['Name,Character,race\nA,B,elf', /“Name” and “Character” both mean name/],
  ['name,race,age\nA,elf,9\n\na,elf,9', /Row 4 \(a\), name: is the same character as row 2/],
  ['name,Species,age\nA,tiefling,9\nB,H-Elf,9', /Row 2 \(A\), Species: .*livesas.*\nRow 3 .*Half-elf|High Elf/],
  ['name,race,age\nA,elf,9,extra', /Row 2 .*more cells/],
  ['name,race,age\nA,"elf,9', /Row 2 has a quotation mark/],
  ['name,race,age,player\nA,elf,9,1.2E+17', /player: .*rounded/],
  ['name,race,age,born\nA,elf,9,1900', /born: makes the age/],
  ['name,race,class\nA,elf,Innkeeper', /age: is empty, .* give age:/],
  [Buffer.from('name,race\nMa\xeblle,elf', 'latin1'), /CSV UTF-8/],
  [workbook([['name']], ' '.repeat(4e7)), /too large/],
  [workbook([['name']]).subarray(0, 99), /cannot be read as a workbook/],
])('a doubt is refused by row and cause: %#', async (contents, reason) => {
  const game = await campaignForRosters();
  expect(await game.refusal(game.line(contents, 'confirm:true'))).toMatch(reason);
  expect(game.state().characters).toEqual([]);
});

describe.each(['myworld', 'tao'])('an export under %s', (rules) => {
  async function withCast() {
    const game = await campaignForRosters(rules);
    await game.load(`${csv(CAST)}\nAnn (hidden),gnome,,70,,,,,,\n-5,human,,70,,,,,'=x,`);
    await game.run('/character magic character:Ann (visible) years:3');
    return game;
  }

  test('changes nothing when it is imported untouched, and no cell can run', async () => {
    const game = await withCast();
    const sheet = await game.exported('fates:true');
    expect(sheet).not.toMatch(/(^|,)"?[=+@]|^"?-/m);
    expect(await game.result(game.line(sheet))).toEqual({ added: 0, changed: 0, skipped: 0 });
  });

  test('changes just the cells that were edited, a name too', async () => {
    const game = await withCast();
    const before = game.state().characters;
    expect(await game.load((await game.exported()).replace(/18\/\d+/, '17').replace('\nBo,', '\nBob,'))).toEqual({
      added: 0,
      changed: 2,
      skipped: 0,
    });
    const brief = ({ steps: _steps, scores: { exceptional: _percent, ...scores }, ...rest }) => ({ ...rest, scores });
    const edited = before.map((each) => ({
      ...each,
      name: each.name.replace('Bo', 'Bob'),
      scores: each.scores.str ? { ...each.scores, str: 17 } : each.scores,
    }));
    expect(game.state().characters.map(brief)).toEqual(edited.map(brief));
  });

  test('cannot rewind the cast, and moves to another campaign with its magical years', async () => {
    const game = await withCast();
    const sheet = await game.exported();
    await game.run('/character edit character:Bo con:3');
    await game.run('/character remove character:Cy');
    expect(await game.refusal(game.line(sheet))).toMatch(
      /2 need fixing.*\(Bo\): This row is out of date.*\(Cy\): This row is out of date/s,
    );
    await game.run(`/campaign start name:Other rules:${rules} date:1 March 1970`);
    await game.load(sheet);
    expect(await game.result('/character show character:Ann (visible)')).toMatchObject({
      age: 42,
      born: date(4, 'May', 1930),
      note: '=1+1',
    });
  });

  test("is a player's without notes, hidden characters or fates", async () => {
    const game = await withCast();
    expect(await game.exported('', 'alice')).not.toMatch(/note|hidden|death|Cy|1\+1/);
    expect(await game.refusal('/roster export fates:true', 'alice')).toMatch(/Only a GM/);
  });
});

test.each([
  ['48 years', 48, 48],
  ['about 40', 40, 40],
  ['~50', 50, 50],
  ['40s', 40, 49],
  ["mid 40's", 44, 46],
  ['early 20s', 20, 23],
  ['late 70s', 77, 79],
  ['Old', 61, 90],
  ['middle age', 41, 60],
  ['Venerable', 91, 100],
  ['1,000', 1000, 1000],
  ['20–25', 20, 25],
])('the age %s is from %i to %i', (typed, least, most) => {
  expect(parseAge(builtInRuleset('tao'), builtInRuleset('tao').races[0], typed)).toEqual({ min: least, max: most });
});

test('a part-known birthday keeps what is known, and is never after today', async () => {
  const game = await campaignForRosters();
  for (let n = 0; n < 15; n++) {
    const { born } = await game.result(`/character add name:A${n} race:elf birthday:1970`);
    expect([born.year, ['January', 'February', 'March'].includes(born.month)]).toEqual([1970, true]);
  }
  expect((await game.result('/character add name:B race:elf birthday:June 1462')).born).toMatchObject({
    year: 1462,
    month: 'June',
  });
  expect((await game.result('/character add name:C race:elf age:9 birthday:March 20')).born).toEqual(
    date(20, 'March', 1960),
  );
  expect(await game.refusal('/character add name:D race:elf birthday:April 1970')).toMatch(
    /1 April 1970 at the earliest, and today is only/,
  );
});

test('a sheet may say Secret, Father and Mother, hireling, mtn dwarf and 0-level', async () => {
  const game = await campaignForRosters();
  const head = 'Name,Race,Class,Age,Father,Mother,Kind,Secret?,Died';
  await game.load(`${head}\nPa,mtn dwarf,0-level,200,,,hireling,,no\nMa,dwarf,,190,,,,yes,\nKid,dwarf,,50,Pa,Ma,,,`);
  expect((await game.result('/character list')).characters).toMatchObject([
    { name: 'Kid', parents: ['Pa', 'Ma'] },
    { name: 'Pa', race: 'Mountain Dwarf', classes: [], kind: 'henchman', alive: true },
    { name: 'Ma', hidden: true },
  ]);
});

test('a row whose check has since been rolled is out of date, and not a mistake', async () => {
  const game = await campaignForRosters('tao');
  await game.load('name,race,age,con\nAnn,human,62,30');
  const sheet = await game.exported();
  await game.run('/time advance by:10y nonstop:true');
  expect(await game.refusal(game.line(sheet))).toMatch(/out of date/);
});

test('past 10,000 checks that count as passed, a roster counts them, and the next check is the same', async () => {
  const [many, one] = [await campaignForRosters('tao'), await campaignForRosters('tao')];
  await many.load(['name,race,age,con', ...times(80, (n) => `V${n},human,150,18`)].join('\n'));
  await one.load('name,race,age,con\nV79,human,150,18');
  expect((await many.run('/character history character:V79')).text).toContain('too many to list');
  expect(await many.result('/character show character:V79')).toEqual(await one.result('/character show character:V79'));
});
