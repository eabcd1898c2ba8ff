import { commands } from '../../commands/index.js';
import { createApp } from '../../src/runtime/app.js';
import { dispatch } from '../../src/runtime/dispatch.js';
import { openDatabase } from '../../src/store/database.js';
import { parseLine } from '../../src/terminal/parse-line.js';
import { DISCORD, NO_LOOKUPS } from '../../src/toolkit/request.js';
import { CHANNEL, GM, SERVER } from '../e2e/payloads.js';

/** Runs commands on a database as they would run on Discord, but sends nothing: it sets a scene, or is timed. */
export function openScene(path: string, { report = console.error, declared = commands } = {}) {
  const app = createApp(openDatabase(path), declared, report);
  const requestOf = (place = {}, more = {}) => ({
    id: null,
    caller: {
      user: GM,
      frontEnd: DISCORD,
      server: SERVER,
      channel: CHANNEL,
      parent: null,
      managesServer: true,
      ...place,
    },
    maxFileBytes: 1e7,
    ...NO_LOOKUPS,
    ...more,
  });
  const send = (input, place = {}, more = {}) => dispatch(app, requestOf(place, more), input);

  /** How a line comes out, even if that is a refusal or a question. */
  function type(line: string, place = {}, more = {}) {
    const { name, raw, confirm } = parseLine(declared, line);
    return send({ type: 'command', name, raw: { ...raw, ...more } }, place, { confirmed: confirm });
  }
  async function run(line: string, place = {}, more = {}) {
    const outcome = await type(line, place, more);
    if (outcome.type !== 'done') throw new Error(`${line}: ${outcome.message ?? 'it asked first'}`);
    return outcome;
  }
  /** It neither waits for the disk nor leaves posts in the queue. */
  async function arrange(lines: string[], placeOf = (_index: number) => ({})) {
    await app.db.write(() => undefined);
    app.db.run('PRAGMA synchronous = OFF');
    app.db.run('CREATE TEMP TRIGGER unsent AFTER INSERT ON outbox BEGIN DELETE FROM outbox WHERE id = new.id; END');
    for (const [index, line] of lines.entries()) await run(line, placeOf(index));
    app.db.close();
  }
  return { app, requestOf, send, type, run, arrange };
}
