import { type Finding, passed } from '../finding.js';
import { counted } from '../format.js';
import type { Settings } from '../settings.js';
import { dailyCopies } from '../store/backups.js';
import type { Command } from '../toolkit/command.js';
import { checkDatabase, skipDatabase } from './check-database.js';
import { checkDiscord } from './check-discord.js';
import { checkChart, checkNode, checkSqlite } from './check-machine.js';
import type { ToolReport } from './report.js';

const STATUS_LABELS: Readonly<Record<Finding['status'], string>> = { pass: 'ok  ', fail: 'FAIL', skip: '--  ' };

function formatFinding({ check, status, detail, cure }: Finding): string {
  return `${STATUS_LABELS[status]}  ${check}: ${detail}${cure ? ` ${cure}` : ''}`;
}

function checkBackups({ databasePath, backupCopies }: Settings): Finding {
  const check = 'Backups';
  if (backupCopies === 0) return passed(check, 'BACKUP_COPIES is 0, so the bot makes none.');
  const [newest] = dailyCopies(databasePath, Date.now());
  if (!newest) return passed(check, 'There is none yet. The running bot makes one every day.');
  const hours = Math.floor((Date.now() - newest.madeAt) / 3_600_000);
  const age = hours < 48 ? counted(hours, 'hour') : counted(Math.floor(hours / 24), 'day');
  return passed(check, `The newest is ${age} old: ${newest.path}`);
}

/** Checks all that the bot needs. It changes nothing, so it can run beside the bot. */
export async function doctor(settings: Settings, commands: readonly Command[]): Promise<ToolReport> {
  const sqlite = checkSqlite();
  const { findings, campaigns } = sqlite.status === 'pass' ? checkDatabase(settings.databasePath) : skipDatabase();
  const checks = [
    checkNode(),
    sqlite,
    ...findings,
    checkBackups(settings),
    await checkChart(commands),
    ...(await checkDiscord(settings, campaigns)),
  ];
  return {
    ok: checks.every(({ status }) => status !== 'fail'),
    text: checks.map(formatFinding).join('\n'),
    result: { checks },
  };
}
