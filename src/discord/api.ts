import { setTimeout as sleep } from 'node:timers/promises';
import { DefaultRestOptions, DiscordAPIError, type RateLimitData, REST } from '@discordjs/rest';
import { type APIChannel, type APIMessage, RESTJSONErrorCodes, Routes } from 'discord-api-types/v10';
import { compact } from '../common/index.js';
import type { Payload } from './payload.js';

const UNAUTHORISED = 401;
const TIMED_OUT = 408;

/** Holds the clients for Discord's HTTP API. They wait out a 429, and leave other retries to `withRetries`. */
export interface DiscordApi {
  readonly bot: REST;
  /** Responses to interactions have their own client, because Discord exempts them from the global rate limit. */
  readonly interactions: REST;
}

export function createApi(token: string, apiUrl: string | undefined): DiscordApi {
  // The library would retry at once after a 429 that gives no time to wait, so we reject those and back off instead.
  const rejectOnRateLimit = ({ retryAfter }: RateLimitData): boolean => retryAfter === 0;
  const options = { retries: 0, api: apiUrl ?? DefaultRestOptions.api, rejectOnRateLimit };
  return {
    bot: new REST(options).setToken(token),
    interactions: new REST({ ...options, globalRequestsPerSecond: Number.POSITIVE_INFINITY }),
  };
}

export function hasDiscordCode(error: unknown, ...codes: RESTJSONErrorCodes[]): boolean {
  return error instanceof DiscordAPIError && codes.includes(Number(error.code));
}

export function isUnauthorised(error: unknown): boolean {
  return error instanceof DiscordAPIError && error.status === UNAUTHORISED;
}

/**
 * Whether retrying a failed request is pointless. A 5xx, a timeout, a broken connection or a replaced bot token may be
 * temporary. So may a response without one of Discord's error codes, because that comes from a proxy.
 */
export function isPermanentFailure(error: unknown): boolean {
  if (!(error instanceof DiscordAPIError) || error.code === undefined || error.status === TIMED_OUT) return false;
  const { OpeningDirectMessagesTooFast, CloudflareIsBlockingYourRequest } = RESTJSONErrorCodes;
  if (hasDiscordCode(error, OpeningDirectMessagesTooFast, CloudflareIsBlockingYourRequest)) return false;
  return !isUnauthorised(error) || hasDiscordCode(error, RESTJSONErrorCodes.InvalidWebhookToken);
}

/** These delays add up to less than the three seconds that Discord allows for answering an interaction. */
const RETRY_DELAYS_MS = [100, 200, 400, 700, 1000];

/** Makes a call, and retries temporary failures after each delay. The call must be safe to repeat. */
export async function withRetries<Result>(
  call: () => Promise<Result>,
  delaysMs: readonly number[] = RETRY_DELAYS_MS,
): Promise<Result> {
  for (const delayMs of delaysMs) {
    try {
      return await call();
    } catch (error) {
      // After a 401 the library discards the bot token, so a retry would fail with an error that hides the real cause.
      if (isPermanentFailure(error) || isUnauthorised(error)) throw error;
      await sleep(delayMs);
    }
  }
  return call();
}

/** Use this with `catch` to turn a permanent failure into undefined. Any other error is thrown again. */
export function ignorePermanentFailure(error: unknown): undefined {
  if (!isPermanentFailure(error)) throw error;
}

/** Fetches a channel. Returns undefined if the channel is gone or the bot cannot see it. */
export function fetchChannel(rest: REST, id: string): Promise<APIChannel | undefined> {
  return withRetries(() => rest.get(Routes.channel(id)) as Promise<APIChannel>).catch(ignorePermanentFailure);
}

const FILE_OMITTED_NOTE = '-# Discord limits uploads in this server, so the file was left out.';

export type SendPayload = (payload: Payload) => Promise<unknown>;

/** Sends a message. If the server's uploads are limited, it is sent again with a note in place of its files. */
export async function sendWithUploadFallback({ body, files }: Payload, send: SendPayload): Promise<APIMessage> {
  const message = await send({ body, files }).catch((error: unknown) => {
    if (!files || !hasDiscordCode(error, RESTJSONErrorCodes.AccessToFileUploadsHasBeenLimitedForThisGuild)) throw error;
    const embeds = body.embeds?.map((embed) => ({ ...embed, image: undefined }));
    const content = compact([body.content, FILE_OMITTED_NOTE]).join('\n');
    return send({ body: { ...body, embeds, attachments: [], content } });
  });
  return message as APIMessage;
}
