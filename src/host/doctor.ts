import type { Finding } from '../finding.js';
import type { Settings } from '../settings.js';
import type { Command } from '../toolkit/command.js';
import { checkDatabase, skipDatabase } from './check-database.js';
import { checkDiscord } from './check-discord.js';
import { checkChart, checkNode, checkSqlite } from './check-machine.js';
import type { Report } from './report.js';

const MARKS: Readonly<Record<Finding['status'], string>> = { pass: 'ok  ', fail: 'FAIL', skip: '--  ' };

function lineOf({ check, status, detail, cure }: Finding): string {
  return `${MARKS[status]}  ${check}: ${detail}${cure ? ` ${cure}` : ''}`;
}

/** Checks all that the bot needs. It changes nothing, so it can run beside the bot. */
export async function doctor(settings: Settings, commands: readonly Command[]): Promise<Report> {
  const sqlite = checkSqlite();
  const { findings, campaigns } = sqlite.status === 'pass' ? checkDatabase(settings.databasePath) : skipDatabase();
  const checks = [
    checkNode(),
    sqlite,
    ...findings,
    await checkChart(commands),
    ...(await checkDiscord(settings, campaigns)),
  ];
  return {
    ok: checks.every(({ status }) => status !== 'fail'),
    text: checks.map(lineOf).join('\n'),
    result: { checks },
  };
}
