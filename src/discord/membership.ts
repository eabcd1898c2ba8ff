import type { REST } from '@discordjs/rest';
import { RESTJSONErrorCodes, Routes } from 'discord-api-types/v10';
import { refuse } from '../refusal.js';
import type { Line } from '../reply.js';
import { hasDiscordCode, withRetries } from './api.js';
import { markCommands } from './command-mentions.js';
import { inviteLink } from './registration.js';

const { UnknownMember, UnknownUser, UnknownGuild, MissingAccess } = RESTJSONErrorCodes;

/** Asks Discord whether a user is in a server. `noBot` means that the bot is not there, so it cannot find out. */
export async function fetchMembership(rest: REST, server: string, user: string): Promise<'member' | 'left' | 'noBot'> {
  try {
    await rest.get(Routes.guildMember(server, user));
    return 'member';
  } catch (error) {
    if (hasDiscordCode(error, UnknownMember, UnknownUser)) return 'left';
    if (hasDiscordCode(error, UnknownGuild, MissingAccess)) return 'noBot';
    throw error;
  }
}

export const BOT_NOT_IN_SERVER =
  "Lifethread's bot user is not in the campaign's server, so it cannot post there, send DMs or tell who is a member. " +
  'A GM can still use /campaign delete. Someone with Manage Server can add the bot with this link:';

/** Marks the commands in one of the bot's messages, and appends the invite link to `BOT_NOT_IN_SERVER`. */
export function withInviteLink(text: string, applicationId: string): Line {
  return text === BOT_NOT_IN_SERVER
    ? [...markCommands(`${text} `), { link: inviteLink(applicationId) }]
    : markCommands(text);
}

/** Retries the lookup, and refuses the command if it keeps failing, because authorisation depends on it. */
function fetchMembershipOrRefuse(rest: REST, server: string, user: string): ReturnType<typeof fetchMembership> {
  return withRetries(() => fetchMembership(rest, server, user)).catch((error: unknown) =>
    refuse(
      "Discord did not say who is in the campaign's server, so nothing was done. Try again, or type it in the server.",
      error,
    ),
  );
}

/** Whether the bot is missing from a server. A bot's user id is the same as its application's id. */
export async function isBotGone(rest: REST, server: string, applicationId: string): Promise<boolean> {
  return (await fetchMembershipOrRefuse(rest, server, applicationId)) !== 'member';
}

export async function hasLeft(rest: REST, server: string, user: string): Promise<boolean> {
  const membership = await fetchMembershipOrRefuse(rest, server, user);
  return membership === 'noBot' ? refuse(BOT_NOT_IN_SERVER) : membership === 'left';
}
