import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Logger, loggable } from '../../log.js';
import type { App } from '../../runtime/app.js';
import {
  type Destination,
  dequeue,
  firstWaitingId,
  isDeletionNotice,
  isEntryWaiting,
  nextEntry,
  type QueuedEntry,
  recordPinFailure,
  waitingDestinations,
} from '../../store/outbox.js';
import { addPanel } from '../../store/panels.js';
import type { QueuedMessage } from '../../toolkit/outcome.js';
import { repeatForever } from '../repeat.js';
import type { MessagePoster, SendResult } from './message-poster.js';
import { abandonEntry } from './undelivered.js';

const FIRST_RETRY_MS = 250;
const MAX_RETRY_MS = 30_000;
const GIVE_UP_AFTER_MS = 24 * 60 * 60 * 1000;
const POLL_MS = 5000;

/**
 * Sends the messages in the outbox. Each destination, which is a channel or a user, has its own loop that sends its
 * oldest entry and then removes it. That keeps messages in order, and a stuck destination delays no other.
 */
export class OutboxDrainer {
  private readonly activeDestinations = new Set<Destination>();
  /** Emits a destination when an entry has left its queue. */
  private readonly progress = new EventEmitter().setMaxListeners(0);
  /** The interactions being answered, by token. A post with such a token waits, in case the answer shows it first. */
  private readonly answering = new Map<string, Promise<unknown>>();
  /** The entries that a caller is waiting for. If one fails, that caller is told at once and needs no DM. */
  private readonly awaitedIds = new Set<number>();
  /** Results that a full or locked database has not saved yet. They stop an entry from being sent twice. */
  private readonly unsavedResults = new Map<number, SendResult>();
  /** When each destination began failing. We give up a day after that, and not a day after a message was queued. */
  private readonly failingSince = new Map<Destination, number>();
  private stopped = false;

  constructor(
    private readonly app: App,
    private readonly log: Logger,
    readonly poster: MessagePoster,
    private readonly applicationId: string,
  ) {}

  /** Polls the outbox for entries that were left by an earlier run, or by a worker that was killed. */
  start(): void {
    void repeatForever(this.app, 'reading the outbox', POLL_MS, () => this.wake(waitingDestinations(this.app.db)));
  }

  stop(): void {
    this.stopped = true;
    const destinations = this.activeDestinations.size;
    if (destinations > 0) this.log.info({ destinations }, 'Messages are waiting, and will be sent after the restart');
  }

  wake(destinations: readonly Destination[]): void {
    for (const destination of destinations) {
      if (this.activeDestinations.has(destination)) continue;
      this.activeDestinations.add(destination);
      void this.drain(destination);
    }
  }

  /** Runs `answer`, and holds back the queued post that has this interaction's token until it finishes. */
  async whileAnswering<Result>(token: string, answer: () => Promise<Result>): Promise<Result> {
    const answered = Promise.resolve()
      .then(answer)
      .finally(() => this.answering.delete(token));
    this.answering.set(token, Promise.allSettled([answered]));
    return answered;
  }

  /** Waits until every earlier entry for the same destination has been sent. Returns false on a timeout. */
  waitUntilFirst({ id, destination }: QueuedMessage, withinMs: number): Promise<boolean> {
    return this.waitUntil(destination, () => firstWaitingId(this.app.db, destination) === id, withinMs);
  }

  /** Removes a post from the outbox because the direct answer to its interaction has already shown it. */
  async markAnswered({ id, destination }: QueuedMessage): Promise<void> {
    this.unsavedResults.set(id, {});
    await this.saveResult(id, destination, () => dequeue(this.app.db, id));
  }

  /** Sends these entries, and waits until each has been sent or abandoned, or until the timeout. */
  async sendAndWait(entries: readonly QueuedMessage[], withinMs: number): Promise<void> {
    for (const { id } of entries) this.awaitedIds.add(id);
    const waits = entries.map(({ id, destination }) =>
      this.waitUntil(destination, () => !isEntryWaiting(this.app.db, id), withinMs),
    );
    await Promise.all(waits).finally(() => {
      for (const { id } of entries) this.awaitedIds.delete(id);
    });
  }

  private async waitUntil(destination: Destination, isDone: () => boolean, withinMs: number): Promise<boolean> {
    if (isDone()) return true;
    this.wake([destination]);
    const signal = AbortSignal.timeout(withinMs);
    while (!isDone() && !signal.aborted) await once(this.progress, destination, { signal }).catch(() => undefined);
    return isDone();
  }

  private async drain(destination: Destination): Promise<void> {
    for (let failures = 0; !this.stopped; ) {
      try {
        // The entry is read afresh for each try, because removing a GM or /campaign leave may have deleted it.
        const entry = nextEntry(this.app.db, destination);
        if (!entry) break;
        await (this.answering.get(entry.token ?? '') ?? this.sendAndSave(entry));
        failures = 0;
      } catch (error) {
        if (failures === 0) this.log.warn({ destination, error: loggable(error) }, 'A message is delayed');
        await sleep(Math.min(FIRST_RETRY_MS * 2 ** failures++, MAX_RETRY_MS));
      }
    }
    this.activeDestinations.delete(destination);
    this.failingSince.delete(destination);
    this.progress.emit(destination);
  }

  private async sendAndSave(entry: QueuedEntry): Promise<void> {
    const { db } = this.app;
    const { id, campaign, destination } = entry;
    const { reason, panel, pinFailure } = this.unsavedResults.get(id) ?? (await this.attemptSend(entry));
    const notified = await this.saveResult(id, destination, () => {
      if (reason) return abandonEntry(db, entry, reason, this.applicationId, this.awaitedIds.has(id));
      if (panel && campaign !== null) addPanel(db, campaign, panel);
      if (pinFailure && campaign !== null) recordPinFailure(db, campaign, entry, pinFailure);
      dequeue(db, id);
      return [];
    });
    this.wake(notified);
  }

  private async attemptSend(entry: QueuedEntry): Promise<SendResult> {
    const { id, campaign, destination } = entry;
    const result = await this.poster.sendEntry(entry).catch((error: unknown): SendResult => {
      const since = this.failingSince.get(destination) ?? Date.now();
      this.failingSince.set(destination, since);
      if (Date.now() - since < GIVE_UP_AFTER_MS) throw error;
      return { reason: 'expired' };
    });
    if (result.reason !== 'expired') this.failingSince.delete(destination);
    if (result.reason) this.log.warn({ campaign, destination, reason: result.reason }, 'A message was given up');
    this.unsavedResults.set(id, result);
    return result;
  }

  /** Saves the result of sending an entry. If that fails, the result is kept, and only the saving is retried. */
  private async saveResult<Result>(id: number, destination: Destination, save: () => Result): Promise<Result> {
    const { db, report } = this.app;
    const mustPurgeLog = isDeletionNotice(db, id);
    const result = await db.write(save);
    this.unsavedResults.delete(id);
    if (mustPurgeLog) db.truncateWal(report);
    this.progress.emit(destination);
    return result;
  }
}
