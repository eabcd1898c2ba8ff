import { expect, test } from 'vitest';
import { date, startCampaign } from '../../support/terminal.js';

/** Smolensk's John, with his first check set for 25 July 1653. */
async function withJohn() {
  const game = await startCampaign('rules:tao date:11 March 1651');
  await game.run('/character add name:John race:human age:61 birthday:11 March con:14 player:alice dice:6 6 6 5 5 14');
  return game;
}

const nextCheck = async (game, name = 'John') => (await game.result(`/character show character:${name}`)).nextCheck;

test("Smolensk's example, tracked: the check stops the clock, a survivor goes on, and a raising skips a line", async () => {
  const game = await withJohn();
  expect(await game.result('/time advance by:10y')).toMatchObject({ date: date(25, 'July', 1653), stopped: 'check' });
  expect(await game.refusal('/time advance by:1d')).toMatch(/until a fate check is rolled for John/);
  game.restart();
  const next = { line: 2, date: date(4, 'November', 1654) };
  expect(await game.result('/fatecheck character:John dice:94 1 2 3 4 5 10')).toMatchObject({
    survived: true,
    chance: 94,
    next,
  });
  await game.run('/campaign undo');
  expect(await game.result('/fatecheck character:John dice:95')).toMatchObject({ survived: false, alive: false });
  expect((await game.result('/character raise character:John dice:1 1 1 1 6')).nextCheck).toEqual({
    line: 3,
    date: date(1, 'December', 1653),
  });
});

test('a whole life: no check before 61, then one after another until death', async () => {
  const game = await startCampaign('rules:tao date:1 March 1650');
  await game.run('/character add name:Ann race:elf age:59 birthday:2 March con:10', 'alice');
  await game.run('/time advance by:1y');
  expect(await nextCheck(game, 'Ann')).toBeUndefined();
  let alive = true;
  for (let line = 1; alive; line++) {
    await game.run('/time advance by:100y');
    const { nextCheck: due, scores } = await game.result('/character show character:Ann');
    expect(due.line).toBe(Math.min(line, 25));
    const { result, dice } = await game.run('/fatecheck', 'alice');
    expect(result).toMatchObject({ chance: 80 + scores.con, survived: dice[0].face <= 80 + scores.con });
    alive = result.alive;
  }
  expect((await game.run('/character history character:Ann')).text).toMatch(/Dies of old age.*Con 10 → 9/s);
});

test('a check uses the present Constitution, after a birthday on the same day', async () => {
  const game = await withJohn();
  await game.run('/character edit character:John age:90 con:10');
  await game.run('/fate set character:John line:4 date:11 March 1652');
  await game.run('/time advance by:2y');
  expect(await game.run('/fatecheck character:John dice:89')).toMatchObject({
    result: { chance: 89, next: { line: 5 } },
    text: expect.stringContaining('uses a ruling'),
  });
});

test('a dwarf cleric who starts past 61 rolls from that birthday, and earlier checks count as passed', async () => {
  const game = await startCampaign('rules:tao date:1 March 1650');
  const { result, dice } = await game.run(
    '/character add name:Dorn race:dwarf class:cleric con:12 dice:4 4 1  1 1 1 1 1 1  10 10 10 10 10 1',
  );
  expect(result).toMatchObject({ age: 65, scores: { con: 11 }, nextCheck: { line: 2, date: date(3, 'August', 1650) } });
  expect(dice.filter(({ sides }) => sides === 100)).toEqual([]);
});

test('magic starts the checks from its own day, leaves a pending date alone, and drops it for the young', async () => {
  const game = await startCampaign('rules:tao date:1 March 1650');
  await game.run('/character add name:Ann race:human age:55 birthday:1 June con:12');
  const first = { line: 1, date: date(2, 'August', 1650) };
  expect((await game.result('/character magic character:Ann years:10 dice:1 1 1 1 1 1')).nextCheck).toEqual(first);
  expect((await game.result('/character magic character:Ann years:5')).nextCheck).toEqual(first);
  await game.run('/fate set character:Ann line:7');
  expect((await game.result('/character magic character:Ann years:-15')).nextCheck).toBeUndefined();
  await game.run('/time advance to:1 June 1655');
  expect((await nextCheck(game, 'Ann')).line).toBe(7);
});

test('a late raising counts from today', async () => {
  const game = await withJohn();
  for (const line of ['/time advance by:10y', '/fatecheck character:John dice:00', '/time advance to:1 March 1670'])
    await game.run(line);
  expect((await game.result('/character raise character:John dice:1 1 1 1 1')).nextCheck).toEqual({
    line: 3,
    date: date(2, 'July', 1670),
  });
});

test('another death skips no line, and a check that passed meanwhile is due on the day of the raising', async () => {
  const game = await withJohn();
  await game.run('/character died character:John');
  expect((await game.result('/time advance to:1 March 1660')).stopped).toBeNull();
  const raised = await game.run('/character raise character:John');
  expect(raised.result.nextCheck).toEqual({ line: 1, date: date(1, 'March', 1660) });
  expect(raised.text).toContain('/fatecheck character:John');
});

test('a tracked check is rolled once, by its player or a GM, with nothing to tilt it', async () => {
  const game = await withJohn();
  expect(await game.refusal('/fatecheck character:John', 'alice')).toMatch(/no check due.*25 July 1653/);
  await game.run('/time advance by:10y');
  for (const option of ['seed:1', 'line:2', 'date:1 May 1660', 'secret:true']) {
    expect(await game.refusal(`/fatecheck character:John ${option}`)).toMatch(
      /Leave out \w+: when you roll for a character/,
    );
  }
  expect(await game.refusal('/fatecheck dice:1', 'alice')).toMatch(/Only a GM/);
  expect(await game.refusal('/fatecheck character:John', 'bob')).toMatch(/not your character/);
  expect((await game.run('/fatecheck', 'bob')).text).toMatch(/does not affect the campaign/);
  const rolled = await game.run('/fatecheck', 'alice');
  await game.run('/campaign undo confirm:true');
  expect((await game.run('/fatecheck character:John')).dice).toEqual(rolled.dice);
});

test("nonstop rolls the checks; a hidden character's are always rolled, and never stop the clock", async () => {
  const game = await startCampaign('rules:tao date:1 March 1650');
  await game.run('/character add name:Spy race:human age:60 con:5 hidden:true');
  expect((await game.result('/time advance by:100y')).stopped).toBeNull();
  await game.run('/character add name:Ann race:human age:60 con:5');
  expect(await game.result('/time advance by:100y nonstop:true')).toMatchObject({
    date: date(1, 'March', 1850),
    stopped: null,
  });
  expect((await game.result('/character list')).characters.map(({ alive }) => alive)).toEqual([false, false]);
});

test('a pending check stands through a change of lines, which undo takes back', async () => {
  const game = await withJohn();
  await game.run('/campaign rules lines:1d4 1d6');
  expect(await nextCheck(game)).toEqual({ line: 1, date: date(25, 'July', 1653) });
  expect((await game.run('/nextcheck from:1 May 1650 line:2')).dice.map(({ sides }) => sides)).toEqual([6, 30]);
  await game.run('/campaign undo');
  expect((await game.run('/nextcheck from:1 May 1650 line:2')).dice).toHaveLength(6);
});

test('house rules can move the first check and the base chance', async () => {
  const game = await startCampaign('rules:tao date:1 March 1650');
  await game.run('/character add name:Ann race:human age:55 con:10');
  await game.run(
    `/campaign rules file:${game.file({ version: 1, extends: 'tao', fateChecks: { firstAge: 50, baseChance: 60 } })}`,
  );
  await game.run('/time advance by:6y');
  expect((await game.result('/fatecheck')).chance).toBe(70);
});

test('two changes at once are made in turn, and hidden checks past a limit are counted', async () => {
  const game = await startCampaign('rules:tao date:1 March 1650');
  for (let n = 0; n < 60; n++) await game.run(`/character add name:Spy ${n} race:human age:60 con:30 hidden:true`);
  await Promise.all([
    game.run('/time advance by:1000y'),
    game.run('/character add name:Late race:human age:20 con:10 hidden:true'),
  ]);
  expect((await game.run('/character history character:Spy 11')).text).toMatch(/too many to list/);
  expect(game.state().characters.filter(({ death }) => !death)).toMatchObject([{ name: 'Late' }]);
});

test('growing older never drops a pending check, even under the age at which a house rule now starts them', async () => {
  const game = await withJohn();
  const pending = await nextCheck(game);
  await game.run(`/campaign rules file:${game.file({ version: 1, extends: 'tao', fateChecks: { firstAge: 70 } })}`);
  for (const line of ['magic cause:haste', 'edit age:65', 'edit race:dwarf', 'died', 'raise']) {
    await game.run(`/character ${line} character:John`);
  }
  expect(await nextCheck(game)).toEqual(pending);
});

test('an undone check stays in the text of the history, marked, and leaves its dice', async () => {
  const game = await withJohn();
  for (const line of ['/time advance by:10y', '/fatecheck character:John dice:97', '/campaign undo'])
    await game.run(line);
  const { text, dice } = await game.run('/character history character:John', 'bob');
  expect(text).toMatch(/Fails the fate check \(undone\)\.\n +d100 +97/);
  expect(dice.filter(({ sides }) => sides === 100)).toEqual([]);
});

test('the dead have no next check on show', async () => {
  const game = await withJohn();
  await game.run('/character died character:John');
  expect((await game.run('/character show character:John')).text).not.toMatch(/Next check|25 July/);
});

test("a tracked check's label is shown", async () => {
  const game = await withJohn();
  await game.run('/time advance by:10y');
  expect((await game.run('/fatecheck label:after the feast', 'alice')).text).toContain('after the feast');
});
