import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Sender } from '../../src/discord/sender.js';
import { StoreFault } from '../../src/store/fault.js';
import { CHANNEL } from '../e2e/payloads.js';
import { campaignOnDiscord } from '../support/on-discord.js';
import { queuedReplies } from '../support/outbox.js';

const DESTINATION = `channel:${CHANNEL}` as const;

/** A sender whose courier takes every letter, and keeps its title. */
function senderFor({ app }) {
  const carried = [];
  const carry = async ({ reply }) => {
    carried.push(reply.title);
    return {};
  };
  const warn = vi.fn();
  const sender = new Sender(app, { warn, info: warn }, { carry }, '1');
  onTestFinished(() => sender.stop());
  return { sender, carried, warn };
}

test.each([
  ['by the queue', 1],
  ['as the direct answer', 0],
])('a post that went %s is not sent again while the disk is full', async (_how, sends) => {
  const scene = await campaignOnDiscord('myworld');
  const { queued } = await scene.run('/time advance by:1d');
  const { sender, carried } = senderFor(scene);
  const write = vi.spyOn(scene.app.db, 'write').mockRejectedValue(new StoreFault('The disk is full.'));
  if (sends === 0) await expect(sender.markAnswered(queued[0])).rejects.toThrow('full');
  sender.wake([DESTINATION]);
  await vi.waitFor(() => expect(write.mock.calls.length).toBeGreaterThan(2), 5000);
  write.mockRestore();
  await sender.sendAndWait(queued, 5000);
  expect(queuedReplies(scene.app.db)).toEqual([]);
  expect(carried).toHaveLength(sends);
});

test.each(['by the queue', 'as the direct answer'])(
  "once a deleted campaign's notice has gone %s, no file holds its name",
  async (how) => {
    const scene = await campaignOnDiscord('myworld');
    const { queued } = await scene.run('/campaign delete confirm:true');
    const { sender } = senderFor(scene);
    const onDisk = () => [scene.path, `${scene.path}-wal`].map((file) => readFileSync(file, 'latin1')).join();
    expect(onDisk()).toContain('Saltmarsh');
    await (how === 'by the queue' ? sender.sendAndWait(queued, 5000) : sender.markAnswered(queued[0]));
    expect(onDisk().includes('Saltmarsh')).toBe(false);
  },
);
