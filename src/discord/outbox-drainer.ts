import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Logger, loggable } from '../log.js';
import type { App } from '../runtime/app.js';
import {
  type Destination,
  dequeue,
  firstWaiting,
  isDeletionNotice,
  isEntryWaiting,
  nextEntry,
  noteUnpinned,
  type QueuedEntry,
  waitingDestinations,
} from '../store/outbox.js';
import { addPanel } from '../store/panels.js';
import type { QueuedMessage } from '../toolkit/outcome.js';
import type { MessagePoster, SendResult } from './message-poster.js';
import { repeatForever } from './repeat.js';
import { abandonEntry } from './undelivered.js';

const FIRST_RETRY_MS = 250;
const MAX_RETRY_MS = 30_000;
const GIVE_UP_AFTER_MS = 24 * 60 * 60 * 1000;
const POLL_MS = 5000;

/**
 * Empties the outbox. Each channel and each user has a lane of its own, which sends its oldest entry, takes it off the
 * queue, and goes on to the next. So order is kept, and a lane that is stuck holds up no other.
 */
export class OutboxDrainer {
  private readonly activeDestinations = new Set<Destination>();
  /** Emits a destination when an entry has left its queue. */
  private readonly progress = new EventEmitter().setMaxListeners(0);
  /** The interactions that are being answered, by token. An answer may yet stand for the post that carries its token. */
  private readonly answering = new Map<string, Promise<unknown>>();
  /** The entries whose senders are waiting, and will be told of a failure there and then. */
  private readonly awaitedIds = new Set<number>();
  /** The entries that are dealt with, and that a full or locked database still has in the queue. None is sent again. */
  private readonly unsavedResults = new Map<number, SendResult>();
  /** When each lane's present run of failures began. Time in the queue does not count, since the bot may have been down. */
  private readonly failingSince = new Map<Destination, number>();
  private stopped = false;

  constructor(
    private readonly app: App,
    private readonly log: Logger,
    readonly poster: MessagePoster,
    private readonly applicationId: string,
  ) {}

  /** Picks up what an earlier run left, and what a worker queued before it was ended. */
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

  /** Keeps the lanes from sending the post that carries this token until `answer` is done. */
  async whileAnswering<Result>(token: string, answer: () => Promise<Result>): Promise<Result> {
    const answered = Promise.resolve()
      .then(answer)
      .finally(() => this.answering.delete(token));
    this.answering.set(token, Promise.allSettled([answered]));
    return answered;
  }

  /** Whether all that was queued before this entry has gone, within a time. */
  waitUntilFirst({ id, destination }: QueuedMessage, withinMs: number): Promise<boolean> {
    return this.waitUntil(destination, () => firstWaiting(this.app.db, destination) === id, withinMs);
  }

  /** Takes off the queue a post that the direct answer to its interaction has stood for. */
  async markAnswered({ id, destination }: QueuedMessage): Promise<void> {
    this.unsavedResults.set(id, {});
    await this.saveResult(id, destination, () => dequeue(this.app.db, id));
  }

  /** Sends these entries, and resolves when each has gone or been given up, or the time is over. */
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
        // The entry is read afresh for each try, because a change of GMs or a leaver may have erased it.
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
    const { reason, panel, pinFault } = this.unsavedResults.get(id) ?? (await this.attemptSend(entry));
    const notified = await this.saveResult(id, destination, () => {
      if (reason) return abandonEntry(db, entry, reason, this.applicationId, this.awaitedIds.has(id));
      if (panel && campaign !== null) addPanel(db, campaign, panel);
      if (pinFault && campaign !== null) noteUnpinned(db, campaign, entry, pinFault);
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

  /** Saves how an entry came out. If that fails, its receipt is kept, and its lane tries only this again. */
  private async saveResult<Result>(id: number, destination: Destination, save: () => Result): Promise<Result> {
    const { db, report } = this.app;
    const mustPurgeLog = isDeletionNotice(db, id);
    const result = await db.write(save);
    this.unsavedResults.delete(id);
    if (mustPurgeLog) db.purgeLog(report);
    this.progress.emit(destination);
    return result;
  }
}
