import { describe, expect, test } from 'vitest';
import { commands } from '../../commands/index.js';
import { registrationOf } from '../../src/discord/registration.js';
import { ALICE, BOB } from '../e2e/payloads.js';
import { campaignOnDiscord, wordsOf } from '../support/on-discord.js';
import { openTerminal, startCampaign } from '../support/terminal.js';
import { times } from '../support/times.js';

const TAO = 'rules:tao date:1 March 1650';
const ANN = '/character add name:Ann race:human age:30 con:12';
const countOf = (text: string, words: string) => text.split(words).length - 1;

describe('a reply says a thing once', () => {
  test("an old newcomer's past checks are one line, with their dice in the history", async () => {
    const game = await startCampaign(TAO);
    const { text } = await game.run('/character add name:Borin race:dwarf age:84 con:16');
    const history = (await game.run('/character history character:Borin')).text;
    const passed = countOf(history, 'which counts as passed');
    expect(passed).toBeGreaterThan(5);
    expect(text).toContain(`Borin counts as having passed ${passed} earlier fate checks.`);
    expect(text.split('\n').length).toBeLessThan(20);
    expect([text, history].map((each) => countOf(each, 'reconstruct'))).toEqual([1, 1]);
  });

  test('a check that is survived', async () => {
    const game = await startCampaign(TAO);
    await game.run('/character add name:Borin race:dwarf age:60 con:16');
    await game.run('/time advance by:9y');
    const { text } = await game.run('/fatecheck character:Borin dice:1');
    expect([countOf(text, 'survives the fate check'), countOf(text, 'd100')]).toEqual([1, 1]);
  });

  test('what a seal is, at the first that the table sees', async () => {
    const game = await startCampaign();
    const lines = ['/character add name:Spy race:elf age:200 hidden:true', ANN, '/family birth name:Kit parents:Ann'];
    const explained = [];
    for (const line of lines) explained.push((await game.run(line)).text.includes('A sealed fate is'));
    expect(explained).toEqual([false, true, false]);
  });
});

describe("what is a GM's is marked", () => {
  test('in the slash menu', () => {
    const entries = registrationOf(commands).flatMap(({ name, options }) =>
      options.filter(({ type }) => type === 1).map((each) => [`${name} ${each.name}`, each.description]),
    );
    const marked = entries.filter(([, description]) => description.startsWith('GM: ')).map(([name]) => name);
    expect(marked).toEqual(expect.arrayContaining(['time advance', 'campaign delete', 'fate show']));
    expect(marked).not.toContain('character add');
  });

  test('on the buttons that the table sees', async () => {
    const game = await campaignOnDiscord('tao', [`${ANN.replace('30', '60')} player:${ALICE}`, '/time advance by:9y']);
    await game.run('/fatecheck character:Ann dice:1');
    await game.run('/campaign panel');
    const labels = game.takeQueued().replies.flatMap(({ buttons = [] }) => buttons.map(({ label }) => label));
    expect(labels).toEqual(['Continue (GM)', 'Add my character', 'My characters', 'Advance (GM)']);
  });
});

test('/help has a few buttons, and a menu of its topics', async () => {
  const game = await campaignOnDiscord('tao');
  const { buttons, menu } = (await game.run('/help')).messages[0].reply;
  expect(buttons).toHaveLength(3);
  for (const { value } of menu.options) {
    expect(await game.send({ type: 'button', id: menu.id, values: { choice: value } }), value).toMatchObject({
      replaces: true,
    });
  }
});

test("a starting age under Smolensk's rules says why an elf is so young", async () => {
  const game = openTerminal();
  expect((await game.run('/startingage race:elf class:fighter')).text).toMatch(/live as long as humans.*rules:1e/);
  for (const options of ['race:human', 'race:elf rules:1e'])
    expect((await game.run(`/startingage class:fighter ${options}`)).text).not.toContain('rules:1e');
});

describe('a reply names', () => {
  test('the clock of the party that it is about', async () => {
    const game = await startCampaign();
    await game.run(ANN);
    await game.run('/party add name:Blue characters:Ann date:5 March 1650');
    for (const line of [
      '/character list party:Blue',
      '/character list party:Blue status:dead',
      '/character history character:Ann',
    ])
      expect((await game.run(line)).text, line).toContain('Saltmarsh · Blue: 5 March 1650');
  });

  test('a party that stands still beside a running clock, with the command', async () => {
    const game = await startCampaign();
    expect((await game.run('/party add name:Red')).text).not.toContain('stands still');
    await game.run('/time auto party:main');
    expect((await game.run('/party add name:Blue')).text).toMatch(/Blue stands still.*\/time auto party:Blue/);
  });

  test('the new player, and who was moved, but not a hidden companion', async () => {
    const game = await campaignOnDiscord('myworld', [
      ANN,
      '/character add name:Spy race:elf age:200 hidden:true',
      '/party add name:Red',
    ]);
    await game.run(`/character edit character:Ann player:${BOB}`);
    expect(game.takeQueued().table).toContain(`Ann is now played by @${BOB}`);
    await game.run('/party move character:Ann, Spy party:Red');
    await game.run('/campaign undo');
    expect(game.takeQueued().table).toContain('the move of Ann to Red');
  });

  test('/roster link, to a player whose characters may be waiting for it', async () => {
    const game = await campaignOnDiscord('myworld');
    const mine = async () => wordsOf(await game.send({ type: 'button', id: 'mine:1:-1' }, { user: ALICE }));
    expect(await mine()).toContain('You have none here yet');
    const bytes = Buffer.from('Name,Race,Age,Player\nAnn,human,30,Alice\n');
    await game.run('/roster import confirm:true', {}, { file: bytes });
    expect(await mine()).toContain('ask a GM for /roster link');
  });
});

describe('a refusal gives the true cause', () => {
  test.each([
    ['/deathage race:humna', /Nearest: Human\./],
    ['/time advance party:Red by:1d', /none yet.*\/party add/],
    ['/time advance to:today', /Write the date itself.*\/time show/],
  ])('%s', async (line, cause) => {
    const game = await startCampaign();
    expect(await game.refusal(line)).toMatch(cause);
  });

  test('of an age too great under a death age', async () => {
    const game = await startCampaign();
    const refusal = await game.refusal('/character add name:Old race:elf birthday:1 May -4000');
    expect(refusal).toContain('The most that can be entered is 5,000');
    expect(refusal).not.toContain('fate check');
  });

  test('of a spreadsheet where JSON is wanted', async () => {
    const game = await startCampaign();
    const [csv, broken] = [game.file('Name,Race\nAnn,human\n'), game.file('{"a": 1,\n')];
    for (const command of ['/campaign import', '/campaign rules']) {
      expect(await game.refusal(`${command} file:${csv}`)).toMatch(/is a spreadsheet.*\/roster import/);
      expect(await game.refusal(`${command} file:${broken}`)).toContain('not valid JSON');
    }
  });

  test('of a race that could be two, in the join form', async () => {
    const game = await campaignOnDiscord('myworld');
    const values = { name: 'Ann', race: 'H-Elf', age: '30' };
    expect((await game.send({ type: 'button', id: 'join:1', values })).message).toMatch(/could be .*Elf or .*elf/i);
  });
});

test('a roster full of unknown fathers goes in without those links, and the preview gives the nearest name', async () => {
  const game = await startCampaign();
  const rows = times(30, (n) => `Kit ${n},human,5,Aldrik`);
  const file = game.file(['Name,Race,Age,Father', 'Aldric,human,40,', ...rows].join('\n'));
  const preview = await game.refusal(`/roster import file:${file}`);
  expect(preview).toMatch(/Add 31 characters.*Links left out.*“Aldrik” \(nearest: Aldric\).* \d+ more/s);
});

test("a secret about one party's character is dated by that party's clock", async () => {
  const game = await startCampaign();
  await game.run('/party add name:Red date:1 March 1660');
  for (const line of [
    `${ANN} party:Red`,
    '/character add name:Spy race:elf age:200 hidden:true party:Red',
    '/fate show character:Ann',
    '/fate set character:Ann age:90',
    '/fate reveal character:Ann to:alice',
    '/character magic character:Spy cause:haste',
    '/character history character:Spy',
  ]) {
    const footers = (await game.run(line)).text.match(/^Saltmarsh · [^·]*/gm);
    expect(new Set(footers), line).toEqual(new Set(['Saltmarsh · Red: 1 March 1660 ']));
  }
});
