import { mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { execSql } from './sql.js';
import { openTerminal } from './terminal.js';

/** The files that a release wrote, in `test/fixtures/v1` or a folder beside it. Its README says what is in each. */
export function fixturesOf(version: number) {
  const path = (name: string) => fileURLToPath(new URL(`../fixtures/v${version}/${name}`, import.meta.url));
  /** Writes the release's database to a file, just as that release left it. */
  function writeDatabase(file: string, dump = 'database.sql') {
    mkdirSync(dirname(file), { recursive: true });
    execSql(file, readFileSync(path(dump), 'utf8'));
  }
  return {
    path,
    read: (name: string) => JSON.parse(readFileSync(path(name), 'utf8')),
    writeDatabase,
    /** Opens the release's database in the terminal, with everyone using the named campaign. */
    async openCampaign(name: string) {
      const game = openTerminal();
      writeDatabase(game.path);
      for (const user of ['gm', 'alice', 'bob']) await game.run(`/campaign use name:${name}`, user);
      return game;
    },
  };
}

/** Takes the changelog's steps for a script: it answers a new question, and says which of two namesakes it meant. */
async function answerAsUpgraded(game, line: string, user: string, ok: boolean) {
  const answer = await game.answer(line, user);
  const [, namesake] = /^Which (.*?): /.exec(answer.error) ?? [];
  if (ok && namesake) return answerAsUpgraded(game, line.replace(`:${namesake}`, '$& (visible)'), user, ok);
  return ok && answer.error?.endsWith('Add confirm:true to go ahead.')
    ? game.answer(`${line} confirm:true`, user)
    : answer;
}

/** Keys may be added to a result, but each one that the release gave must be the same, and so must every die. */
export async function expectSameAnswers(game, recorded) {
  for (const { user, line, ok, result, dice, told = [] } of recorded) {
    const answer = await answerAsUpgraded(game, line, user, ok);
    const rolled = answer.dice?.map(({ sides, face }) => `d${sides}:${face}`).join(' ');
    expect({ ok: answer.ok, result: answer.result, dice: rolled }, line).toMatchObject({ ok, result, dice });
    for (const sentence of told) expect(answer.text, line).toContain(sentence);
  }
  expect(game.reported).toEqual([]);
}
