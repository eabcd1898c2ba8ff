import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CALENDARS } from '../../src/calendar/built-in.js';
import { ageOn, birthDayOf } from '../../src/campaign/lifetime.js';
import { ALICE, GM } from '../e2e/payloads.js';
import { campaignOnDiscord } from '../support/on-discord.js';
import { campaignForRosters } from '../support/rosters.js';
import { times } from '../support/times.js';

const open = () => campaignForRosters('1e', '1 June 1925');
const lines = (...rows: string[]) => rows.join('\n');
const ageAtBirthOf = (child, parent) => ageOn(CALENDARS.gregorian, parent, birthDayOf(CALENDARS.gregorian, child)).age;

describe('headings', () => {
  test('NPC, Group, Class/Lvl and the six initials are known, and named as guesses', async () => {
    const game = await open();
    const sheet = lines(
      'Characters',
      'NPC,Race,Age,Class/Lvl,Group,S,I,W,D,C,Ch',
      'Ann,Human,30,Ftr 3,Red,17,9,10,11,12,13',
    );
    expect(await game.preview(sheet)).toMatch(
      /guess: “NPC” as name, “Class\/Lvl” as class.*New parties, on 1 June 1925: Red/s,
    );
    await game.load(sheet);
    expect(game.called('Ann')).toMatchObject({
      classes: ['Fighter'],
      scores: { str: 17, int: 9, wis: 10, dex: 11, con: 12, cha: 13 },
      party: game.state().parties[0].id,
    });
  });

  test('an unknown one is shown with a sample, and columns: says what it is', async () => {
    const game = await open();
    const sheet = lines('Who,Folk,Age,Group', 'Ann,Elf,200,Red');
    expect(await game.preview(sheet)).toContain('columns:Who=name');
    expect(await game.preview(sheet, 'columns:Who=name')).toContain('ignored: “Folk” (such as “Elf”)');
    expect(await game.preview(sheet, 'columns:Who=name, Flok=race')).toContain('no heading “flok”');
    expect(await game.preview(sheet, 'columns:Who')).toContain('Write each heading with what it holds');
    await game.load(sheet, 'columns:Who=name, Folk=race, Group=tags');
    expect(game.called('Ann')).toMatchObject({ race: 'Elf', tags: ['Red'], party: 'main' });
  });
});

test('a Status of Dead, or an x under Died, is a death today, and a doubt is a fault', async () => {
  const game = await open();
  const head = 'Name,Race,Age,Status,Died';
  const sheet = lines(
    head,
    'A,Human,30,Dead,',
    'B,Human,30,RIP (a troll),1900',
    'C,Human,30,,x',
    'D,Human,30,Retired,',
  );
  expect(await game.preview(sheet)).toMatch(/no date is given: A and C\..*alive: D \(“Retired”\)/s);
  await game.load(sheet);
  const { characters, today } = game.state();
  expect(characters.map(({ death }) => death && death.day === today)).toEqual([true, false, true, null]);
  expect(await game.preview(lines(head, 'E,Human,30,Presumed dead,', 'F,Human,30,Alive,1900'))).toMatch(
    /2 need fixing.*doubt.*Fix one/s,
  );
});

test('a party that only the hidden are in becomes their tag', async () => {
  const game = await open();
  await game.load(lines('Name,Race,Age,Party,Hidden', 'Ann,Human,30,Cabal,x', 'Bo,Human,30,Red,x', 'Cy,Human,30,red,'));
  expect(game.state().parties.map(({ name }) => name)).toEqual(['red']);
  expect(game.called('Ann', true)).toMatchObject({ tags: ['Cabal'], party: 'main' });
});

test('livesas: serves only the races that the rules lack', async () => {
  const game = await open();
  await game.load(lines('Name,Race,Age', 'Ann,Ogre,30', 'Bo,Elf,300'), 'livesas:half-orc');
  expect(game.state().characters.map(({ livesAs }) => livesAs)).toEqual(['Half-orc', null]);
});

describe('a row with no age', () => {
  test('takes it from a child, a parent or a spouse', async () => {
    const game = await open();
    const family = (n: number) => [
      `Me${n},Human,1900,Pa${n},Wife${n}`,
      `Pa${n},Human,,Gran${n},`,
      `Gran${n},Human,,,`,
      `Wife${n},Human,,,`,
      `Sis${n},Human,,Pa${n},`,
    ];
    await game.load(lines('Name,Race,Born,Parents,Spouse', ...times(12, family).flat()));
    const { characters } = game.state();
    const byId = new Map(characters.map((each) => [each.id, each]));
    const ages = characters.flatMap((child) => child.parents.map((id) => ageAtBirthOf(child, byId.get(id))));
    expect(ages).toHaveLength(36);
    expect(ages.filter((age) => age < 21 || age > 40)).toEqual([]);
    expect(times(12, (n) => Math.abs(game.called(`Wife${n}`).birthYear - 1900)).filter((gap) => gap > 5)).toEqual([]);
  });

  test('comes in dead if its rolled life is over, unless it is said to be alive', async () => {
    const game = await open();
    await game.load(
      lines('Name,Race,Born,Died,Parents', 'Kid,Human,1600,1650,Pa; Ma', 'Pa,Human,,,', 'Ma,Human,,alive,'),
    );
    expect(game.called('Pa').death).toMatchObject({
      cause: 'old age',
      age: expect.toSatisfy((age) => age > 60 && age < 140),
    });
    expect(game.called('Ma').death).toBeNull();
  });

  test('has its age at death rolled if it has only a death, and otherwise takes age:', async () => {
    const game = await open();
    const sheet = lines('Name,Race,Died', 'Ann,Dwarf,1700', 'Bo,Human,');
    expect(await game.preview(sheet)).toMatch(/1 needs fixing.*Row 3 \(Bo\), age: is empty/s);
    await game.load(sheet, 'age:33');
    expect(game.called('Ann').death.age).toBeGreaterThan(250);
    expect(await game.result('/character show character:Bo')).toMatchObject({ age: 33 });
  });

  test('leaves room for the undated generations between two dated ones', async () => {
    const game = await open();
    const line = times(4, (n) => `G${n + 1},Human,${n === 3 ? 1860 : ''},G${n}`);
    await game.load(lines('Name,Race,Born,Parents', 'G0,Human,1800,', ...line));
    expect(
      times(4, (n) => ageAtBirthOf(game.called(`G${n + 1}`), game.called(`G${n}`))).filter((age) => age < 12),
    ).toEqual([]);
  });

  test('is dated as if the hidden did not exist', async () => {
    const [plain, secret] = [await open(), await open()];
    const head = 'Name,Race,Born,Parents,Hidden';
    await plain.load(lines(head, 'Pa,Human,,,', 'Ann,Human,1900,Pa,'));
    await secret.load(lines(head, 'Bastard,Human,1895,Pa,x', 'Pa,Human,,,', 'Ann,Human,1900,Pa,'));
    expect(secret.called('Pa')).toEqual(plain.called('Pa'));
  });
});

describe('namesakes', () => {
  const HEAD = 'Name,Race,Born,Died,Parents,Hidden';

  test('are numbered by birth, the hidden apart, and a link goes to the one whose dates fit', async () => {
    const game = await open();
    await game.load(
      lines(
        HEAD,
        'John,Human,1860,,John,',
        'John,Human,1830,1880,,',
        'John,Human,1700,1750,,x',
        'Ann,Human,1895,,John,',
      ),
    );
    expect(['John', 'John II'].map((name) => game.called(name).birthYear)).toEqual([1830, 1860]);
    expect(game.called('John', true).birthYear).toBe(1700);
    expect(game.called('John II').parents).toEqual([game.called('John').id]);
    expect(game.called('Ann').parents).toEqual([game.called('John II').id]);
  });

  test('are a fault where several fit, or two are alike in birth', async () => {
    const game = await open();
    const johns = ['John,Human,1850,,,', 'John,Human,1860,,,'];
    expect(await game.preview(lines(HEAD, ...johns, 'Ann,Human,1890,,John,'))).toContain(
      'fit each of John and John II',
    );
    expect(await game.preview(lines(HEAD, johns[0], johns[0]))).toContain('same character as row 2');
    await game.load(lines(HEAD, ...johns, 'Ann,Human,1890,,John I,'));
    expect(game.called('Ann').parents).toEqual([game.called('John').id]);
  });
});

test('a misspelt relative breaks no link that is there', async () => {
  const game = await open();
  await game.load(lines('Name,Race,Age,Parents', 'Aldric,Human,60,', 'Bo,Human,30,Aldric'));
  expect((await game.run(game.line('Name,Parents\nBo,Aldrc'))).text).toMatch(/Nothing to change.*nearest: Aldric/s);
});

describe('bad rows', () => {
  test('with one fault are told once, the commonest first', async () => {
    const game = await open();
    const rows = [...times(3, (n) => `A${n},Human,ancient`), ...times(40, (n) => `B${n},,30`), 'C,Human,30'];
    const told = (await game.preview(lines('Name,Race,Age', ...rows))).split('\n');
    expect(told).toEqual([
      expect.stringMatching(/1 row is ready, and 43 need fixing.*skip:true/),
      expect.stringMatching(/^40 rows have the same problem: 5, 6, 7, 8, 9 and 35 more\. Row 5 \(B0\), Race: is empty/),
      expect.stringMatching(/^3 rows have the same problem: 2, 3 and 4\. .*not an age/),
    ]);
    expect(game.state().characters).toEqual([]);
  });

  test('come back as a file with their causes, numerals and secrecy, which imports once mended', async () => {
    const game = await open();
    const sheet = lines(
      'Name,Race,Born,Parents',
      'John,Human,1800,',
      'John,Hooman,1860,',
      'Ann,Human,1890,John',
      'Bo,Human,1900,',
    );
    const result = await game.load(sheet, 'skip:true hidden:true');
    expect(result).toMatchObject({ added: 3, skipped: 1 });
    const returned = readFileSync(result.file, 'utf8');
    expect(returned).toMatch(
      /problem\r\nJohn II \(hidden\),Hooman,.*no race called.*\r\nAnn,Human,1890,John II \(hidden\),TRUE,.*links it to John II/,
    );

    expect(await game.load(returned.replace('Hooman,', 'Human,'))).toMatchObject({ added: 1, skipped: 0 });
    expect(game.called('Ann', true).parents).toEqual([game.called('John II', true).id]);
  });
});

test('what may be about a death is read, named or a fault, and never passed over', async () => {
  const game = await open();
  const preview = (row: string) => game.preview(lines('Name,Race,Born,Status,Died', row));
  expect(await preview('A,Human,1620,Murdered,')).toContain('Dead on a rolled date');
  expect(await preview('A,Human,1620,,?')).toContain('Taken to be alive: A (“?”)');
  expect(await preview('A,Human,1400,Dead,')).toContain('age to be rolled, dead');
  for (const status of ['d. 1641', 'N', 'dead - raised'])
    expect(await preview(`A,Human,1620,${status},`)).toContain('in doubt');
  await game.load(lines('Name,Race,Born,Status', 'A,Human,1620,Dead'));
  expect((await game.run(game.line(lines('Name,Status', 'A,Alive')))).text).toContain('/character raise');
});

test('a race that loses its brackets is named, and wide digits are digits', async () => {
  const game = await open();
  const sheet = lines('Name,Race,Age,Str', 'Kay,Human (vampire),30,１６');
  expect(await game.preview(sheet)).toContain('“Human (vampire)” is read as Human');
  await game.load(sheet);
  expect(game.called('Kay').scores.str).toBe(16);
});

test('of two fathers whose dates fit, a child has the one who is married to its mother', async () => {
  const game = await open();
  await game.load(
    lines(
      'Name,Race,Born,Wife,Father,Mother',
      'John,Human,1590,Ann,,',
      'John,Human,1615,Bea,,',
      'Ann,Human,1590,,,',
      'Bea,Human,1615,,,',
      'Kit,Human,1640,,John,Bea',
    ),
  );
  expect((await game.result('/character show character:Kit')).parents).toEqual(['John II', 'Bea']);
});

test("a player who presses a preview's menu is refused, and sees no row of it", async () => {
  const game = await campaignOnDiscord('1e', []);
  const file = Buffer.from('Name,Age\nSpymaster,30');
  const { menus } = await game.type('/roster import', { user: GM }, { file });
  const answer = await game.send({ type: 'button', id: menus[0].id, values: { choice: '0' } }, { user: ALICE });
  expect(answer.type).toBe('refusal');
  expect(answer.message).not.toContain('Spymaster');
});
