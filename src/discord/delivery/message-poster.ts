import { randomBytes } from 'node:crypto';
import { type APIChannel, type APIMessage, RESTJSONErrorCodes, Routes } from 'discord-api-types/v10';
import { LRUCache } from 'lru-cache';
import { type App, tryOrReport } from '../../runtime/app.js';
import {
  type FailureReason,
  isEntryWaiting,
  type PinFailure,
  parseDestination,
  type QueuedEntry,
} from '../../store/outbox.js';
import type { PostedPanel } from '../../store/panels.js';
import {
  type DiscordApi,
  fetchChannel,
  hasDiscordCode,
  ignorePermanentFailure,
  isPermanentFailure,
  sendWithUploadFallback,
  withRetries,
} from '../api.js';
import { isEphemeral } from '../interactions/interaction.js';
import { type Payload, payloadOf, withAuthorLine } from '../payload.js';
import { isThread, isVoice } from '../permissions.js';
import { fetchMembership } from '../servers.js';
import { pinPanel, postedPanelOf } from './panel-updater.js';

/** The result of sending an outbox entry. With no `reason`, the message arrived or was no longer needed. */
export interface SendResult {
  /** Why the message can never arrive. */
  readonly reason?: FailureReason;
  readonly panel?: PostedPanel;
  readonly pinFailure?: PinFailure;
}

const MAX_CACHED_USERS = 50_000;

/** Posts messages to channels and DMs. `OutboxDrainer` decides which outbox entry to send, and when to retry it. */
export class MessagePoster {
  /** Caches each user's DM channel id, because all the bot's requests to open a DM channel wait in a single queue. */
  private readonly dmChannels = new LRUCache<string, string>({ max: MAX_CACHED_USERS });
  /** When each GM was last confirmed to be in a server. Messages that were queued before then need no new check. */
  private readonly memberConfirmedAt = new LRUCache<string, number>({ max: MAX_CACHED_USERS });

  constructor(
    private readonly app: App,
    private readonly api: DiscordApi,
    private readonly applicationId: string,
  ) {}

  /** Makes one attempt to send an outbox entry. It rejects if another attempt might succeed. */
  async sendEntry(entry: QueuedEntry): Promise<SendResult> {
    const to = parseDestination(entry.destination);
    try {
      return await ('channel' in to ? this.sendToChannel(entry, to.channel) : this.sendToUser(entry, to.user));
    } catch (error) {
      if (!isPermanentFailure(error)) throw error;
      this.app.report(error, 'sending a message');
      if (hasDiscordCode(error, RESTJSONErrorCodes.ThreadLocked)) return { reason: 'locked' };
      const reason = await tryOrReport(this.app, 'asking whether the bot is in a server', () =>
        this.findRejectionReason(entry),
      );
      return { reason: reason ?? 'refused' };
    }
  }

  async sendNow(to: ReturnType<typeof parseDestination>, payload: Payload): Promise<boolean> {
    const nonce = randomBytes(12).toString('hex');
    try {
      await withRetries(async () => this.post('user' in to ? await this.openDm(to.user) : to.channel, payload, nonce));
      return true;
    } catch (error) {
      this.app.report(error, 'user' in to ? 'sending a DM' : 'sending a message');
      return false;
    }
  }

  private async sendToChannel({ reply, token, actor, nonce }: QueuedEntry, channel: string): Promise<SendResult> {
    const payload = payloadOf(reply);
    if (reply.isPanel) {
      const posted = await this.post(channel, payload, nonce);
      return { panel: postedPanelOf(posted, payload), pinFailure: await pinPanel(this.app, this.api.bot, posted) };
    }
    const isAnswered = token !== null && (await this.wasAnsweredWith(token, payload));
    if (!isAnswered) await this.post(channel, withAuthorLine(payload, actor), nonce);
    return {};
  }

  private async sendToUser(entry: QueuedEntry, user: string): Promise<SendResult> {
    const membership = entry.forGm ? await this.membershipOfGm(entry, user) : 'member';
    if (membership === 'noBot') return { reason: 'noBot' };
    if (membership === 'left') return {};
    const channel = await this.openDm(user);
    // The entry is deleted if the user stops being a GM, which may have happened while we were waiting for Discord.
    if (isEntryWaiting(this.app.db, entry.id)) await this.post(channel, payloadOf(entry.reply), entry.nonce);
    return {};
  }

  private async openDm(user: string): Promise<string> {
    const cached = this.dmChannels.get(user);
    if (cached) return cached;
    const { id } = (await this.api.bot.post(Routes.userChannels(), { body: { recipient_id: user } })) as APIChannel;
    this.dmChannels.set(user, id);
    return id;
  }

  /** Posts a message idempotently: for a few minutes, Discord drops a second post with the same nonce. */
  private post(channel: string, payload: Payload, nonce: string): Promise<APIMessage> {
    return sendWithUploadFallback(payload, ({ body, files }) =>
      this.api.bot.post(Routes.channelMessages(channel), { body: { ...body, nonce, enforce_nonce: true }, files }),
    );
  }

  /**
   * Checks whether the interaction was already answered in public, by editing its response to this payload. The edit
   * fails if there is no response, and changes nothing if the response was this payload.
   */
  private async wasAnsweredWith(token: string, payload: Payload): Promise<boolean> {
    const route = Routes.webhookMessage(this.applicationId, token);
    const response = await sendWithUploadFallback(payload, (each) =>
      this.api.interactions.patch(route, { ...each, auth: false }),
    ).catch(ignorePermanentFailure);
    return response !== undefined && !isEphemeral(response);
  }

  private async membershipOfGm({ server, queuedAt }: QueuedEntry, user: string): ReturnType<typeof fetchMembership> {
    const key = `${server}/${user}`;
    const now = Date.now();
    if ((this.memberConfirmedAt.get(key) ?? 0) > queuedAt) return 'member';
    const membership = await fetchMembership(this.api.bot, server, user);
    if (membership === 'member') this.memberConfirmedAt.set(key, now);
    return membership;
  }

  /** Finds out why a message was rejected. Discord gives the same error for a missing permission and a removed bot. */
  private async findRejectionReason({ server, destination }: QueuedEntry): Promise<FailureReason> {
    if ((await fetchMembership(this.api.bot, server, this.applicationId)) !== 'member') return 'noBot';
    const to = parseDestination(destination);
    const channel = 'channel' in to ? await fetchChannel(this.api.bot, to.channel) : undefined;
    if (isThread(channel)) return 'refusedInThread';
    return isVoice(channel) ? 'refusedInVoice' : 'refused';
  }
}
