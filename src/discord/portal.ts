import { DiscordAPIError, type REST } from '@discordjs/rest';
import { type APIApplication, ApplicationIntegrationType, Routes } from 'discord-api-types/v10';
import { hasKey, Refusal } from '../common/index.js';
import { isUnauthorised, withRetries } from './api.js';

export const RESET_TOKEN_ADVICE =
  'In the developer portal, open your application, choose Bot, then Reset Token, and put the new one in .env as DISCORD_TOKEN.';
const CHECK_NETWORK_ADVICE = 'Check the network and any DISCORD_API_URL, and see docs/hosting.md.';
export const BAD_TOKEN = `Discord refused the token. ${RESET_TOKEN_ADVICE}`;

/** Whether an error, from the gateway's client or the HTTP API, means that the token is wrong. */
export function isBadToken(error: unknown): boolean {
  return isUnauthorised(error) || (error instanceof Error && error.message === 'Authentication failed');
}

const SERVER_ERROR = 500;

/** Explains a failed request as a connection that was never made, an outage at Discord, or a proxy in the way. */
export function explainConnectionError(error: unknown): { detail: string; remedy: string } {
  const status = hasKey(error, 'status') ? Number(error.status) : undefined;
  if (status === undefined) {
    const code = hasKey(error, 'code') ? ` (${error.code})` : '';
    return { detail: `Discord could not be reached${code}.`, remedy: CHECK_NETWORK_ADVICE };
  }
  if (status >= SERVER_ERROR)
    return { detail: `Discord is failing, with status ${status}.`, remedy: 'Try again later.' };
  const remedy = 'A proxy or a firewall may be blocking it. Check those, and any DISCORD_API_URL.';
  return { detail: `The request was turned away, with status ${status}.`, remedy };
}

/** Turns a failed call to Discord into a message for the host. */
export function explainFailure(doing: string, error: unknown): Refusal {
  if (isBadToken(error)) return new Refusal(BAD_TOKEN);
  if (error instanceof DiscordAPIError && error.code !== undefined)
    return new Refusal(`Lifethread could not ${doing}. Discord said (${error.code}): ${error.message}`);
  const { detail, remedy } = explainConnectionError(error);
  return new Refusal(`Lifethread could not ${doing}. ${detail} ${remedy}`);
}

export function fetchApplication(rest: REST): Promise<APIApplication> {
  return withRetries(() => rest.get(Routes.currentApplication())) as Promise<APIApplication>;
}

interface PortalCheck {
  readonly check: string;
  isWrong(application: APIApplication): boolean;
  readonly passMessage: string;
  readonly failMessage: string;
  readonly remedy: string;
}

/** The settings in the developer portal that let the bot start but stop it from working. */
export const PORTAL_CHECKS: readonly PortalCheck[] = [
  {
    check: 'Interactions endpoint',
    isWrong: (application) => Boolean(application.interactions_endpoint_url),
    passMessage: 'None is set, so commands come to the bot.',
    failMessage: 'An Interactions Endpoint URL is set, so Discord sends every command there, and the bot hears none.',
    remedy: 'In the developer portal, under General Information, clear it and save.',
  },
  {
    check: 'User Install',
    isWrong: (application) => !application.integration_types_config?.[ApplicationIntegrationType.UserInstall],
    passMessage: 'It is on, so people can take the rolls anywhere.',
    failMessage: "It is off, so the rolls work only in the bot's servers and DMs.",
    remedy: 'In the developer portal, under Installation, tick User Install. Then restart the bot.',
  },
  {
    check: 'Code grant',
    isWrong: (application) => application.bot_require_code_grant,
    passMessage: 'None is required, so the invite link works.',
    failMessage: 'An OAuth2 code grant is required, so the invite link cannot add the bot to a server.',
    remedy: 'In the developer portal, under Bot, turn off Requires OAuth2 Code Grant.',
  },
];
