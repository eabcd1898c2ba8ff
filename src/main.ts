#!/usr/bin/env node
import { commands } from '../commands/index.js';
import { Refusal } from './common/index.js';
import { printReport } from './host/report.js';
import { HOST_TOOLS } from './host/tools.js';
import { createLogger, type Logger, loggable } from './log.js';
import { createApp } from './runtime/app.js';
import { createWorker } from './runtime/worker.js';
import { readSettings } from './settings.js';
import { openDatabase } from './store/database.js';
import { runLine } from './terminal/answer.js';
import { NO_TOKEN, parseInvocation, USAGE, version } from './terminal/invocation.js';

const TERMINAL_LOCK_WAIT_MS = 3000;
const EXIT_WAIT_MS = 250;

/** Runs the bot, the shell, a host tool or one command, and returns the exit code. */
async function main(): Promise<number> {
  const invocation = parseInvocation(process.argv.slice(2));
  const { words, json, wantsHelp, wantsVersion } = invocation;
  if (wantsHelp || wantsVersion) {
    console.log(wantsHelp ? USAGE : version());
    return 0;
  }
  const settings = readSettings();
  let token = words.length === 0 ? settings.token : undefined;
  if (words.length === 0 && !token) {
    console.error(NO_TOKEN);
    if (!process.stdin.isTTY) return 1;
    const { askForToken } = await import('./host/first-token.js');
    token = await askForToken(settings.apiUrl);
  }
  const db = openDatabase(settings.databasePath, { blockMs: token ? 0 : TERMINAL_LOCK_WAIT_MS });
  // The terminal seldom has anything to log, so it loads the logger only then.
  let logger: Promise<Logger> | undefined;
  const getLogger = (): Promise<Logger> => (logger ??= createLogger(settings.logLevel));
  const logFailure = (error: object, doing: string): void =>
    void getLogger().then((log) => log.error({ error }, `Failed: ${doing}`));
  const worker = createWorker(settings.databasePath, logFailure);
  const app = createApp(db, commands, (error, doing) => logFailure(loggable(error), doing), worker);

  try {
    if (token) {
      // Discord's libraries are slow to load, and the terminal has no use for them.
      const { runBot } = await import('./discord/bot.js');
      const { startHousekeeping } = await import('./host/housekeeping.js');
      startHousekeeping(app, settings);
      await runBot(app, await getLogger(), token, settings.apiUrl);
      return 0;
    }
    const tool = Object.entries(HOST_TOOLS).find(([name]) => name === words[0])?.[1];
    if (tool) return printReport(await tool(app, settings, words.slice(1), json), json);
    if (words.length === 0 || words[0] === 'shell') {
      const { runShell } = await import('./terminal/shell.js');
      return await runShell(app, invocation);
    }
    return (await runLine(app, invocation, words)) ? 0 : 1;
  } finally {
    worker.stop();
    db.close();
    await logger;
  }
}

// A reader such as `head` may close the pipe early.
process.stdout.on('error', () => process.exit());

process.exitCode = await main().catch((error: unknown) => {
  console.error(error instanceof Refusal ? error.message : `Lifethread failed: ${JSON.stringify(loggable(error))}`);
  return 1;
});
// Letting Node exit by itself lets SQLite remove its -wal and -shm files. The timer exits if a request keeps it alive.
process.stdout.write('', () => setTimeout(() => process.exit(), EXIT_WAIT_MS).unref());
