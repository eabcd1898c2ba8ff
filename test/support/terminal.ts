import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { commands } from '../../commands/index.js';
import { createApp } from '../../src/runtime/app.js';
import { loadCampaign } from '../../src/store/campaigns.js';
import { openDatabase } from '../../src/store/database.js';
import { answerLine } from '../../src/terminal/answer.js';
import { fixKey } from './campaign-key.js';
import { writeEmptyDatabase } from './empty-database.js';
import { scratchFolder } from './scratch.js';
import { expectEveryCampaignToRestore, stateOf } from './stored.js';

/** Real commands on a real database, as the terminal runs them. Whatever campaign a test leaves must export and import. */
export function openTerminal() {
  const folder = scratchFolder();
  const path = join(folder, 'lifethread.db');
  const reported: unknown[] = [];
  const app = createApp(openDatabase(path), commands, (error) => reported.push(error));
  const home = process.cwd();
  process.chdir(folder);
  onTestFinished(() => {
    process.chdir(home);
    try {
      if (reported.length === 0) expectEveryCampaignToRestore(app.db);
    } finally {
      app.db.close();
    }
  });
  let files = 0;

  const answer = (line: string, user = 'gm') => answerLine(app, user, line);
  return {
    app,
    path,
    reported,
    answer,
    /** The answer to a command that must succeed. */
    async run(line: string, user = 'gm') {
      const answered = await answer(line, user);
      expect(reported, line).toEqual([]);
      expect(answered, line).toMatchObject({ ok: true });
      return answered;
    },
    async result(line: string, user = 'gm') {
      return (await this.run(line, user)).result;
    },
    /** The message of a command that must be refused. */
    async refusal(line: string, user = 'gm') {
      const answered = await answer(line, user);
      expect(reported, line).toEqual([]);
      expect(answered, line).toMatchObject({ ok: false });
      return answered.error;
    },
    restart: () => app.db.close(),
    /** Writes a file for a command to read, and returns its path. */
    file(contents: object | string | Uint8Array) {
      const file = join(folder, `file-${++files}.json`);
      writeFileSync(
        file,
        typeof contents === 'string' || contents instanceof Uint8Array ? contents : JSON.stringify(contents),
      );
      return file;
    },
    /** A campaign as stored, secrets and all, without what only says where it is. */
    state(id = 1) {
      const { name: _name, claim: _claim, ...rest } = stateOf(loadCampaign(app.db, id));
      return rest;
    },
    /** Every row of every table. */
    rows() {
      const tables = app.db.all("SELECT name FROM sqlite_schema WHERE type = 'table'");
      return Object.fromEntries(tables.map(({ name }) => [name, app.db.all(`SELECT * FROM ${name}`)]));
    },
  };
}

/** A campaign on 1 March 1650, with a fixed key so that its dice are the same in every run. */
export async function startCampaign(options = 'rules:myworld date:1 March 1650') {
  const game = openTerminal();
  writeEmptyDatabase(game.path);
  game.app.db.run('PRAGMA synchronous = OFF');
  await game.run(`/campaign start name:Saltmarsh ${options}`);
  fixKey(game.app);
  return game;
}

export function date(day: number, month: string, year: number) {
  return { year, month, day };
}
