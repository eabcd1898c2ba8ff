import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { setLimits } from '../support/limits.js';
import { livesIn } from '../support/stored.js';
import { date, startCampaign } from '../support/terminal.js';
import { times } from '../support/times.js';

const TODAY = date(1, 'March', 1650);

describe("a campaign's history, past its limit", () => {
  async function outgrown() {
    const game = await startCampaign('rules:tao date:1 March 1650');
    await game.run('/character add name:Ann race:human age:120 con:18');
    await game.run('/character add name:Spy race:human age:120 con:18 hidden:true');
    const before = livesIn(game.app.db);
    setLimits({ historyBytes: 5000 });
    await game.run('/character edit character:Ann con:17');
    return { game, before, after: livesIn(game.app.db) };
  }

  test('counts its oldest routine events, loses none, and keeps the landmarks', async () => {
    const { game, before, after } = await outgrown();
    const eventsIn = (events) => events.reduce((sum, { count = 1 }) => sum + count, 0);
    expect(after.length).toBeLessThan(before.length / 2);
    expect(eventsIn(after), 'the events before, and the edit').toBe(eventsIn(before) + 1);
    expect(after.filter(({ type }) => type === 'joined')).toHaveLength(2);
    expect(game.app.db.get('SELECT history_bytes AS bytes FROM campaigns').bytes).toBeLessThan(5000);
  });

  test("drops NPCs' routine events before any of a player's, and never a birth, a death or a fate", async () => {
    const game = await startCampaign('rules:tao date:1 March 1650');
    await game.run('/character add name:Ann race:human age:90 con:9 player:alice');
    for (let n = 0; n < 6; n++) await game.run(`/character add name:Extra ${n} race:human age:90 con:9 kind:npc`);
    await game.run('/time advance by:100y nonstop:true');
    const { id } = game.state().characters[0];
    const before = livesIn(game.app.db);
    const annsIn = (events) => events.filter(({ character }) => character === id);
    const landmarksIn = (events) => events.filter((each) => /joined|died/.test(each.type) || each.survived === false);
    const shrinkTo = async (historyBytes: number) => {
      setLimits({ historyBytes });
      await game.run('/time advance by:1d');
      return livesIn(game.app.db);
    };
    const half = await shrinkTo(JSON.stringify(before).length / 2);
    expect([half.length < before.length / 2, annsIn(half)]).toEqual([true, annsIn(before)]);
    const least = await shrinkTo(10);
    expect([annsIn(least).length < annsIn(before).length, landmarksIn(least)]).toEqual([true, landmarksIn(before)]);
  });

  test('keeps the count of hidden events hidden, and can still be undone', async () => {
    const { game } = await outgrown();
    await game.run('/campaign undo');
    expect((await game.result('/character show character:Ann')).scores.con).toBe(18);
    await game.run('/character edit character:Spy hidden:false');
    const historyOf = async (name: string) => (await game.run(`/character history character:${name}`, 'alice')).text;
    expect(await historyOf('Ann')).toContain('routine events');
    expect(await historyOf('Spy')).not.toContain('routine events');
  });
});

describe('undo', () => {
  async function daysUndone(limits: object) {
    const game = await startCampaign();
    setLimits(limits);
    for (let day = 0; day < 5; day++) await game.run('/time advance by:1d');
    let undone = 0;
    while ((await game.answer('/campaign undo')).ok) undone++;
    expect((await game.result('/time show')).date).toEqual({ ...TODAY, day: 6 - undone });
    return undone;
  }

  test('keeps only so many changes', async () => {
    expect(await daysUndone({ undoableChanges: 3 })).toBe(3);
  });

  test('keeps only so many bytes, but always the last change', async () => {
    expect(await daysUndone({ undoBytes: 1 })).toBe(1);
  });
});

test('only one more fate is refused for size, and never an advance, a death or an import', async () => {
  const game = await startCampaign();
  await game.run('/character add name:Ann race:human age:30');
  setLimits({ fateBytes: 500 });
  const before = game.rows();
  expect(await game.refusal('/character edit character:Ann race:elf confirm:true')).toContain('too large to store');
  expect(game.rows()).toEqual(before);
  await game.run('/time advance by:200y confirm:true');
  expect(game.state().characters[0].death).not.toBeNull();
});

test('a character with many spouses and long pauses is exported, and imported again', async () => {
  const game = await startCampaign();
  await game.run('/character add name:Ann race:elf age:200');
  for (let n = 0; n < 50; n++) {
    await game.run(`/character add name:Spouse ${n} race:elf age:200`);
    await game.run(`/family link character:Ann spouse:Spouse ${n}`);
  }
  const file = JSON.parse(readFileSync((await game.result('/campaign export')).file, 'utf8'));
  const pause = { type: 'paused', from: file.today, to: file.today, cause: 'x'.repeat(700) };
  file.characters[0].interludes = times(40, () => pause);
  expect(JSON.stringify(file.characters[0]).length).toBeGreaterThan(30_000);
  await game.run(`/campaign import file:${game.file(file)}`);
  await game.run('/time advance by:3000y confirm:true nonstop:true');
  expect(game.state(2).characters[0].interludes).toHaveLength(40);
});
