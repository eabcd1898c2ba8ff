import { expect, test } from 'vitest';
import { InteractionResponder } from '../../src/discord/interactions/responder.js';
import { textPayload } from '../../src/discord/payload.js';

test.each([
  ['deleted once a public answer has followed it', 0, ['post', 'patch', 'post', 'delete']],
  ['kept if Discord hides that answer, so that it can say why', 64, ['post', 'patch', 'post']],
])('a placeholder is %s', async (_title, flags, expected) => {
  const calls = [];
  const record = (method: string) => [method, async () => calls.push(method) && { flags }];
  const rest = Object.fromEntries(['post', 'patch', 'delete'].map(record));
  const responder = new InteractionResponder({}, rest, { id: '1', token: 'a', application_id: '2' });
  responder.defer();
  await responder.send(textPayload('A roll'), false);
  expect(calls).toEqual(expected);
});
