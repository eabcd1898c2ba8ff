import { join } from 'node:path';
import { expect, test } from 'vitest';
import { characterById } from '../../../src/campaign/cast.js';
import { isEventOfBody } from '../../../src/campaign/event-types.js';
import { loadCampaign } from '../../../src/store/campaigns.js';
import { type Random, randomFrom } from '../../simulation/random.js';
import { fixKey } from '../../support/campaign-key.js';
import { wordsOf } from '../../support/on-discord.js';
import { sampleSize } from '../../support/samples.js';
import { openScene } from '../../support/scene.js';
import { scratchFolder } from '../../support/scratch.js';
import { expectSame, livesIn, stateOf } from '../../support/stored.js';

const CAST = ['Ann', 'Bob', 'Cy', 'Di', 'Ed'];
const CLOCKS = ['Main', 'Red', 'Blue'];
const HISTORIES = Number(process.env.HISTORIES ?? sampleSize(12, 40));

/** One command. `each` is those whom it is for, since a take-back may do away with it for some of them alone. */
interface Step {
  each: string[];
  lines(each: string[]): string[];
  number?: number;
}

const once = (line: string): Step => ({ each: ['all'], lines: () => [line] });

function advance(clocks: string[], days: number): Step {
  const line = (party: string) => `/time advance by:${days}d nonstop:true party:${party}`;
  return { each: clocks, lines: (each) => (each.length === CLOCKS.length ? [line('all')] : each.map(line)) };
}

/** A character is named by a tag of their own, which no renaming alters. */
function drawStep(random: Random, count: number): Step {
  const [one, other] = [random.pick(CAST), random.pick(CAST)];
  const who = `character:is${one} (tag)`;
  // A spell keeps its faces, which a campaign without the earlier spell would not roll. The seeded run checks those.
  const years = random.pick(['20', '3', '-5', '2 days:100']);
  const steps = [
    ...Array(7).fill(advance([random.pick(CLOCKS)], random.int(1, 2500))),
    advance(CLOCKS, random.int(1, 900)),
    ...Array(4).fill({
      each: [...new Set([one, other])],
      lines: (each) => [`/character magic years:${years} character:${each.map((name) => `is${name} (tag)`)}`],
    }),
    once(`/character edit ${who} age:${random.int(20, 80)}`),
    once(`/character edit ${who} con:${random.int(3, 18)}`),
    once(`/character edit ${who} race:${random.pick(['human', 'half-orc'])}`),
    once(`/character edit ${who} name:${one} ${count}`),
    once(`/character edit ${who} hidden:${random.chance(0.5)}`),
    once(`/character ${random.pick(['died', 'pause', 'resume', 'remove'])} ${who}`),
    once(`/character raise character:${one}`),
    once(`/fate set character:${one} age:${random.int(40, 70)}`),
    once(`/party move ${who} party:${random.pick(CLOCKS)}`),
    once(`/character add name:New ${count} race:human age:50 con:12 party:${random.pick(CLOCKS)}`),
    once(`/remind add text:Note ${count} on:1 May ${random.int(1651, 1675)} party:${random.pick(CLOCKS)}`),
    once(`/remind add text:Rent ${count} on:1 May ${random.int(1651, 1675)} every:1y character:${one}`),
    once(
      random.pick([
        '/campaign edit locked:true',
        `/party edit party:Blue channel:30000000000000001${count % 10}`,
        '/campaign rules scores:false',
        `/campaign rules oldage:${random.chance(0.5)}`,
        '/fate strike day:4 May',
      ]),
    ),
  ];
  return { ...random.pick(steps) };
}

async function openTable(rules: string) {
  const scene = openScene(join(scratchFolder(), 'lifethread.db'));
  const { db } = scene.app;
  const play = (line: string) => scene.type(`${line} confirm:true`);
  await scene.run(`/campaign start name:A rules:${rules} date:1 March 1650`);
  db.run('PRAGMA synchronous = OFF');
  fixKey(scene.app);
  for (const name of ['Red', 'Blue']) await scene.run(`/party add name:${name}`);
  for (const [index, name] of CAST.entries()) {
    await scene.run(
      `/character add name:${name} tags:is${name} race:human age:${30 + 7 * index} str:16 con:14 party:${CLOCKS[index % 3]}`,
    );
  }
  const state = () => {
    const campaign = loadCampaign(db, 1);
    const inOrder = (list) => list.toSorted((a, b) => a.id.localeCompare(b.id));
    const parties = campaign.parties.map((party) => ({ ...party, claim: 0 }));
    return stateOf({ ...campaign, parties, reminders: inOrder(campaign.reminders) });
  };
  // A renaming or a move stays in the history as it was made, on whatever date the clock then showed.
  const lives = () =>
    livesIn(db)
      .filter((event) => isEventOfBody(event) && characterById(loadCampaign(db, 1), event.character))
      .map((event) => JSON.stringify(event))
      .sort();
  return { ...scene, play, state, lives, db, lastNumber: () => db.get('SELECT max(id) AS id FROM changes').id };
}

/** The steps without those that a question says will go. */
function withoutListed(steps: Step[], number: number, question: string): Step[] {
  const listed = new Map(
    [...question.matchAll(/• Change (\d+),.*?(?:\(for (.*) alone\))?$/gm)].map(([, id, alone]) => [Number(id), alone]),
  );
  listed.set(number, undefined);
  return steps
    .map((step) =>
      listed.has(step.number)
        ? { ...step, each: step.each.filter((name) => listed.get(step.number)?.includes(name) === false) }
        : step,
    )
    .filter(({ each }) => each.length > 0);
}

async function expectAsIfNeverMade(table, rules: string, steps: Step[], story: string[]) {
  const other = await openTable(rules);
  for (const line of steps.flatMap((step) => step.lines(step.each))) await other.play(line);
  expectSame(table.state(), other.state(), story.join('\n'));
  expectSame(table.lives(), other.lives(), `the histories, after\n${story.join('\n')}`);
  other.db.close();
}

const LISTED_REASON =
  /on that clock|(house rules|struck days) again|altered the same|which removed|in that party|back in time across|gave the name/;

/** Plays a history, with a few take-backs on the way, and says of each whether it was accepted. */
async function playHistory(seed: string): Promise<boolean[]> {
  const random = randomFrom(seed);
  const rules = random.pick(['myworld', 'tao']);
  const table = await openTable(rules);
  const story = [`${seed}, under ${rules}`];
  const accepted = [];
  let steps: Step[] = [];
  const playStep = async (step: Step) => {
    const [line] = step.lines(step.each);
    if ((await table.play(line)).type !== 'done') return;
    steps.push({ ...step, number: table.lastNumber() });
    story.push(`${table.lastNumber()} ${line}`);
  };

  for (let round = 0; round < 3; round++) {
    for (let count = 0; count < 7; count++) await playStep(drawStep(random, 7 * round + count));
    // What happened out of sight stays there, even if the hiding is taken back.
    const { number } = random.pick(steps.filter((step) => !step.lines(step.each)[0].includes('hidden:')));
    const asked = await table.type(`/campaign undo change:${number}`);
    accepted.push(asked.type === 'question');
    story.push(`take back ${number}: ${wordsOf(asked)}`);
    if (asked.type !== 'question') {
      expect(asked.message, story.join('\n')).toMatch(/In the way is change \d+/);
      expect(asked.message, story.join('\n')).toMatch(LISTED_REASON);
      continue;
    }
    const before = { state: stateOf(loadCampaign(table.db, 1)), lives: livesIn(table.db) };
    await table.play(`/campaign undo change:${number}`);
    await table.run('/campaign undo');
    expectSame({ state: stateOf(loadCampaign(table.db, 1)), lives: livesIn(table.db) }, before, 'after a plain undo');

    await table.play(`/campaign undo change:${number}`);
    steps = withoutListed(steps, number, asked.text);
    await expectAsIfNeverMade(table, rules, steps, story);
  }
  table.db.close();
  return accepted;
}

test('a take-back is refused for a listed reason, or leaves a campaign in which it and the listed changes were never made', {
  timeout: 600_000,
}, async () => {
  const accepted = [];
  for (let history = 0; history < HISTORIES; history++) {
    accepted.push(...(await playHistory(`${process.env.PROPERTY_SEED ?? 21}-${history}`)));
  }
  expect(accepted.filter(Boolean).length / accepted.length, 'the share that was accepted').toBeGreaterThan(0.8);
});
