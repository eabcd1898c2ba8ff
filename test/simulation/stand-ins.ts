import { vi } from 'vitest';

// Import this before anything from src. It makes a game depend on its seed alone, and keeps pictures out of the loop.

const state = vi.hoisted(() => ({ seed: '', draws: 0, drawsPictures: false }));

/** Sets the bytes that the bot will take for random: its keys, fresh seeds, revisions and ids. */
export function seedRandomBytes(seed: string) {
  Object.assign(state, { seed, draws: 0 });
}

/** Whether pictures are also really drawn, to see that drawing them does not fail. */
export function drawPictures(drawsPictures: boolean) {
  Object.assign(state, { drawsPictures });
}

/** A picture becomes the JSON of what it would be drawn from, which can be compared and searched. */
const describing = vi.hoisted(() => (load, name: string) => ({
  [name]: async (subject: object) => {
    if (state.drawsPictures) await (await load())[name](subject);
    return Buffer.from(JSON.stringify(subject));
  },
}));

vi.mock('node:crypto', async (load) => {
  const crypto = await load();
  const randomBytes = (size: number) =>
    crypto.hash('sha512', `${state.seed}/${state.draws++}`, 'buffer').subarray(0, size);
  return { ...crypto, randomBytes, randomUUID: () => randomBytes(6).toString('hex') };
});
vi.mock('../../src/views/pictures/odds-png.js', (load) => describing(load, 'drawOdds'));
vi.mock('../../src/views/pictures/lives-png.js', (load) => describing(load, 'drawLives'));
vi.mock('../../src/views/pictures/month-png.js', (load) => describing(load, 'drawMonth'));
vi.mock('../../src/views/pictures/tree-png.js', (load) => describing(load, 'drawTree'));
