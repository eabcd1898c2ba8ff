import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type Connection, type DatabaseHeader, passesIntegrityCheck, readHeader } from '../store/connection.js';
import { isDatabaseBusy, isDatabaseDamaged } from '../store/errors.js';
import { type HostedCampaign, inspectCampaigns, openForInspection } from '../store/hosted.js';
import { MIGRATIONS } from '../store/migrations.js';
import { type Finding, failed, passed, skipped } from './report.js';

const READABLE_CHECK = 'Database readable';
const WRITABLE_CHECK = 'Database writable';
const INTEGRITY_CHECK = 'Database sound';
const VERSION_CHECK = 'Database version';

const GRANT_ACCESS_ADVICE = 'Check DATABASE_PATH, and give the file and its folder to the user who runs the bot.';
const DAMAGED = failed(
  INTEGRITY_CHECK,
  'It is damaged.',
  'Stop the bot and restore a backup, as docs/hosting.md says.',
);

interface DatabaseReport {
  readonly findings: readonly Finding[];
  readonly campaigns?: readonly HostedCampaign[];
}

function mayWrite(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function nearestExistingFolder(path: string): string {
  const folder = dirname(path);
  return existsSync(folder) ? folder : nearestExistingFolder(folder);
}

/** Checks that the database, its -wal and -shm files, and their folder can all be written. */
function checkWritable(path: string): Finding {
  const folder = nearestExistingFolder(path);
  if (!statSync(folder).isDirectory()) return failed(WRITABLE_CHECK, `${folder} is not a folder.`, GRANT_ACCESS_ADVICE);
  const needed = [folder, path, `${path}-wal`, `${path}-shm`].filter((each) => existsSync(each));
  const unwritable = needed.find((each) => !mayWrite(each));
  return unwritable
    ? failed(WRITABLE_CHECK, `${unwritable} cannot be written.`, GRANT_ACCESS_ADVICE)
    : passed(WRITABLE_CHECK, 'This user may write there.');
}

function checkVersion({ version, isForeign }: DatabaseHeader): Finding {
  const latest = MIGRATIONS.length;
  if (isForeign) return failed(VERSION_CHECK, 'The file belongs to another program.', 'Check DATABASE_PATH.');
  if (version === 0) {
    const remedy = 'If it should hold some, restore a backup. Otherwise delete it.';
    return failed(VERSION_CHECK, 'The file is empty, and holds no campaign.', remedy);
  }
  if (version > latest) {
    const detail = `It is version ${version}, and this Lifethread reads up to ${latest}.`;
    return failed(VERSION_CHECK, detail, 'Upgrade Lifethread, or restore the copy from before the upgrade.');
  }
  if (version < latest) return passed(VERSION_CHECK, `It is version ${version}, and the next start upgrades it.`);
  return passed(VERSION_CHECK, `It is version ${version}.`);
}

/** Marks every database check as skipped, for when SQLite cannot be loaded. */
export function skippedDatabaseReport(): DatabaseReport {
  return {
    findings: [READABLE_CHECK, WRITABLE_CHECK, INTEGRITY_CHECK, VERSION_CHECK].map((check) => skipped(check, 'SQLite')),
  };
}

export function checkDatabase(databasePath: string): DatabaseReport {
  const path = resolve(databasePath);
  const writable = checkWritable(path);
  const skippedChecks = [INTEGRITY_CHECK, VERSION_CHECK].map((check) => skipped(check, 'a database to read'));
  if (!existsSync(path)) {
    const readable =
      writable.status === 'pass'
        ? passed(READABLE_CHECK, `There is none yet. The first campaign makes ${path}.`)
        : skipped(READABLE_CHECK, 'a place for the file');
    return { findings: [readable, writable, ...skippedChecks], campaigns: [] };
  }
  if (statSync(path).isDirectory()) {
    const readable = failed(READABLE_CHECK, `${path} is a folder.`, 'Give DATABASE_PATH the name of a file.');
    return { findings: [readable, writable, ...skippedChecks] };
  }
  const fileChecks = [passed(READABLE_CHECK, `It is at ${path}.`), writable];
  let connection: Connection | undefined;
  try {
    connection = openForInspection(path);
    const version = checkVersion(readHeader(connection));
    if (!passesIntegrityCheck(connection)) return { findings: [...fileChecks, DAMAGED, version] };
    return {
      findings: [...fileChecks, passed(INTEGRITY_CHECK, 'Every page and index is in order.'), version],
      campaigns: version.status === 'pass' ? inspectCampaigns(connection) : undefined,
    };
  } catch (error) {
    if (isDatabaseDamaged(error))
      return { findings: [...fileChecks, DAMAGED, skipped(VERSION_CHECK, 'a sound database')] };
    const readable = isDatabaseBusy(error)
      ? failed(READABLE_CHECK, `${path} is locked by another program.`, 'Close that program.')
      : failed(READABLE_CHECK, `${path} cannot be opened.`, GRANT_ACCESS_ADVICE);
    return { findings: [readable, writable, ...skippedChecks] };
  } finally {
    connection?.close();
  }
}
