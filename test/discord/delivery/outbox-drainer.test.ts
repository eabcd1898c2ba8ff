import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { StoreError } from '../../../src/common/refusal.js';
import { OutboxDrainer } from '../../../src/discord/delivery/outbox-drainer.js';
import { CHANNEL } from '../../e2e/payloads.js';
import { campaignOnDiscord } from '../../support/on-discord.js';
import { queuedReplies } from '../../support/outbox.js';

const DESTINATION = `channel:${CHANNEL}` as const;

/** Creates a drainer whose poster accepts every message and records its title. */
function drainerFor({ app }) {
  const sent = [];
  const sendEntry = async ({ reply }) => {
    sent.push(reply.title);
    return {};
  };
  const warn = vi.fn();
  const drainer = new OutboxDrainer(app, { warn, info: warn }, { sendEntry: sendEntry }, '1');
  onTestFinished(() => drainer.stop());
  return { drainer, sent, warn };
}

test.each([
  ['by the queue', 1],
  ['as the direct answer', 0],
])('a post that went %s is not sent again while the disk is full', async (_how, sends) => {
  const scene = await campaignOnDiscord('myworld');
  const { queued } = await scene.run('/time advance by:1d');
  const { drainer, sent } = drainerFor(scene);
  const write = vi.spyOn(scene.app.db, 'write').mockRejectedValue(new StoreError('The disk is full.'));
  if (sends === 0) await expect(drainer.markAnswered(queued[0])).rejects.toThrow('full');
  drainer.wake([DESTINATION]);
  await vi.waitFor(() => expect(write.mock.calls.length).toBeGreaterThan(2), 5000);
  write.mockRestore();
  await drainer.sendAndWait(queued, 5000);
  expect(queuedReplies(scene.app.db)).toEqual([]);
  expect(sent).toHaveLength(sends);
});

test.each(['by the queue', 'as the direct answer'])(
  "once a deleted campaign's notice has gone %s, no file holds its name",
  async (how) => {
    const scene = await campaignOnDiscord('myworld');
    const { queued } = await scene.run('/campaign delete confirm:true');
    const { drainer } = drainerFor(scene);
    const onDisk = () => [scene.path, `${scene.path}-wal`].map((file) => readFileSync(file, 'latin1')).join();
    expect(onDisk()).toContain('Saltmarsh');
    await (how === 'by the queue' ? drainer.sendAndWait(queued, 5000) : drainer.markAnswered(queued[0]));
    expect(onDisk().includes('Saltmarsh')).toBe(false);
  },
);
