import { setTimeout as sleep } from 'node:timers/promises';
import { DefaultRestOptions, DiscordAPIError, type RateLimitData, REST } from '@discordjs/rest';
import { type APIChannel, RESTJSONErrorCodes, Routes } from 'discord-api-types/v10';

/** Discord's HTTP API. The library waits out a 429; every other retry is ours, since only we know what is safe to repeat. */
export interface Api {
  readonly bot: REST;
  /** The client for answers to interactions, which Discord exempts from the bot's fifty requests a second. */
  readonly answers: REST;
}

/** Whether a 429 came without a time to wait. The library would try again at once, so we back off instead. */
function namesNoWait({ retryAfter }: RateLimitData): boolean {
  return retryAfter === 0;
}

export function createApi(token: string, apiUrl: string | undefined): Api {
  const options = { retries: 0, api: apiUrl ?? DefaultRestOptions.api, rejectOnRateLimit: namesNoWait };
  return {
    bot: new REST(options).setToken(token),
    answers: new REST({ ...options, globalRequestsPerSecond: Number.POSITIVE_INFINITY }),
  };
}

export function hasDiscordCode(error: unknown, ...codes: RESTJSONErrorCodes[]): boolean {
  return error instanceof DiscordAPIError && codes.includes(Number(error.code));
}

const UNAUTHORISED = 401;
const TIMED_OUT = 408;

export function isUnauthorised(error: unknown): boolean {
  return error instanceof DiscordAPIError && error.status === UNAUTHORISED;
}

/**
 * Whether Discord has turned a request down for good. A 5xx, a timeout, a broken connection or a replaced bot token may
 * pass. So may an answer without one of Discord's codes, which is from a proxy on the way.
 */
export function isFinalFailure(error: unknown): boolean {
  if (!(error instanceof DiscordAPIError) || error.code === undefined || error.status === TIMED_OUT) return false;
  const { OpeningDirectMessagesTooFast, CloudflareIsBlockingYourRequest } = RESTJSONErrorCodes;
  if (hasDiscordCode(error, OpeningDirectMessagesTooFast, CloudflareIsBlockingYourRequest)) return false;
  return !isUnauthorised(error) || hasDiscordCode(error, RESTJSONErrorCodes.InvalidWebhookToken);
}

/** The waits between tries. Together they fit within the three seconds that an interaction may wait. */
const QUICK_WAITS_MS = [100, 200, 400, 700, 1000];

/** Makes a call that is safe to repeat, and makes it again after each wait while the failure may pass. */
export async function withRetries<Result>(
  call: () => Promise<Result>,
  waits: readonly number[] = QUICK_WAITS_MS,
): Promise<Result> {
  for (const wait of waits) {
    try {
      return await call();
    } catch (error) {
      // The library forgets a token that Discord has refused, so another try would only hide the cause.
      if (isFinalFailure(error) || isUnauthorised(error)) throw error;
      await sleep(wait);
    }
  }
  return call();
}

/** A channel, unless it is gone or the bot cannot see it. */
export function fetchChannel(rest: REST, id: string): Promise<APIChannel | undefined> {
  return withRetries(() => rest.get(Routes.channel(id)) as Promise<APIChannel>).catch((error: unknown) => {
    if (isFinalFailure(error)) return undefined;
    throw error;
  });
}
