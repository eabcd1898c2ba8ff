import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/common/limits.js';
import { createWorker } from '../../src/runtime/worker.js';
import { DISCORD } from '../../src/toolkit/request.js';
import { setLimits } from '../support/limits.js';
import { wordsOf } from '../support/on-discord.js';
import { scratchFolder } from '../support/scratch.js';
import { GM } from './payloads.js';

const caller = { user: GM, frontEnd: DISCORD, server: null, channel: null, parent: null, managesServer: false };
const job = {
  request: { id: null, caller },
  input: { type: 'command', name: 'deathage', raw: { race: 'elf' } },
  lookedUp: new Map(),
};

function workerRunning(script: URL) {
  const logged = [];
  return { logged, worker: createWorker(join(scratchFolder(), 'none.db'), (error) => logged.push(error), script) };
}

test('a job that passes the time limit is ended, and the worker starts again for the next', async () => {
  const { worker } = workerRunning(new URL('../../dist/src/worker-main.js', import.meta.url));
  setLimits({ workerSeconds: 0.001 });
  expect(await worker.run(job)).toBe('time');
  expect(await worker.run(job)).toBe('time');
  Object.assign(LIMITS, { workerSeconds: 20 });
  expect(wordsOf(await worker.run(job))).toContain('Elf (lives as High Elf) dies at');
});

test.each([
  ['throws', "throw new Error('a secret')", 'crash'],
  ['is killed from outside', "process.kill(process.pid, 'SIGKILL')", 'crash'],
  ['fills its heap', 'for (const all = []; ; ) all.push(new Array(1e6).fill(1.5))', 'memory'],
])('a worker that %s is logged for what it was, without what it printed', async (_how, code, end) => {
  const script = join(scratchFolder(), 'worker.mjs');
  writeFileSync(script, `process.on('message', () => { ${code} });`);
  const { worker, logged } = workerRunning(new URL(`file://${script}`));
  expect(await worker.run(job)).toBe(end);
  expect(logged).toMatchObject([{ name: 'WorkerEnded', end }]);
  expect(JSON.stringify(logged)).not.toContain('secret');
});
