import { randomBytes } from 'node:crypto';
import type { UserId } from '../campaign/character.js';
import { type Reply, withoutUser } from '../reply.js';
import type { Database } from './database.js';
import { withoutMentions } from './mentions.js';
import { FORMAT_VERSION, packDocument, unpackDocument } from './upgrade.js';

export type Destination = `${'channel' | 'user'}:${string}`;

export interface OutboxEntry {
  readonly campaign: number | null;
  readonly server: string;
  readonly destination: Destination;
  /** The user whose command caused the message. */
  readonly actor: UserId | null;
  readonly forGm: boolean;
  /** If the reply to an interaction may already have shown this message, this is that interaction's token. */
  readonly token: string | null;
  readonly reply: Reply;
}

export interface QueuedEntry extends OutboxEntry {
  readonly id: number;
  readonly nonce: string;
  readonly queuedAt: number;
}

/** Says why delivery failed: Discord refused, the thread is locked, the bot is absent, or the retries ran out. */
export type FailureReason = 'refused' | 'refusedInThread' | 'refusedInVoice' | 'locked' | 'noBot' | 'expired';

/** Says why a panel was posted but could not be pinned. */
export type PinFailure = 'mayNotPin' | 'pinsFull';

export interface Undelivered {
  /** A failed pin is recorded under `pins:<channel>`, so it does not overwrite that channel's record of lost posts. */
  readonly destination: Destination | `pins:${string}`;
  readonly reason: FailureReason | PinFailure;
  readonly count: number;
  /** The id of the latest outbox entry that failed. */
  readonly last: number;
}

type OutboxRow = Omit<QueuedEntry, 'forGm' | 'reply'> & {
  readonly forGm: number;
  readonly version: number;
  readonly reply: Uint8Array;
};

export function enqueue(db: Database, entry: OutboxEntry): number {
  const nonce = randomBytes(12).toString('hex');
  const reply = packDocument(entry.reply);
  return db.run(
    `INSERT INTO outbox (campaign, server, destination, actor, for_gm, token, nonce, queued_at, version, reply)
     VALUES (:campaign, :server, :destination, :actor, :forGm, :token, :nonce, :now, :version, :reply)`,
    { ...entry, forGm: Number(entry.forGm), nonce, now: Date.now(), version: FORMAT_VERSION, reply },
  );
}

export function waitingDestinations(db: Database): Destination[] {
  return db.column('SELECT DISTINCT destination FROM outbox WHERE NOT held');
}

export function parseDestination(destination: Undelivered['destination']): { channel: string } | { user: string } {
  const id = destination.slice(destination.indexOf(':') + 1);
  return destination.startsWith('user:') ? { user: id } : { channel: id };
}

export function firstWaitingId(db: Database, destination: Destination): number | undefined {
  return db.value('SELECT id FROM outbox WHERE destination = ? AND NOT held ORDER BY id LIMIT 1', destination);
}

export function nextEntry(db: Database, destination: Destination): QueuedEntry | undefined {
  const sql =
    'SELECT *, for_gm AS forGm, queued_at AS queuedAt FROM outbox WHERE destination = ? AND NOT held ORDER BY id LIMIT 1';
  const row = db.get<OutboxRow>(sql, destination);
  return row && { ...row, forGm: row.forGm === 1, reply: unpackDocument('reply', row.version, row.reply) };
}

export function isEntryWaiting(db: Database, id: number): boolean {
  return db.get('SELECT 1 FROM outbox WHERE id = ? AND NOT held', id) !== undefined;
}

/** Checks whether an entry announces a campaign's deletion, and so is the last of that campaign's data to be erased. */
export function isDeletionNotice(db: Database, id: number): boolean {
  return db.get('SELECT 1 FROM outbox WHERE id = ? AND campaign IS NULL', id) !== undefined;
}

export function dequeue(db: Database, id: number): void {
  db.run('DELETE FROM outbox WHERE id = ?', id);
}

/** Stops trying to send a DM to a GM, and keeps it to show them when they next run a command. */
export function holdUntilNextCommand(db: Database, id: number): void {
  db.run('UPDATE outbox SET held = 1 WHERE id = ?', id);
}

/** Returns the oldest messages that are held for a GM from the given campaign or server. */
export function heldEntries(
  db: Database,
  user: UserId,
  campaign: number | undefined,
  server: string | null,
  limit: number,
): Pick<QueuedEntry, 'id' | 'reply'>[] {
  const sql =
    'SELECT id, version, reply FROM outbox WHERE destination = ? AND held AND (campaign = ? OR server = ?) ORDER BY id LIMIT ?';
  return db
    .all<OutboxRow>(sql, `user:${user}`, campaign ?? null, server, limit)
    .map(({ id, version, reply }) => ({ id, reply: unpackDocument('reply', version, reply) }));
}

export function dropEntriesForFormerGms(db: Database, campaign: number): void {
  db.run(
    `DELETE FROM outbox WHERE campaign = :campaign AND for_gm
     AND destination NOT IN (SELECT 'user:' || user FROM gms WHERE campaign = :campaign)`,
    { campaign },
  );
}

function eraseInReply(user: UserId, reply: Reply): Reply {
  const { whole, ...erased } = withoutMentions(withoutUser(reply, user), user);
  if (!whole?.name.endsWith('.txt')) return { ...erased, whole };
  const text = withoutMentions(Buffer.from(whole.bytes).toString(), user);
  return { ...erased, whole: { ...whole, bytes: Buffer.from(text) } };
}

/** Deletes the queued messages for a user, and removes mentions of them from the other queued messages. */
export function forgetInOutbox(db: Database, campaign: number, user: UserId): void {
  for (const table of ['outbox', 'undelivered'])
    db.run(`DELETE FROM ${table} WHERE campaign = ? AND destination = ?`, campaign, `user:${user}`);
  db.run('UPDATE outbox SET actor = NULL, token = NULL WHERE campaign = ? AND actor = ?', campaign, user);
  for (const id of db.column<number>('SELECT id FROM outbox WHERE campaign = ?', campaign)) {
    const { version, reply } = db.get('SELECT version, reply FROM outbox WHERE id = ?', id) as OutboxRow;
    const erased = eraseInReply(user, unpackDocument('reply', version, reply));
    db.run('UPDATE outbox SET version = ?, reply = ? WHERE id = ?', FORMAT_VERSION, packDocument(erased), id);
  }
}

export function undeliveredIn(db: Database, campaign: number): Undelivered[] {
  return db.all('SELECT * FROM undelivered WHERE campaign = ?', campaign);
}

/** Counts an undeliverable message. Returns true if it is the first at its destination since a GM was last told. */
export function recordUndelivered(
  db: Database,
  campaign: number,
  { id, destination }: Pick<QueuedEntry, 'id'> & Pick<Undelivered, 'destination'>,
  reason: Undelivered['reason'],
): boolean {
  const sql = `INSERT INTO undelivered VALUES (:campaign, :destination, :reason, 1, :id)
               ON CONFLICT DO UPDATE SET reason = :reason, count = count + 1, last = :id RETURNING count`;
  return db.value(sql, { campaign, destination, reason, id }) === 1;
}

export function recordPinFailure(
  db: Database,
  campaign: number,
  { id, destination }: QueuedEntry,
  reason: PinFailure,
): void {
  recordUndelivered(db, campaign, { id, destination: `pins:${destination.replace('channel:', '')}` }, reason);
}

export function clearUndelivered(db: Database, campaign: number, { destination, last }: Undelivered): void {
  db.run('DELETE FROM undelivered WHERE campaign = ? AND destination = ? AND last = ?', campaign, destination, last);
}

/** Clears an entry's token, to record that the interaction's direct answer did not deliver it. */
export function clearInteractionToken(db: Database, id: number): void {
  db.run('UPDATE outbox SET token = NULL WHERE id = ?', id);
}
