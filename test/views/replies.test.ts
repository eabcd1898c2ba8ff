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
    expect([text, history].map((each) => countOf(each, 'uses a ruling'))).toEqual([1, 1]);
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
    for (const line of lines) explained.push((await game.run(line)).text.includes('A fate is the age'));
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
    expect((await game.run('/party add name:Red')).text).not.toContain('does not move by itself');
    await game.run('/time auto party:main');
    expect((await game.run('/party add name:Blue')).text).toMatch(
      /Blue does not move by itself.*\/time auto party:Blue/,
    );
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

describe('a reply leads with what a player wants to know', () => {
  test("a player's character's death comes first, with the magic, the fate and the survivors", async () => {
    const game = await startCampaign();
    await game.run('/character add name:Edric race:human birthday:20 June 1591 deathage:71 deathday:4 May');
    await game.run('/family birth name:Kit parents:Edric');
    await game.run('/character magic character:Edric years:10');
    const { text } = await game.run('/time advance by:9y confirm:true');
    expect(
      text
        .split('\n')
        .filter((line) => !/^(\s|Seal|Opening)/.test(line))
        .slice(0, 8),
    ).toEqual([
      'Old age takes Edric',
      '† Edric, 20 June 1591 – 4 May 1653',
      'Died of old age at 71. Magic had added 10 years.',
      'Edric had a sealed fate, to die at 71, on 4 May.',
      'Survived by their child Kit.',
      '',
      'It is now Sunday, 4 May 1653.',
      '3 years and 64 days have passed since 1 March 1650.',
    ]);
    expect(countOf(text, 'old age at 71')).toBe(1);
  });

  test('a post has half of the seal, which /verify takes, and the sheet has all of it', async () => {
    const game = await startCampaign();
    const { text, result } = await game.run(ANN);
    const [, short] = /^Seal: (.*)/m.exec(text);
    expect(short).toBe(result.seal.slice(0, 32));
    expect((await game.run('/character show character:Ann')).text).toContain(result.seal);
    const { opening } = await game.result('/fate reveal character:Ann confirm:true');
    const verify = (seal: string) => `/verify seal:${seal} opening:${opening}`;
    expect(await game.result(verify(short))).toEqual({ valid: true });
    expect(await game.result(verify(result.seal.slice(32)))).toEqual({ valid: false });
    expect(await game.refusal(verify(short.slice(0, 31)))).toContain('32 or 64 characters');
  });

  test("a ruling is only a mark in the footer, but a house rule's note is shown", async () => {
    const game = await startCampaign();
    const dwarf = (await game.run('/deathage race:dwarf')).text.split('\n');
    expect(dwarf.filter((line) => /ruling/i.test(line))).toEqual([dwarf.at(-1)]);
    const races = [{ name: 'Mousefolk', lifespan: 40, note: 'They squeak.' }];
    await game.run(`/campaign rules file:${game.file({ version: 2, extends: 'myworld', races })}`);
    expect((await game.run('/deathage race:mousefolk')).text).toContain('\nThey squeak.\n');
  });

  test('a birth and a marriage are each said once', async () => {
    const game = await startCampaign('rules:tao date:1 March 1650');
    for (const name of ['Edric', 'Isolde']) await game.run(`/character add name:${name} race:human age:30 con:9`);
    expect(countOf((await game.run('/family link character:Edric spouse:Isolde')).text, 'is married to')).toBe(1);
    const { text } = await game.run('/family birth name:Ann parents:Edric, Isolde');
    expect([text.split('\n')[0], countOf(text, 'Edric')]).toEqual(['Ann is born to Edric and Isolde', 1]);
    expect((await game.run('/campaign undo change:3 confirm:true')).text).toMatch(
      /\n(Edric and Isolde|Isolde and Edric) are no longer married\.\n[^\n]*$/,
    );
  });

  test('an elf whom magic makes a child is called one in the news, as on the sheet', async () => {
    const game = await startCampaign();
    await game.run('/character add name:V race:elf age:200');
    expect((await game.run('/character magic character:V years:-170')).text).toContain('V is now a child, at 30');
    expect((await game.run('/character show character:V')).text).toContain('V, 30, Child');
  });

  test('a change of house rules names only what changed', async () => {
    const game = await startCampaign('rules:5e date:1 March 1650');
    const linesOf = async (options: string) =>
      (await game.run(`/campaign rules ${options}`)).text.split('\n').slice(1, -1);
    expect(await linesOf('shock:true')).toEqual(['Added: the system shock roll']);
    expect(await linesOf('shock:false')).toEqual(['Removed: the system shock roll']);
    expect(await linesOf('race:Elf lifespan:300')).toEqual(['Changed: the race Elf', expect.stringMatching(/^Elf: /)]);
  });

  test("nobody is told a fingerprint, score changes with no scores, or an NPC's birthday", async () => {
    const game = await startCampaign();
    const lines = [
      '/campaign start name:Quiet rules:1e date:1 March 1650',
      '/character add name:Ann race:human age:30',
      '/character add name:Tom race:human age:30 kind:npc',
    ];
    for (const line of lines) expect((await game.run(line)).text).not.toMatch(/fingerprint|Str|scores/);
    for (const line of ['/time advance by:1y', '/time show'])
      expect((await game.run(line)).text.match(/Ann|Tom/g)).toEqual(['Ann']);
  });
});

test.each([
  ['1 March 600', 'July 25,576', { year: 576, month: 'July', day: 25 }],
  ['1 March 1400', 'July 1,372', { year: 1372, month: 'July' }],
])('on %s, the birthday %s has the year that is nearer', async (today, birthday, born) => {
  const game = await startCampaign(`rules:1e date:${today}`);
  expect((await game.result(`/character add name:Ann race:human birthday:${birthday}`)).born).toMatchObject(born);
});
