import { describe, expect, test } from 'vitest';
import { setLimits } from '../support/limits.js';
import { livesIn } from '../support/stored.js';
import { date, startCampaign } from '../support/terminal.js';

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

test('a character who would be too large to store is refused, and nothing is saved', async () => {
  const game = await startCampaign();
  await game.run('/character add name:Ann race:human age:30');
  setLimits({ characterBytes: 500 });
  const before = game.rows();
  expect(await game.refusal(`/character edit character:Ann note:${'x'.repeat(1000)} tags:guild`)).toContain(
    'too large to store',
  );
  expect(game.rows()).toEqual(before);
  await game.run('/character edit character:Ann tags:guild');
});
