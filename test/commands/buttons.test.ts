import { describe, expect, test } from 'vitest';
import { commands } from '../../commands/index.js';
import { buttonKind, defineButton } from '../../src/toolkit/button.js';
import { ALICE, GM } from '../e2e/payloads.js';
import { campaignOnDiscord, wordsOf } from '../support/on-discord.js';

const ANN = `/character add name:Ann race:human age:30 player:${ALICE}`;

describe('a button meets the same checks as typing', () => {
  /** A button that anyone may press, and that runs a command with whatever it is given. */
  async function pressFor(user: string, name: string, options: object) {
    const careless = defineButton(buttonKind('careless', {}), 'member', (_state, _campaign, context) =>
      context.run(name, options),
    );
    const scene = await campaignOnDiscord(
      'myworld',
      [ANN],
      [...commands, { ...commands[0], name: 'other', buttons: [careless] }],
    );
    return scene.send({ type: 'button', id: 'careless:1' }, { user });
  }

  test("a GM's option is refused to a player", async () => {
    const options = { character: 'Ann', age: 5 };
    expect(wordsOf(await pressFor(ALICE, 'character edit', options))).toContain('Only a GM can give age:');
    expect(wordsOf(await pressFor(GM, 'character edit', options))).toContain('30 → 5');
  });

  test("a GM's command is refused to a player", async () => {
    expect(wordsOf(await pressFor(ALICE, 'time advance', { by: '1d' }))).toContain('Only a GM of Saltmarsh');
  });

  test('a secret option makes the answer private', async () => {
    const options = { name: 'Bo', race: 'human', age: 20 };
    expect(await pressFor(GM, 'character add', options)).toMatchObject({ secretOptions: false });
    expect(await pressFor(GM, 'character add', { ...options, deathage: 70 })).toMatchObject({ secretOptions: true });
  });
});

describe('Haste them all', () => {
  const add = (name: string, more = '') => `/character add name:${name} race:human age:20 ${more}`;
  const agesIn = (scene) =>
    Object.fromEntries(scene.state().characters.map((each) => [each.name, 20 + each.magicYears]));
  const openMine = (scene) => scene.send({ type: 'button', id: 'mine:1:-1' });

  test('asks first, and ages the characters themselves, whatever their names spell together', async () => {
    const scene = await campaignOnDiscord('myworld', [add('Bo'), add('Cy'), add('Bo, Cy', `player:${ALICE}`)]);
    const question = await scene.press(await openMine(scene), 'Haste them all');
    expect(wordsOf(question)).toContain('It ages Bo and Cy by a year.');
    expect(agesIn(scene)).toEqual({ Bo: 20, Cy: 20, 'Bo, Cy': 20 });
    await scene.press(question, 'Haste them');
    expect(agesIn(scene)).toEqual({ Bo: 21, Cy: 21, 'Bo, Cy': 20 });
  });

  test('keeps to one party', async () => {
    const scene = await campaignOnDiscord('myworld', [add('Bo'), add('Cy'), '/party add name:Red characters:Cy']);
    await scene.press(await scene.press(await openMine(scene), 'Haste all in Red'), 'Haste them');
    expect(agesIn(scene)).toEqual({ Bo: 20, Cy: 21 });
  });

  test("asks the magic's question along with its own", async () => {
    const scene = await campaignOnDiscord('myworld', [add('Bo', 'deathage:20'), add('Cy')]);
    const file = Buffer.from(JSON.stringify({ version: 1, extends: 'myworld', deathAge: { mostYearsOver: 0 } }));
    await scene.run('/campaign rules', {}, { file });
    const question = await scene.press(await openMine(scene), 'Haste them all');
    expect(wordsOf(question)).toMatch(/It ages Bo and Cy by a year.*Bo will die of it/s);
    expect(wordsOf(await scene.press(question, 'Haste them'))).toMatch(/† Bo.*Died of old age at 21/s);
  });
});
