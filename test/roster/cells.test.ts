import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { GM } from '../e2e/payloads.js';
import { genealogy } from '../support/genealogy.js';
import { campaignOnDiscord, wordsOf } from '../support/on-discord.js';
import { campaignForRosters, rosterFixture as fixture } from '../support/rosters.js';
import { sampleSize } from '../support/samples.js';
import { date } from '../support/terminal.js';

const open = (rules = 'myworld') => campaignForRosters(rules, '1 March 1650');
const lines = (...rows: string[]) => rows.join('\n');
const sheetOf = (game, name: string) => game.result(`/character show character:${name}`);

/** For each column, cells that are good and cells that are not. None of them says only what an empty cell would. */
const CELLS = {
  Born: ['1570', '4 May', 'c. 1565', '1560-1570', '31 February 1570', 'long ago', '45000'],
  Died: ['1630', '4 May', 'bef 1640', '31 February 1630', 'in the war', '45000', '1999'],
  Age: ['77', '90s', 'ancient', '-4'],
  Cause: ['a troll'],
  Class: ['Fighter', '17'],
  Con: ['15', '15 (+1)', 'tough'],
  Kind: ['henchman', 'villain'],
  Hidden: ['x', 'perhaps'],
  Party: ['Red'],
  Tags: ['guild'],
  Note: ['a spy'],
  Potions: ['2', 'some'],
  Deathage: ['135', 'soon'],
  Line: ['3'],
  Livesas: ['Elf', 'Tree'],
  Player: ['Sam'],
};

test('every filled cell of a known column makes a difference, or its row is reported', async () => {
  const game = await open();
  const outcomeOf = async (cells: Record<string, string>, childBorn: string) => {
    const row = Object.keys(CELLS).map((column) => cells[column] ?? '');
    const sheet = lines(
      `Name,Race,Father,${Object.keys(CELLS)}`,
      `Osk,Human,,${row}`,
      childBorn && `Pia,Human,Osk,${childBorn}`,
    );
    const { ok, error } = await game.answer(game.line(sheet, 'age:44 confirm:true'));
    if (!ok) return /Row \d/.test(error) ? 'reported' : error;
    const stored = JSON.stringify(game.state().characters);
    await game.run('/campaign undo');
    return stored;
  };
  const cell = fc.oneof(
    ...Object.entries(CELLS).map(([column, all]) => fc.tuple(fc.constant(column), fc.constantFrom(...all))),
  );
  const date = fc.constantFrom(...['Born', 'Died'].flatMap((column) => CELLS[column].map((each) => [column, each])));
  await fc.assert(
    fc.asyncProperty(
      fc.oneof(cell, date),
      fc.array(cell, { maxLength: 1 }),
      fc.constantFrom('', '1600', '1500'),
      async ([column, value], more, childBorn) => {
        const others = Object.fromEntries(more.filter(([other]) => other !== column));
        const filled = await outcomeOf({ ...others, [column]: value }, childBorn);
        if (filled !== 'reported') expect(filled).not.toBe(await outcomeOf(others, childBorn));
      },
    ),
    { numRuns: sampleSize(150, 1000) },
  );
});

describe('deaths', () => {
  test('a Died cell that cannot be read is an error, even in a row that its kin date', async () => {
    expect(await (await open()).preview(fixture('died-unreadable.csv'))).toMatch(/Row 2 \(Osk\), Died: .*February/);
  });

  test('a stated death wins over a birth guessed from a spouse, and the marriage is questioned', async () => {
    const game = await open();
    expect(await game.preview(fixture('died-too-early.csv'))).toContain(
      'Osk and Pia are married, but never live at the same time',
    );
    await game.load(fixture('died-too-early.csv'));
    expect((await sheetOf(game, 'Osk')).died).toMatchObject({
      date: { year: 1300 },
      age: expect.toSatisfy((age) => age > 60),
    });
  });

  test('the long dead get a rolled death, and a life that is not over ends today', async () => {
    const game = await open();
    await game.load(fixture('long-dead-statuses.csv'));
    for (const name of ['Pia', 'Rolf']) expect(game.called(name).death.age).toSatisfy((age) => age > 60 && age < 140);
    expect([game.called('Wat').death.day, game.called('Xan').death]).toEqual([game.state().today, null]);
    expect(await game.load(fixture('long-dead-statuses.csv'))).toMatchObject({ added: 0, changed: 0 });
  });

  test('someone very old stays alive if the row has a player or says so, or if they are in the campaign already', async () => {
    const game = await open();
    await game.run('/character add name:Cy race:human birthday:1126');
    await game.load(
      lines('Name,Race,Born,Player,Status', 'Ann,Human,1126,Sam,', 'Bo,Human,1126,,Alive', 'Cy,Human,1126,,'),
    );
    expect(game.state().characters.map(({ death, kind }) => [death, kind])).toEqual([
      [null, 'pc'],
      [null, 'npc'],
      [null, 'pc'],
    ]);
  });

  test('an undated death with a birth and an age is at that age, under fate checks too', async () => {
    const game = await open('tao');
    await game.load(lines('Name,Race,Born,Age,Status', 'Ann,Human,1400,33,Dead', 'Bo,Human,1400,,'));
    expect([game.called('Ann').death.age, game.called('Bo').death.age > 60]).toEqual([33, true]);
  });
});

describe('a bad row', () => {
  test('keeps out nobody else, and sending it back mended restores the link', async () => {
    const game = await open();
    const result = await game.load(fixture('bad-ancestor.csv'), 'skip:true');
    expect(result).toMatchObject({ added: 2, skipped: 1 });
    expect([game.called('Ben').parents, game.called('Col').parents]).toEqual([[], [game.called('Ben').id]]);
    const mended = readFileSync(result.file, 'utf8').replace('31 February', '3 February');
    expect(await game.load(mended)).toMatchObject({ added: 1, skipped: 0 });
    expect(game.called('Ben').parents).toEqual([game.called('Ada').id]);
  });

  test('of a namesake does not send a link to the wrong parent', async () => {
    const game = await open();
    await game.load(
      lines('Name,Race,Born,Father', 'John,Human,1620,', 'Kid,Human,1645,John', 'John,Humn,1560,'),
      'skip:true',
    );
    expect(game.called('Kid').parents).toEqual([game.called('John II').id]);
  });

  test('that says both dead and alive is refused again if it is sent back as it is', async () => {
    const game = await open();
    const { file } = await game.load(
      lines('Name,Race,Age,Status,Alive', 'Ann,Human,30,Dead,Yes', 'Bo,Human,30,,'),
      'skip:true',
    );
    expect(await game.preview(readFileSync(file))).toContain('1 needs fixing');
  });

  test('in every fifty of a genealogy leaves the other 98%', async () => {
    const size = sampleSize(600, 3000);
    const game = await campaignForRosters('1e');
    const result = await game.load(genealogy(size, 50), 'skip:true');
    expect(result).toMatchObject({ added: size * 0.98, skipped: size * 0.02 });
  });
});

test('a row with no player, or with the DM, is an NPC', async () => {
  const game = await open();
  await game.load(fixture('players.csv'));
  expect(game.state().characters.map(({ name, kind, player }) => [name, kind, player])).toEqual([
    ['Ann', 'pc', 'sam'],
    ['Guard', 'npc', null],
    ['Innkeeper', 'npc', null],
  ]);
});

test('where a sheet has its own numerals, plain namesakes are told apart by birth', async () => {
  const game = await open();
  await game.load(fixture('own-numerals.csv'));
  expect(game.state().characters.map(({ name, birthYear }) => `${name}: ${birthYear}`)).toEqual([
    'Otto: 1400',
    'Otto b. 1430: 1430',
    'Otto II: 1460',
    'Otto III: 1500',
  ]);
  expect(await game.load(fixture('own-numerals.csv'))).toMatchObject({ added: 0, changed: 0 });
});

test('namesakes who have only ages are not added again once time has passed', async () => {
  const game = await open();
  const sheet = lines('Name,Race,Age', 'John,Human,25', 'John,Human,40');
  await game.load(sheet);
  await game.run('/time advance by:2y');
  expect(await game.preview(sheet)).toContain('Change 2 characters?');
});

test('a Status of Hidden hides a new character', async () => {
  const game = await open();
  await game.load(lines('Name,Race,Age,Status', 'Spy,Human,40,Hidden'));
  expect(game.state().characters).toMatchObject([{ name: 'Spy', hidden: true }]);
});

test('kin date a row before its class does', async () => {
  const game = await open();
  await game.load(fixture('parent-with-class.csv'));
  expect(1620 - game.called('Egan').birthYear).toSatisfy((age) => age >= 20 && age <= 42);
});

describe('the usual columns and cells', () => {
  test('first and last names are joined, Alive is read, and Secrets are a note', async () => {
    const game = await open();
    await game.load(fixture('usual-columns.csv'));
    expect(game.called('Ann Lee')).toMatchObject({ death: null, note: 'Is a spy' });
    expect(game.called('Bo Lee').death).toMatchObject({ age: 60 });
    expect(await game.preview(lines('Name,Race,Age,Secrets', 'Cy,Elf,99,Is a spy', 'Di,Elf,99,x'))).toMatch(
      /1 needs fixing.*Row 2 \(Cy\), Secrets/s,
    );
  });

  test('a modifier, a double year and a numbered month are read, and a date number is named', async () => {
    const game = await open();
    expect(await game.preview(fixture('usual-cells.csv'))).toMatch(
      /2 need fixing.*\(Di\), Born: “45000” looks like a spreadsheet's number for a date.*\(Ed\).*Halfling/s,
    );
    await game.load(fixture('usual-cells.csv'), 'skip:true');
    expect(game.called('Ann').scores.con).toBe(15);
    expect((await sheetOf(game, 'Bo')).born).toEqual(date(11, 'February', 1622));
    expect((await sheetOf(game, 'Cy')).born).toMatchObject({ month: 'February', year: 1610 });
  });

  test('a note that reads as an error comes back from an export unchanged', async () => {
    const game = await open();
    await game.run('/character add name:Ann race:human age:30');
    await game.run('/character edit character:Ann note:#REF!');
    expect(await game.load(await game.exported())).toMatchObject({ changed: 0, skipped: 0 });
  });
});

describe("the preview's menus", () => {
  async function previewOf(sheet: string) {
    const game = await campaignOnDiscord('myworld', []);
    const preview = await game.type('/roster import', { user: GM }, { file: Buffer.from(sheet) });
    const choose = (label: RegExp) => {
      const { id, options } = preview.menus.find((menu) => menu.options.some((each) => label.test(each.label)));
      return game.send({
        type: 'button',
        id,
        values: { choice: options.find((each) => label.test(each.label)).value },
      });
    };
    return { ...game, preview, choose };
  }

  test('offer a race for a misspelt one', async () => {
    const { choose } = await previewOf(lines('Name,Race,Age', 'Ed,Halfing,40'));
    expect(wordsOf(await choose(/Halfing.* means Halfling/))).toContain('New: Ed, Halfling, 40');
  });

  test('offer each Status that is not known', async () => {
    const { choose } = await previewOf(lines('Name,Race,Age,Status', 'Xan,Human,40,Gone to sea'));
    expect(wordsOf(await choose(/Gone to sea/))).toContain('New: Xan, Human, 40, dead');
  });

  test('offer a kind for a sheet with no players, and nothing for HP, XP and Gold', async () => {
    const game = await previewOf(lines('Name,Race,Age,HP,XP,Gold', 'Ann,Human,40,9,100,3'));
    expect([game.preview.menus.length, wordsOf(game.preview)]).toEqual([
      1,
      expect.stringContaining('ignored: “HP”, “XP” and “Gold”.'),
    ]);
    await game.press(await game.choose(/NPCs/), 'Import');
    expect(await game.say('/character list kind:npc')).toContain('Ann');
  });
});
