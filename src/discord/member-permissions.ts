import type { REST } from '@discordjs/rest';
import {
  type APIGuild,
  type APIGuildMember,
  type APIOverwrite,
  type APITextChannel,
  type APIThreadChannel,
  ChannelType,
  PermissionFlagsBits,
  RESTJSONErrorCodes,
  Routes,
} from 'discord-api-types/v10';
import { refuse } from '../refusal.js';
import { hasDiscordCode, isPermanentFailure, withRetries } from './api.js';
import { hasPermissions, isThread, mayWriteIn } from './permissions.js';

// An interaction carries its user's permissions only for its own channel. For any other channel, this file computes
// them by the steps in Discord's documentation, under "Permissions".

function computePermissions(
  guild: APIGuild,
  { user, roles }: APIGuildMember,
  overwrites: readonly APIOverwrite[],
): bigint {
  const union = (sets: readonly string[]): bigint => sets.reduce((all, set) => all | BigInt(set), 0n);
  const base = union(
    guild.roles.filter(({ id }) => id === guild.id || roles.includes(id)).map((role) => role.permissions),
  );
  if (guild.owner_id === user.id || base & PermissionFlagsBits.Administrator) return PermissionFlagsBits.Administrator;
  // The overwrite for everyone comes first, then those for the member's roles together, and last the member's own.
  return [[guild.id], roles, [user.id]].reduce((permissions, ids) => {
    const applying = overwrites.filter(({ id }) => ids.includes(id));
    return (permissions & ~union(applying.map(({ deny }) => deny))) | union(applying.map(({ allow }) => allow));
  }, base);
}

async function fetchMayPost(rest: REST, channelId: string, user: string): Promise<boolean> {
  const get = <Found>(route: `/${string}`): Promise<Found> => withRetries(() => rest.get(route) as Promise<Found>);
  const channel = await get<APIThreadChannel | APITextChannel>(Routes.channel(channelId));
  const server = channel.guild_id ?? '';
  const [guild, member, { permission_overwrites: overwrites = [] }] = await Promise.all([
    get<APIGuild>(Routes.guild(server)),
    get<APIGuildMember>(Routes.guildMember(server, user)),
    isThread(channel) ? get<APITextChannel>(Routes.channel(channel.parent_id ?? '')) : (channel as APITextChannel),
  ]);
  const permissions = String(computePermissions(guild, member, overwrites));
  const isTimedOut = Date.parse(member.communication_disabled_until ?? '') > Date.now();
  if (isTimedOut && !hasPermissions(permissions, PermissionFlagsBits.Administrator)) return false;
  const needsInvitation =
    channel.type === ChannelType.PrivateThread && !hasPermissions(permissions, PermissionFlagsBits.ManageThreads);
  if (needsInvitation) await get(Routes.threadMembers(channelId, user));
  return mayWriteIn(channel, permissions);
}

/** Whether a user may post in a server's channel. Refuses the command if Discord does not answer. */
export function mayMemberPost(rest: REST, channel: string, user: string): Promise<boolean> {
  return fetchMayPost(rest, channel, user).catch((error: unknown) => {
    if (hasDiscordCode(error, RESTJSONErrorCodes.UnknownMember)) return false;
    if (isPermanentFailure(error)) refuse('The bot cannot see that channel, so it cannot post there.');
    return refuse('Discord did not say whether you may post there, so nothing was shown. Try again.', error);
  });
}
