import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { commands } from '../../commands/index.js';
import { panelReply } from '../../src/announce/panel.js';
import { tableView } from '../../src/campaign/table-view.js';
import { suggestValues } from '../../src/runtime/dispatch.js';
import { runDueClocks } from '../../src/runtime/running-clocks.js';
import { loadCampaign } from '../../src/store/campaigns.js';
import { parseLine } from '../../src/terminal/parse-line.js';
import { exampleOf } from '../../src/toolkit/command.js';
import { ALICE, BOB, OTHER_CHANNEL, OTHER_SERVER } from '../e2e/payloads.js';
import { fixKey } from '../support/campaign-key.js';
import { queuedReplies } from '../support/outbox.js';
import { openScene } from '../support/scene.js';
import { scratchFolder } from '../support/scratch.js';
import { times } from '../support/times.js';

const SECRETS = /Hermit|\b4,?321\b|13 October/;

/** Alice is a GM, and Bob plays Ann. The scene has secrets of every kind, and leaves a button of every kind. */
async function openSecrets(rules: string) {
  const scene = openScene(join(scratchFolder(), 'lifethread.db'));
  onTestFinished(() => scene.app.db.close());
  const lines = [
    '/help',
    '/help topic:rulings',
    `/campaign start name:Saltmarsh rules:${rules} date:1 March 1650`,
    `/campaign gm user:${ALICE}`,
    `/character add name:Aldric race:human age:60 con:12 player:${BOB}`,
    `/character add name:Hermit race:elf age:60 con:12 hidden:true player:${BOB}`,
    ...times(20, (n) => `/character add name:Extra ${n} race:elf age:9 con:9`),
    ...(rules === 'tao'
      ? []
      : [
          '/character magic character:Hermit years:3000',
          '/fate set character:Aldric age:4321',
          '/fate strike day:13 October',
          '/character edit character:Aldric auto:true',
        ]),
    '/fate reveal character:Extra 1 confirm:true',
    '/party add name:Red',
    '/time advance by:20y confirm:true',
    '/character list',
    ...times(16, (n) => `/remind add text:Hermit ${n} in:${n + 1}y secret:true`),
    '/remind list',
    '/time history',
    '/time month',
    '/fate show',
    '/campaign log',
  ];
  const buttons = [];
  const gather = ({ messages = [] }) =>
    buttons.push(...messages.flatMap(({ reply }) => [...(reply.buttons ?? []), reply.menu ?? []].flat()));
  for (const line of lines) {
    const { name, raw } = parseLine(commands, line);
    gather(await scene.send({ type: 'command', name, raw }, {}, { confirmed: true }));
    // With fixed dice, no birthday or check falls on the secret day by chance.
    if (name === 'campaign start') fixKey(scene.app);
  }
  const press = async (kind: string, place = {}, values = undefined) =>
    gather(
      await scene.send({ type: 'button', id: buttons.find(({ id }) => id.startsWith(`${kind}:`)).id, values }, place),
    );
  gather({ messages: [{ reply: panelReply(tableView(loadCampaign(scene.app.db, 1))) }] });
  await press('mine');
  await press('mine', { user: BOB });
  await press('strides');
  await press('race', { user: BOB }, { race: 'elf' });
  await scene.run('/time advance by:1d party:Red');
  const advance = scene.app.db.get('SELECT max(id) AS id FROM changes').id;
  await scene.run('/character add name:Tuck race:elf age:9 con:9 party:Red');
  buttons.push(...(await scene.type(`/campaign undo change:${advance}`)).buttons);
  await scene.run('/time auto');
  scene.app.now = () => Date.now() + 40 * 86_400_000;
  await runDueClocks(scene.app, () => undefined);
  gather({ messages: queuedReplies(scene.app.db).slice(-1) });
  for (const user of [ALICE, BOB]) await scene.run('/campaign use name:Saltmarsh', { user });
  buttons.push((await scene.send({ type: 'command', name: 'campaign delete', raw: {} }, { user: ALICE })).buttons[0]);
  return { ...scene, buttons: buttons.map(({ id }) => id) };
}

const FILLED_IN = { name: 'New', race: 'elf', age: '9', scores: 'Con 3', cause: 'haste', by: '1d', choice: 'main' };

/** Each command as its example has it, and again about each character. */
function inputsOf(buttons: string[]) {
  const typed = commands.flatMap((command) => {
    const { name, raw } = parseLine(commands, exampleOf(command));
    const given = command.options.file?.required ? { ...raw, file: Buffer.from('name,race,age\nNew,elf,9') } : raw;
    const named = command.options.character ? ['Aldric', 'Hermit'].map((character) => ({ ...given, character })) : [];
    return [given, ...named].map((each) => ({ type: 'command', name, raw: each }));
  });
  return [
    ...typed,
    ...buttons.flatMap((id) => [undefined, FILLED_IN].map((values) => ({ type: 'button', id, values }))),
  ];
}

const IN_DM = { server: null, channel: '700000000000000009', managesServer: false };
const GONE = { hasLeft: async () => true, confirmed: true };
const STRANGERS = [
  ['an outsider, by DM', { ...IN_DM, user: '100000000000000099' }],
  ['the manager of another server', { user: '100000000000000099', server: OTHER_SERVER, channel: OTHER_CHANNEL }],
  ['a player who has left the server', { ...IN_DM, user: BOB }],
  ['a GM who has left the server', { ...IN_DM, user: ALICE }],
];

/** What was said, less what the caller typed and is only told back. */
const told = (outcome) => {
  const text = JSON.stringify(outcome).replace(/“[^”]*”/g, '');
  // An untracked roll has fresh dice, which may land on the secret day by chance.
  return / · seed [0-9a-f]{12}/.test(text) ? text.replaceAll('13 October', '') : text;
};

test('the scenes leave a button of every declared kind', async () => {
  const left = [...(await openSecrets('tao')).buttons, ...(await openSecrets('myworld')).buttons];
  const declared = commands.flatMap(({ buttons = [] }) => buttons.map(({ name }) => name));
  const neverShown = [...declared, 'confirm'].filter((kind) => !left.some((id) => id.split(':')[0] === kind));
  expect(neverShown).toEqual([]);
});

describe.each(['myworld', 'tao'])('under %s', (rules) => {
  test.each(STRANGERS)('%s can neither change the campaign nor read it', async (_who, place) => {
    const { app, send, requestOf, buttons } = await openSecrets(rules);
    const { revision } = loadCampaign(app.db, 1);
    // Leaving is theirs to do, and a campaign of their own would be found in place of this one.
    const inputs = inputsOf(buttons).filter(({ name }) => !/^campaign (leave|start)$/.test(name));
    for (const input of inputs) {
      const outcome = await send(input, place, GONE);
      expect(told(outcome), JSON.stringify(input)).not.toMatch(/Hermit|Extra|4,?321|salt=/);
      expect(loadCampaign(app.db, 1)?.revision, JSON.stringify(input)).toBe(revision);
    }
    for (const { name, options } of commands) {
      for (const option of Object.keys(options)) {
        const suggested = await suggestValues(app, requestOf(place, GONE), name, option, { [option]: '' });
        expect(suggested.join(), `${name} ${option}`).not.toMatch(/Hermit|Aldric|Extra/);
      }
    }
  });

  test('a GM who has been removed is a player like any other', async () => {
    const { app, run, send, requestOf, buttons } = await openSecrets(rules);
    await run(`/campaign gm user:${ALICE} remove:true`);
    const place = { user: ALICE, managesServer: false };
    const theirs = /^(campaign (leave|start|use|import)|character add|remind add)$/;
    for (const input of inputsOf(buttons).filter(({ name, id }) => !theirs.test(name) && !id?.startsWith('join'))) {
      const { revision } = loadCampaign(app.db, 1);
      expect(told(await send(input, place, { confirmed: true })), JSON.stringify(input)).not.toMatch(SECRETS);
      expect(loadCampaign(app.db, 1).revision, JSON.stringify(input)).toBe(revision);
    }
    for (const { name, options } of commands) {
      for (const option of Object.keys(options)) {
        expect((await suggestValues(app, requestOf(place), name, option, { [option]: '' })).join()).not.toMatch(
          /Hermit/,
        );
      }
    }
  });
});
