import { randomBytes } from 'node:crypto';
import { type APIChannel, type APIMessage, RESTJSONErrorCodes, Routes } from 'discord-api-types/v10';
import { LRUCache } from 'lru-cache';
import type { App } from '../runtime/app.js';
import { addressOf, type FailureReason, isEntryWaiting, type PinFault, type QueuedEntry } from '../store/outbox.js';
import type { PostedPanel } from '../store/panels.js';
import { type Api, fetchChannel, hasDiscordCode, isFinalFailure, withRetries } from './api.js';
import { isEphemeral } from './interaction.js';
import { membershipOf } from './membership.js';
import { pinPanel, postedPanelOf } from './panel-keeper.js';
import { type Payload, payloadOf, withByline } from './payload.js';
import { isThread, isVoice } from './permissions.js';
import { sendDespiteUploadLimit } from './uploads.js';

/** How an entry came out. Without a `reason`, it has arrived or is no longer meant to. */
export interface Receipt {
  /** Why the message can never arrive. */
  readonly reason?: FailureReason;
  /** The message that it became, if it is a panel. */
  readonly panel?: PostedPanel;
  readonly pinFault?: PinFault;
}

/** Makes single tries at sending. What to try next, and when, is the sender's business. */
export interface Courier {
  /** Tries once to send an entry of the outbox. It rejects if another try might succeed. */
  carry(entry: QueuedEntry): Promise<Receipt>;
  /** A DM that is not in the queue. False if it could not be sent. */
  dm(user: string, payload: Payload): Promise<boolean>;
  /** A post that is not in the queue. False if it could not be sent. */
  post(channel: string, payload: Payload): Promise<boolean>;
}

const REMEMBERED = 50_000;

export function createCourier(app: App, { bot, answers }: Api, applicationId: string): Courier {
  const { db, report } = app;
  // Discord opens DM channels one at a time for the whole bot.
  const dmChannels = new LRUCache<string, string>({ max: REMEMBERED });
  /** When each GM was last known to be in a server. That covers all that was queued for them before. */
  const seenAt = new LRUCache<string, number>({ max: REMEMBERED });

  async function dmChannel(user: string): Promise<string> {
    const id =
      dmChannels.get(user) ??
      ((await bot.post(Routes.userChannels(), { body: { recipient_id: user } })) as APIChannel).id;
    dmChannels.set(user, id);
    return id;
  }

  /** Posts a message idempotently: for a few minutes, Discord drops a second post with the same nonce. */
  function post(channel: string, payload: Payload, nonce: string): Promise<unknown> {
    return sendDespiteUploadLimit(payload, ({ body, files }) =>
      bot.post(Routes.channelMessages(channel), { body: { ...body, nonce, enforce_nonce: true }, files }),
    );
  }

  /** An edit succeeds only if the interaction was answered, and changes nothing if this was the answer. */
  async function wasAnsweredWith(token: string, payload: Payload): Promise<boolean> {
    try {
      const answer = await sendDespiteUploadLimit(payload, (each) =>
        answers.patch(Routes.webhookMessage(applicationId, token), { ...each, auth: false }),
      );
      return !isEphemeral(answer as APIMessage);
    } catch (error) {
      if (isFinalFailure(error)) return false;
      throw error;
    }
  }

  async function standingOfGm({ server, queuedAt }: QueuedEntry, user: string): ReturnType<typeof membershipOf> {
    const key = `${server}/${user}`;
    const now = Date.now();
    if ((seenAt.get(key) ?? 0) > queuedAt) return 'member';
    const standing = await membershipOf(bot, server, user);
    if (standing === 'member') seenAt.set(key, now);
    return standing;
  }

  async function send(entry: QueuedEntry): Promise<Receipt> {
    const { id, destination, token, actor, nonce } = entry;
    const to = addressOf(destination);
    const payload = payloadOf(entry.reply);
    if ('channel' in to && entry.reply.isPanel) {
      const posted = (await post(to.channel, payload, nonce)) as APIMessage;
      return { panel: postedPanelOf(posted, payload), pinFault: await pinPanel(app, bot, posted) };
    }
    if ('channel' in to) {
      const isAnswered = token !== null && (await wasAnsweredWith(token, payload));
      if (!isAnswered) await post(to.channel, withByline(payload, actor), nonce);
      return {};
    }
    const standing = entry.forGm ? await standingOfGm(entry, to.user) : 'member';
    if (standing === 'noBot') return { reason: 'noBot' };
    if (standing === 'left') return {};
    const channel = await dmChannel(to.user);
    // The GM may have been removed while Discord was being asked.
    if (isEntryWaiting(db, id)) await post(channel, payload, nonce);
    return {};
  }

  /**
   * Finds out why Discord turned a message away. It uses the same words whether the bot lacks a permission or has left
   * the server.
   */
  async function whyTurnedAway({ server, destination }: QueuedEntry): Promise<FailureReason> {
    try {
      if ((await membershipOf(bot, server, applicationId)) !== 'member') return 'noBot';
      const to = addressOf(destination);
      const channel = 'channel' in to ? await fetchChannel(bot, to.channel) : undefined;
      if (isThread(channel)) return 'refusedInThread';
      return isVoice(channel) ? 'refusedInVoice' : 'refused';
    } catch (error) {
      report(error, 'asking whether the bot is in a server');
      return 'refused';
    }
  }

  async function postNow(channel: () => Promise<string>, payload: Payload, doing: string): Promise<boolean> {
    const nonce = randomBytes(12).toString('hex');
    try {
      await withRetries(async () => post(await channel(), payload, nonce));
      return true;
    } catch (error) {
      report(error, doing);
      return false;
    }
  }

  return {
    carry: async (entry) => {
      try {
        return await send(entry);
      } catch (error) {
        if (!isFinalFailure(error)) throw error;
        report(error, 'sending a message');
        return {
          reason: hasDiscordCode(error, RESTJSONErrorCodes.ThreadLocked) ? 'locked' : await whyTurnedAway(entry),
        };
      }
    },
    dm: (user, payload) => postNow(() => dmChannel(user), payload, 'sending a DM'),
    post: (channel, payload) => postNow(async () => channel, payload, 'sending a message'),
  };
}
