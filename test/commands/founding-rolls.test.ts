import { describe, expect, test } from 'vitest';
import { suggestValues } from '../../src/runtime/dispatch.js';
import { ALICE, OTHER_SERVER } from '../e2e/payloads.js';
import { campaignOnDiscord, wordsOf } from '../support/on-discord.js';
import { openTerminal, startCampaign } from '../support/terminal.js';

describe('/fatecheck con: from a player whose check is due', () => {
  const dueFor = (...names: string[]) =>
    campaignOnDiscord(
      'tao',
      names.flatMap((name) => [
        `/character add name:${name} race:human age:70 con:8 player:${ALICE}`,
        `/fate set character:${name} date:1 March 1650`,
      ]),
    );
  const checksRolled = (game) => game.state().characters.map(({ rolls }) => rolls.check ?? 0);

  test.each(['con:8', 'con:8 label:here goes', 'con:8 character:Ann'])('rolls it with %s', async (options) => {
    const game = await dueFor('Ann');
    expect(await game.say(`/fatecheck ${options}`, ALICE)).not.toContain('does not affect the campaign');
    expect(checksRolled(game)).toEqual([1]);
  });

  test.each([
    [['Ann'], 'con:18', 'Constitution 8 on the sheet and not 18'],
    [['Ann', 'Bea'], 'con:8', 'checks due for Ann and Bea'],
  ])('rolls nothing for %j with %s, and offers the buttons', async (names, options, cause) => {
    const game = await dueFor(...names);
    const refusal = await game.type(`/fatecheck ${options}`, { user: ALICE });
    expect([refusal.type, wordsOf(refusal)]).toEqual(['refusal', expect.stringContaining(cause)]);
    expect(refusal.buttons.map(({ label }) => label)).toEqual(names.map((name) => `Roll for ${name}`));
    expect(checksRolled(game)).toEqual(names.map(() => 0));
    await game.press(refusal, 'Roll for Ann', ALICE);
    expect(checksRolled(game)[0]).toBe(1);
  });
});

describe('a race from other rules', () => {
  test.each([
    ['/deathage race:tiefling', 'D&D 5e'],
    ['/deathage race:Tengus', 'Pathfinder 1st edition'],
    ['/startingage race:goliath', 'D&D 5e'],
    ['/odds race:kitsune', 'Pathfinder 1st edition'],
    ['/deathage race:drow', 'MyWorld'],
    ['/deathage race:lightfoot halfling', 'MyWorld'],
  ])('%s rolls outside a campaign, and names %s', async (line, rules) => {
    expect((await openTerminal().run(line)).text).toContain(rules);
  });

  test('is still refused under rules that were asked for, and a short form is not guessed', async () => {
    const game = openTerminal();
    expect(await game.refusal('/deathage race:tiefling rules:1e')).toContain('It is in rules:5e');
    expect(await game.refusal('/deathage race:H-Elf')).toContain('could be');
    expect(await game.refusal('/deathage race:tieflin')).toContain('Nearest: Tiefling');
  });

  test('is refused in a campaign, with a command that works', async () => {
    const game = await startCampaign();
    const [command] = /\/deathage .*/.exec(await game.refusal('/deathage race:tiefling'));
    expect((await game.result(command)).rules).toBe('5e');
  });

  test('is suggested only outside a campaign', async () => {
    const game = await campaignOnDiscord('myworld');
    const suggested = (place) => suggestValues(game.app, game.requestOf(place), 'deathage', 'race', { race: 'tief' });
    expect([await suggested({ server: OTHER_SERVER }), await suggested({})]).toEqual([['Tiefling'], []]);
  });
});

test.each([
  ['myworld', 'Korobokuru Dwarf', 'Korobokuru (lives as Human)'],
  ['myworld', 'Kender Halfling', 'Kender (lives as Halfling)'],
  ['myworld', 'Irda Gray Elf', 'Irda (lives as Gray Elf)'],
  ['pathfinder', 'Duergar Dwarf', 'Duergar dies'],
  ['5e', 'Drow Elf', 'Drow dies'],
  ['myworld', 'Half-drow', 'Half-drow (lives as Half-elf)'],
  ['myworld', 'half Kagonesti', 'Half Kagonesti (lives as Half-elf)'],
  ['myworld', 'Half-moon elf', '(lives as Half-elf)'],
  ['myworld', '1/2 drow', '(lives as Half-elf)'],
  ['5e', 'Half-Eladrin', '(lives as Half-elf)'],
])('under %s, %s is read as %s', async (rules, race, label) => {
  expect((await openTerminal().run(`/deathage race:${race} rules:${rules}`)).text).toContain(label);
});

test('half of anything else is not a Half-elf', async () => {
  expect(await openTerminal().refusal('/deathage race:half-dwarf')).toContain('no race called');
});
