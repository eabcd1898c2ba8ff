import type { Database } from '../../src/store/database.js';
import { unpackDocument } from '../../src/store/upgrade.js';

/** Everything that waits in the outbox, oldest first. */
export function queuedReplies(db: Database) {
  return db
    .all('SELECT * FROM outbox ORDER BY id')
    .map((row) => ({ ...row, reply: unpackDocument('reply', row.version, row.reply) }));
}
