import { setTimeout as sleep } from 'node:timers/promises';
import { DefaultRestOptions, DiscordAPIError, type RateLimitData, REST } from '@discordjs/rest';
import { type APIChannel, type APIMessage, RESTJSONErrorCodes, Routes } from 'discord-api-types/v10';
import { compact } from '../records.js';
import type { Payload } from './payload.js';

const UNAUTHORISED = 401;
const TIMED_OUT = 408;

/** Discord's HTTP API. The library waits out a 429; every other retry is ours, since only we know what is safe to repeat. */
export interface DiscordApi {
  readonly bot: REST;
  /** The client for answers to interactions, which Discord exempts from the bot's fifty requests a second. */
  readonly interactions: REST;
}

/** Whether a 429 came without a time to wait. The library would try again at once, so we back off instead. */
function hasNoRetryDelay({ retryAfter }: RateLimitData): boolean {
  return retryAfter === 0;
}

export function createApi(token: string, apiUrl: string | undefined): DiscordApi {
  const options = { retries: 0, api: apiUrl ?? DefaultRestOptions.api, rejectOnRateLimit: hasNoRetryDelay };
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
 * Whether Discord has turned a request down for good. A 5xx, a timeout, a broken connection or a replaced bot token may
 * pass. So may an answer without one of Discord's codes, which is from a proxy on the way.
 */
export function isPermanentFailure(error: unknown): boolean {
  if (!(error instanceof DiscordAPIError) || error.code === undefined || error.status === TIMED_OUT) return false;
  const { OpeningDirectMessagesTooFast, CloudflareIsBlockingYourRequest } = RESTJSONErrorCodes;
  if (hasDiscordCode(error, OpeningDirectMessagesTooFast, CloudflareIsBlockingYourRequest)) return false;
  return !isUnauthorised(error) || hasDiscordCode(error, RESTJSONErrorCodes.InvalidWebhookToken);
}

/** The waits between tries. Together they fit within the three seconds that an interaction may wait. */
const RETRY_DELAYS_MS = [100, 200, 400, 700, 1000];

/** Makes a call that is safe to repeat, and makes it again after each wait while the failure may pass. */
export async function withRetries<Result>(
  call: () => Promise<Result>,
  delaysMs: readonly number[] = RETRY_DELAYS_MS,
): Promise<Result> {
  for (const delayMs of delaysMs) {
    try {
      return await call();
    } catch (error) {
      // The library forgets a token that Discord has refused, so another try would only hide the cause.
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

/** Sends a message. If Discord has limited the server's uploads, this sends it again with a note in place of its files. */
export async function sendWithUploadFallback({ body, files }: Payload, send: SendPayload): Promise<APIMessage> {
  const message = await send({ body, files }).catch((error: unknown) => {
    if (!files || !hasDiscordCode(error, RESTJSONErrorCodes.AccessToFileUploadsHasBeenLimitedForThisGuild)) throw error;
    const embeds = body.embeds?.map((embed) => ({ ...embed, image: undefined }));
    const content = compact([body.content, FILE_OMITTED_NOTE]).join('\n');
    return send({ body: { ...body, embeds, attachments: [], content } });
  });
  return message as APIMessage;
}
