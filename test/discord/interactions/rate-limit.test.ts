import { expect, test } from 'vitest';
import { createRateLimiter } from '../../../src/discord/interactions/handler.js';
import { loggable } from '../../../src/log.js';

test('a user who was too quick may go on once their oldest command is ten seconds old', () => {
  let now = 0;
  const allows = createRateLimiter(() => now);
  for (; now < 30; now++) expect(allows('ann')).toBe(true);
  now = 9999;
  expect(allows('ann')).toBe(false);
  now = 10_000;
  expect([allows('ann'), allows('ann')]).toEqual([true, false]);
});

test("a log gets an error's kind and place, never its message or fields", () => {
  const error = Object.assign(new SyntaxError('fated\n    at 87'), { code: 50007, requestBody: 'fated' });
  expect(loggable(error)).toMatchObject({
    name: 'SyntaxError',
    code: 50007,
    at: { 0: expect.stringContaining('rate-limit.test.ts') },
  });
  expect(loggable(error).at).not.toContain('87');
  expect(JSON.stringify(loggable(error))).not.toContain('fated');
});
