import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { commands } from '../../commands/index.js';
import { loadCampaign } from '../../src/store/campaigns.js';
import { plainText } from '../../src/views/plain-text.js';
import { GM } from '../e2e/payloads.js';
import { fixKey } from './campaign-key.js';
import { writeEmptyDatabase } from './empty-database.js';
import { queuedReplies } from './outbox.js';
import { openScene } from './scene.js';
import { scratchFolder } from './scratch.js';
import { expectEveryCampaignToRestore } from './stored.js';

/** All that an outcome says to whoever caused it. */
export function wordsOf(outcome) {
  if (outcome.type === 'refusal') return outcome.message;
  if (outcome.type === 'question') return `${outcome.title}\n${outcome.text}`;
  return outcome.messages.map(({ reply }) => plainText(reply)).join('\n');
}

function buttonsOf(outcome) {
  return outcome.type !== 'done' ? outcome.buttons : outcome.messages.flatMap(({ reply }) => reply.buttons ?? []);
}

/** A campaign as Discord would run it, without a bot or a stand-in. It starts on 1 March 1650, and its dice are fixed. */
export async function campaignOnDiscord(rules: string, lines: string[] = [], declared = commands) {
  const path = join(scratchFolder(), 'lifethread.db');
  writeEmptyDatabase(path);
  const reported = [];
  const scene = openScene(path, { report: (error) => reported.push(error), declared });
  const { db } = scene.app;
  db.run('PRAGMA synchronous = OFF');
  onTestFinished(() => {
    expectEveryCampaignToRestore(db);
    db.close();
    expect(reported).toEqual([]);
  });
  await scene.run(`/campaign start name:Saltmarsh rules:${rules} date:1 March 1650`);
  fixKey(scene.app);
  for (const line of lines) await scene.run(line);
  db.run('DELETE FROM outbox');

  return {
    ...scene,
    path,
    reported,
    say: async (line: string, user = GM, more = {}) => wordsOf(await scene.type(line, { user }, more)),
    /** Presses the button with this label, on an earlier outcome. */
    press(outcome, label: string, user = GM, values = undefined) {
      const { id } = buttonsOf(outcome).find((button) => button.label.replace(' (GM)', '') === label);
      return scene.send({ type: 'button', id, values }, { user });
    },
    state: () => loadCampaign(db, 1),
    /** Empties the outbox, and gives the text of what was queued for the table and by DM. */
    takeQueued() {
      const queued = queuedReplies(db);
      db.run('DELETE FROM outbox');
      const textFor = (kind: string) =>
        queued
          .filter(({ destination }) => destination.startsWith(kind))
          .map(({ reply }) => plainText(reply))
          .join('\n');
      return { table: textFor('channel'), dms: textFor('user'), replies: queued.map(({ reply }) => reply) };
    },
  };
}
