import { randomUUID } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LIMITS, pluralise } from '../common/index.js';
import { createApp } from '../runtime/app.js';
import { dispatch } from '../runtime/dispatch.js';
import { createWorker } from '../runtime/worker.js';
import type { Settings } from '../settings.js';
import { dailyCopies } from '../store/backups.js';
import { REINSTALL_SQLITE, sqliteVersion } from '../store/connection.js';
import { openDatabase } from '../store/database.js';
import type { Command } from '../toolkit/command.js';
import { DISCORD, localRequest } from '../toolkit/request.js';
import { checkDatabase, skippedDatabaseReport } from './check-database.js';
import { checkDiscord } from './check-discord.js';
import { type Finding, failed, passed, type ToolReport } from './report.js';

const MIN_NODE = '20.19';
const RECOMMENDED_NODE = 24;

function checkNode(): Finding {
  const { node } = process.versions;
  return node.localeCompare(MIN_NODE, 'en', { numeric: true }) >= 0
    ? passed('Node', `Version ${node}.`)
    : failed('Node', `Version ${node} is older than ${MIN_NODE}.`, `Install Node ${RECOMMENDED_NODE}.`);
}

function checkSqlite(): Finding {
  try {
    return passed('SQLite', `Version ${sqliteVersion()}.`);
  } catch {
    return failed('SQLite', 'It could not be loaded.', REINSTALL_SQLITE);
  }
}

/** Runs `/odds` as Discord would, which starts the worker and loads the libraries that draw. */
async function checkChart(commands: readonly Command[]): Promise<Finding> {
  // A roll never creates a database, so nothing is written to this path.
  const unusedPath = join(tmpdir(), randomUUID());
  const ignore = (): void => undefined;
  const worker = createWorker(unusedPath, ignore);
  const app = createApp(openDatabase(unusedPath), commands, ignore, worker);
  const request = localRequest({ user: 'doctor', frontEnd: DISCORD, server: null, channel: null });
  const outcome = await dispatch(app, request, { type: 'command', name: 'odds', raw: { race: 'human' } });
  worker.stop();
  const hasChart = outcome.type === 'done' && outcome.messages.some(({ reply }) => reply.chart);
  if (hasChart) return passed('Chart', 'The worker started and drew one.');
  const remedy = `Install Lifethread again, with its optional packages, and leave ${LIMITS.workerMiB} MiB of memory free for the worker.`;
  return failed('Chart', 'The worker could not draw one.', remedy);
}

const STATUS_LABELS: Readonly<Record<Finding['status'], string>> = { pass: 'ok  ', fail: 'FAIL', skip: '--  ' };

function checkBackups({ databasePath, backupCopies }: Settings): Finding {
  const check = 'Backups';
  if (backupCopies === 0) return passed(check, 'BACKUP_COPIES is 0, so the bot makes none.');
  const [newest] = dailyCopies(databasePath, Date.now());
  if (!newest) return passed(check, 'There is none yet. The running bot makes one every day.');
  const hours = Math.floor((Date.now() - newest.madeAt) / 3_600_000);
  const age = hours < 48 ? pluralise(hours, 'hour') : pluralise(Math.floor(hours / 24), 'day');
  return passed(check, `The newest is ${age} old: ${newest.path}`);
}

/** Checks all that the bot needs. It changes nothing, so it can run beside the bot. */
export async function doctor(settings: Settings, commands: readonly Command[]): Promise<ToolReport> {
  const sqlite = checkSqlite();
  const { findings, campaigns } =
    sqlite.status === 'pass' ? checkDatabase(settings.databasePath) : skippedDatabaseReport();
  const checks = [
    checkNode(),
    sqlite,
    ...findings,
    checkBackups(settings),
    await checkChart(commands),
    ...(await checkDiscord(settings, campaigns)),
  ];
  const lines = checks.map(
    ({ check, status, detail, cure }) => `${STATUS_LABELS[status]}  ${check}: ${detail}${cure ? ` ${cure}` : ''}`,
  );
  return { ok: checks.every(({ status }) => status !== 'fail'), text: lines.join('\n'), result: { checks } };
}
