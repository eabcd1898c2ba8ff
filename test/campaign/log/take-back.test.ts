import { describe, expect, test } from 'vitest';
import { ALICE, BOB, GM } from '../../e2e/payloads.js';
import { setLimits } from '../../support/limits.js';
import { campaignOnDiscord, wordsOf } from '../../support/on-discord.js';
import { fixturesOf } from '../../support/releases.js';
import { date, openTerminal, startCampaign } from '../../support/terminal.js';

const ANN = '/character add name:Ann race:human age:30 birthday:1 January str:16 con:14';
const GHOST = '/character magic character:Ann years:20 cause:ghost';

/** Plays some lines in the terminal. `make` plays one more, and gives the number of its change. */
async function campaignAfter(lines: string[], rules = 'myworld') {
  const game = await startCampaign(`rules:${rules} date:1 March 1650`);
  const make = async (line: string, user = 'gm') => {
    await game.run(line, user);
    return (await game.result('/campaign log')).changes[0].id;
  };
  for (const line of lines) await game.run(line);
  return {
    ...game,
    make,
    takeBack: (number: number) => game.run(`/campaign undo change:${number} confirm:true`),
    /** The question, or the refusal. */
    ask: (number: number) => game.refusal(`/campaign undo change:${number}`),
    sheet: (name: string) => game.result(`/character show character:${name}`),
  };
}

describe('taking back a change to a body', () => {
  test('the ghost that touched the wrong character: Anna is 32, with the scores of 32, and Blue notices nothing', async () => {
    const game = await campaignAfter([
      ANN,
      '/character add name:Cy race:human age:39 str:12',
      '/party add name:Red characters:Ann',
      '/party add name:Blue characters:Cy',
    ]);
    const ghost = await game.make(GHOST);
    await game.run('/time advance by:2y party:all');
    await game.run('/character edit character:Ann name:Anna');
    const cy = await game.sheet('Cy');
    expect(await game.sheet('Anna')).toMatchObject({ age: 52, scores: { str: 15, con: 13 } });

    expect(await game.ask(ghost)).toContain('No later change is lost');
    const { text } = await game.takeBack(ghost);
    expect(await game.sheet('Anna')).toMatchObject({ age: 32, scores: { str: 16, con: 14 }, party: 'Red' });
    expect([await game.sheet('Cy'), text.includes('Cy')]).toEqual([cy, false]);
    expect((await game.result('/time show party:Red')).date).toEqual(date(1, 'March', 1652));
  });

  test('a later edit and a later spell are applied again, and the question gives no result', async () => {
    const game = await campaignAfter([ANN, '/character add name:Bob race:human age:20']);
    const ghost = await game.make(GHOST);
    await game.run('/time advance by:1m');
    const edit = await game.make('/character edit character:Ann dex:13');
    const haste = await game.make('/character magic character:Ann, Bob cause:haste');
    const question = await game.ask(ghost);
    expect(question).toContain(`Changes ${edit} and ${haste} will be applied again`);
    expect(question).not.toContain('31');
    await game.takeBack(ghost);
    expect(await game.sheet('Ann')).toMatchObject({ age: 31, scores: { str: 16, dex: 13 } });
    expect((await game.sheet('Bob')).age).toBe(21);
    await game.takeBack(haste);
    expect(await game.sheet('Ann')).toMatchObject({ age: 30, scores: { dex: 13 } });
  });

  test.each([
    ['9', 9, undefined],
    ['18', 18, undefined],
    ['18/25', 18, 25],
  ])('a later edit to Strength %s replaces an exceptional Strength that comes back', async (typed, str, percent) => {
    const game = await campaignAfter(['/character add name:Ann race:human age:55 str:18/00']);
    const ghost = await game.make('/character magic character:Ann years:10');
    expect((await game.sheet('Ann')).exceptionalStrength).toBeUndefined();
    await game.run(`/character edit character:Ann str:${typed}`);
    await game.takeBack(ghost);
    const { scores, exceptionalStrength } = await game.sheet('Ann');
    expect([scores.str, exceptionalStrength]).toEqual([str, percent]);
  });

  test('a later spell keeps its faces, and the next spell does not reuse them', async () => {
    const spell = '/character magic character:Ann years:1d4+3d100';
    const game = await campaignAfter(['/character add name:Ann race:elf age:100']);
    const first = await game.make(spell);
    const cast = async () => {
      const { age } = await game.sheet('Ann');
      await game.run(spell);
      return (await game.sheet('Ann')).age - age;
    };
    const [second, third] = [await cast(), await cast()];
    await game.run('/campaign undo');
    await game.takeBack(first);
    expect((await game.sheet('Ann')).age).toBe(100 + second);
    expect(await cast()).toBe(third);
  });

  test.each([
    ['/character magic character:Ann years:-40', { age: 0 }],
    ['/character magic character:Ann years:2d6+1 dice:6 2', { age: 39 }],
    ['/character edit character:Ann age:45', { age: 45, scores: { str: 15 } }],
    ['/character edit character:Ann age:65 adjusted:true', { age: 65, scores: { str: 16 } }],
    ['/character edit character:Ann birthday:1 June', { age: 29 }],
    ['/character edit character:Ann birthday:1 June 1600', { age: 49 }],
    ['/character edit character:Ann race:dwarf confirm:true', { age: 30, race: 'Dwarf' }],
    ['/character died character:Ann cause:a fall', { died: { age: 30, cause: 'a fall' } }],
    ['/character pause character:Ann', { age: 30, paused: expect.anything() }],
    ['/campaign rules shock:true', { age: 30 }],
    ['/fate strike day:4 May', { age: 30 }],
    ['/time back by:1d', { age: 30, scores: { str: 16 } }],
  ])('%s outlives the ghost', async (line, sheet) => {
    const game = await campaignAfter([ANN]);
    const ghost = await game.make(GHOST);
    await game.run('/time advance by:5d');
    await game.run(line);
    expect(await game.ask(ghost)).toContain('No later change is lost');
    await game.takeBack(ghost);
    expect(await game.sheet('Ann')).toMatchObject(sheet);
  });

  test('a spell that could not be cut short is applied in full to someone who is older', async () => {
    const game = await campaignAfter([ANN]);
    const youth = await game.make('/character magic character:Ann years:-25');
    await game.run('/character magic character:Ann years:-10');
    await game.takeBack(youth);
    expect((await game.sheet('Ann')).age).toBe(20);
  });

  test('only what can no longer apply goes, for that character alone, and it does not come back', async () => {
    const game = await campaignAfter([ANN, '/character add name:Bob race:human age:20']);
    const death = await game.make('/character died character:Ann');
    const raising = await game.make('/character raise character:Ann');
    const haste = await game.make('/character magic character:Ann, Bob cause:haste');
    expect(await game.ask(raising)).toContain(`Change ${haste}, haste on Ann and Bob (for Ann alone)`);
    await game.takeBack(raising);
    await game.takeBack(death);
    expect([(await game.sheet('Ann')).age, (await game.sheet('Bob')).age]).toEqual([30, 21]);
  });

  test('a Constitution that was never there before is said to be removed', async () => {
    const game = await campaignAfter(['/character add name:Ann race:human age:30']);
    const { text } = await game.takeBack(await game.make('/character edit character:Ann con:14'));
    expect(text).toContain('Con 14 is removed');
  });

  test('undoing a later step does not bring the mistake back', async () => {
    const game = await campaignAfter([ANN]);
    const ghost = await game.make(GHOST);
    const advance = await game.make('/time advance by:1y');
    await game.takeBack(ghost);
    await game.takeBack(advance);
    expect((await game.sheet('Ann')).age).toBe(30);
  });

  test('a take-back can be taken back in its turn, and then the first change counts again', async () => {
    const game = await campaignAfter([ANN]);
    const ghost = await game.make(GHOST);
    const takeBack = await game.make(`/campaign undo change:${ghost} confirm:true`);
    expect(await game.ask(ghost)).toContain('has been taken back already');
    await game.run('/time advance by:1y');
    await game.takeBack(takeBack);
    expect((await game.sheet('Ann')).age).toBe(51);
    await game.takeBack(ghost);
    expect((await game.sheet('Ann')).age).toBe(31);
  });

  test('the question says that a seal will open, but not whose or when', async () => {
    const game = await campaignAfter([`${ANN} deathage:31 deathday:4 May`]);
    const potion = await game.make('/character magic character:Ann years:-10');
    await game.run('/time advance by:5y');
    const question = await game.ask(potion);
    expect(question).toContain('A seal will be opened');
    expect(question).not.toMatch(/4 May|1651/);
    await game.takeBack(potion);
    expect((await game.sheet('Ann')).died).toMatchObject({ date: date(4, 'May', 1651), age: 31 });
  });

  test('a check on entered dice is made again with those dice, unless it is no longer due', async () => {
    const game = await campaignAfter(['/character add name:Ann race:human age:58 con:14'], 'tao');
    const edit = await game.make('/character edit character:Ann str:9');
    const haste = await game.make('/character magic character:Ann years:2');
    await game.run('/time advance by:20y');
    const check = await game.make('/fatecheck character:Ann dice:100');
    await game.takeBack(edit);
    expect(await game.sheet('Ann')).toMatchObject({ alive: false });
    expect(await game.ask(haste)).toContain(`Change ${check}, the fate check of Ann`);
    await game.takeBack(haste);
    expect(await game.sheet('Ann')).toMatchObject({ alive: true });
  });
});

describe('taking back an advance', () => {
  test('winds back that clock with its later advances and its reminders, and leaves the others', async () => {
    const game = await campaignAfter([
      ANN,
      '/party add name:Red characters:Ann',
      '/remind add text:Rent in:5d party:Red',
    ]);
    const slip = await game.make('/time advance by:10y party:Red');
    const later = await game.make('/time advance by:1d party:Red');
    await game.run('/time advance by:3d');
    expect(await game.ask(slip)).toContain(`Change ${later}, the advance of Red`);
    await game.takeBack(slip);
    expect((await game.result('/party list')).parties.map((party) => party.date)).toEqual([
      date(4, 'March', 1650),
      date(1, 'March', 1650),
    ]);
    expect((await game.sheet('Ann')).age).toBe(30);
    expect((await game.result('/remind list')).reminders).toMatchObject([{ text: 'Rent' }]);
  });
});

test.each([
  ['/time advance by:1y', '/character add name:Bob race:human age:20', 'put Bob on that clock'],
  ['/character edit character:Ann name:Anna', '/character edit character:Anna name:Annie', 'altered the same thing'],
  [GHOST, '/character remove character:Ann', 'removed Ann'],
  ['/party add name:Red', '/character add name:Bob race:human age:20 party:Red', 'put Bob in that party'],
  ['/character remove character:Ann', ANN, 'gave the name Ann to another'],
  ['/campaign edit locked:true', '/campaign edit locked:false', 'altered the same setting'],
])('%s cannot be taken back after %s, and the refusal names that change', async (first, second, why) => {
  const game = await campaignAfter([ANN]);
  const [target, obstacle] = [await game.make(first), await game.make(second)];
  const rows = game.rows();
  const refusal = await game.refusal(`/campaign undo change:${target} confirm:true`);
  expect(refusal).toMatch(new RegExp(`In the way is change ${obstacle}, .*which ${why}`));
  expect(refusal.includes('Take that back first')).toBe(!second.includes(' add '));
  expect(game.rows()).toEqual(rows);
});

test('a renaming is taken back, and a later edit of something else stays', async () => {
  const game = await campaignAfter([ANN]);
  const renaming = await game.make('/character edit character:Ann name:Anna');
  await game.run('/character edit character:Anna tags:guild');
  await game.takeBack(renaming);
  expect((await game.sheet('Ann')).tags).toEqual(['guild']);
});

test('rules are taken back for those who joined under them too', async () => {
  const game = await campaignAfter([]);
  const rules = await game.make('/campaign rules oldage:false');
  await game.run(ANN);
  await game.run('/time advance by:200y');
  await game.takeBack(rules);
  expect(await game.sheet('Ann')).toMatchObject({ died: { cause: 'old age' } });
});

test('the question names each party and reminder that would go', async () => {
  const game = await campaignAfter([ANN]);
  const party = await game.make('/party add name:Red characters:Ann');
  await game.run('/remind add text:Rent in:50d party:Red');
  const advance = await game.make('/time advance by:5d party:Red');
  expect(await game.ask(party)).toMatch(
    new RegExp(`removes the party Red.*removes the reminder “Rent”.*Change ${advance}, the advance of Red`, 's'),
  );
});

test.each([
  [
    ['/character add name:Bob race:human age:30'],
    '/family link character:Ann spouse:Bob',
    'will no longer be married to',
  ],
  [['/party add name:Red'], '/party move character:Ann party:Red', 'Ann returns to Main, where it is 1 March 1650.'],
  [[], '/time advance by:200y confirm:true', 'The table has already seen the fate of Ann'],
])('after %j, the question about %s says what becomes of Ann', async (lines, line, words) => {
  const game = await campaignAfter([ANN, ...lines]);
  expect(await game.ask(await game.make(line))).toContain(words);
});

test('setting the clock back is not offered where it would be refused', async () => {
  const game = await campaignAfter([ANN]);
  const advance = await game.make('/time advance by:10y');
  await game.run('/family birth name:Kid parents:Ann');
  expect(await game.ask(advance)).toMatch(/put Kid on that clock\. Take that back first/);
});

test('a founding is taken back for the children who were born into the house', async () => {
  const game = await campaignAfter([`${ANN} kind:npc`]);
  const founding = await game.make('/family house character:Ann name:Vane');
  await game.run('/family birth name:Kit parents:Ann');
  const houses = () => game.state().characters.map(({ house }) => house?.name);
  expect(houses()).toEqual(['Vane', 'Vane']);
  await game.takeBack(founding);
  expect(houses()).toEqual([undefined, undefined]);
});

test("with together, a party whose advance is taken back still keeps up with the world's date", async () => {
  const game = await campaignAfter(['/party add name:Red', '/campaign edit together:true']);
  const ahead = await game.make('/time advance by:20d party:Red');
  await game.run('/time advance by:5d');
  await game.takeBack(ahead);
  expect((await game.result('/time show party:Red')).date).toEqual(date(6, 'March', 1650));
});

test('a removed character comes back, as old as the years since have made them', async () => {
  const game = await campaignAfter([ANN]);
  const removal = await game.make('/character remove character:Ann');
  await game.run('/time advance by:12y');
  await game.takeBack(removal);
  expect(await game.sheet('Ann')).toMatchObject({ age: 42, scores: { str: 15 } });
});

describe('the log', () => {
  test('lists who did what, newest first, by character or by party, and never uses a number twice', async () => {
    const game = await campaignAfter([ANN, '/party add name:Red']);
    await game.run('/character add name:Bob race:human age:20', 'bob');
    const undone = await game.make('/time advance by:1d party:Red');
    await game.run('/campaign undo');
    expect(await game.make('/time advance by:2d party:Red')).toBe(undone + 1);
    const actions = async (filter: string) =>
      (await game.result(`/campaign log ${filter}`)).changes.map(({ action, actor }) => `${actor}: ${action}`);
    expect(await actions('character:Bob')).toEqual(['bob: adding Bob']);
    expect(await actions('party:Red')).toEqual([
      'gm: the advance of Red from 1 March 1650 to 3 March 1650',
      'gm: adding the party Red',
    ]);
    expect(await game.refusal('/campaign log', 'bob')).toContain('Only a GM');
  });

  test('says what an edit altered, and finds a character or a party that is gone', async () => {
    const game = await campaignAfter([
      ANN,
      '/party add name:Red',
      '/character edit character:Ann tags:guild str:9',
      '/character remove character:Ann',
      '/party remove party:Red',
    ]);
    const actions = async (filter: string) =>
      (await game.result(`/campaign log ${filter}`)).changes.map(({ action }) => action);
    expect(await actions('character:ann')).toEqual(['removing Ann', 'an edit of Ann (scores, tags)', 'adding Ann']);
    expect(await actions('party:red')).toEqual(['removing the party Red', 'adding the party Red']);
    expect(await game.ask(5)).toContain('Red is a party again, on 1 March 1650.');
  });

  test("counts each campaign's changes from 1", async () => {
    const game = await campaignAfter([ANN, GHOST]);
    await game.run('/campaign start name:Other rules:myworld date:1650');
    expect(await game.make(ANN)).toBe(1);
  });

  test('keeps the latest changes, and refuses a number that has dropped out', async () => {
    setLimits({ undoableChanges: 3 });
    const game = await campaignAfter([ANN]);
    const oldest = await game.make(GHOST);
    for (const days of [1, 2, 3]) await game.run(`/time advance by:${days}d`);
    expect((await game.result('/campaign log')).changes).toHaveLength(3);
    expect(await game.ask(oldest)).toContain(`There is no change ${oldest}`);
  });

  test('no longer names someone who has left', async () => {
    const game = await campaignAfter([]);
    await game.run('/character add name:Wren race:human age:20', 'bob');
    await game.run('/campaign leave confirm:true', 'bob');
    const { result, text } = await game.run('/campaign log');
    expect(result.changes).toMatchObject([{ action: 'adding Wren', actor: null }]);
    expect(text).toContain('by someone who has left');
  });

  test.each([1, 2])('lists the steps that format %i stored, and takes each back or says why not', async (version) => {
    const game = openTerminal();
    fixturesOf(version).writeDatabase(game.path);
    const [{ name }] = game.app.db.all("SELECT name FROM campaigns WHERE server = 'terminal'");
    await game.run(`/campaign use name:${name}`);
    const { changes } = await game.result('/campaign log');
    const before = game.state();
    let accepted = 0;
    for (const { id } of changes) {
      const { ok, error } = await game.answer(`/campaign undo change:${id} confirm:true`);
      if (!ok) expect(error).toContain('cannot be taken back');
      if (!ok) continue;
      accepted++;
      await game.run('/campaign undo');
      expect(game.state()).toEqual(before);
    }
    expect([game.reported, accepted > 0]).toEqual([[], true]);
  });
});

describe('on Discord', () => {
  const pick = async (game, action: string) => {
    const { menu } = (await game.run('/campaign log')).messages[0].reply;
    const { value } = menu.options.find(({ label }) => label.includes(action));
    return game.send({ type: 'button', id: menu.id, values: { choice: value } });
  };
  const postsIn = (outcome) => outcome.messages.filter(({ to }) => to === 'table' || to === 'here');

  test('the menu asks first, and the table hears of the visible only, with no number', async () => {
    const game = await campaignOnDiscord('myworld', [
      `${ANN} player:${ALICE}`,
      '/character add name:Shade race:human age:30 hidden:true',
      '/character magic character:Ann, Shade years:20 cause:ghost',
      '/time advance by:1y',
    ]);
    const question = await pick(game, 'Ghost');
    expect(wordsOf(question)).toMatch(/^Take back change 3\?/);
    const done = await game.press(question, 'Take it back');
    const heard = wordsOf({ type: 'done', messages: postsIn(done) }) + game.takeQueued().table;
    expect(heard).toContain('Ann is now 31, Mature (was 51, Middle aged)');
    expect(heard).not.toMatch(/Shade|hange 3/);
  });

  test("an advance that a player's character joined after is put right by setting the clock back", async () => {
    const game = await campaignOnDiscord('myworld', ['/time advance by:10m']);
    const tuck = { type: 'command', name: 'character add', raw: { name: 'Tuck', race: 'human', age: '20' } };
    await game.send(tuck, { user: ALICE }, { names: { [ALICE]: 'Fay' } });
    expect(await game.say('/campaign undo change:2')).toContain("This removes Tuck, Fay's character.");
    const refusal = await game.type('/campaign undo change:1');
    expect(refusal.message).toMatch(/You can set the clock back instead, with \/time back/);
    await game.send({ type: 'button', id: refusal.buttons[0].id });
    expect(await game.say('/time show')).toContain('1 March 1650');
    expect(await game.say('/character list')).toContain('Tuck');
    expect((await game.send({ type: 'button', id: refusal.buttons[0].id })).message).toContain('has moved since');
  });

  test('a spell that is applied again is as secret as it was', async () => {
    const game = await campaignOnDiscord('myworld', [
      ANN,
      '/character edit character:Ann hidden:true',
      GHOST,
      '/character magic character:Ann years:1 cause:a pact',
      '/campaign undo change:2 confirm:true',
      '/character magic character:Ann cause:haste',
      '/campaign undo change:3 confirm:true',
    ]);
    const history = await game.say('/character history character:Ann', BOB);
    expect([history.includes('a pact'), /haste.*31 → 32/i.test(history)]).toEqual([false, true]);
  });

  test('the table hears nothing of a secret that is taken back', async () => {
    const game = await campaignOnDiscord('myworld', [ANN, '/fate set character:Ann age:99', '/time advance by:20y']);
    const history = await game.say('/character history character:Ann', BOB);
    const done = await game.press(await pick(game, 'Setting the fate'), 'Take it back', GM);
    expect([postsIn(done), game.takeQueued().table]).toEqual([[], '']);
    expect(await game.say('/character history character:Ann', BOB)).toBe(history);
  });
});
