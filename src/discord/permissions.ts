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
import { compact, namesOf, refuse } from '../common/index.js';
import { hasDiscordCode, isPermanentFailure, withRetries } from './api.js';

/** A Discord permission that the bot needs. `action` completes the sentence "It can…". */
export interface Permission {
  readonly action: string;
  /** The permission's name in Discord's settings. */
  readonly name: string;
  readonly bit: bigint;
}

export interface PartialChannel {
  readonly type: ChannelType;
  readonly parent_id?: string | null;
}

export const PIN_MESSAGES: Permission = {
  action: 'pin the panel',
  name: 'Pin Messages',
  bit: PermissionFlagsBits.PinMessages,
};

const CONNECT: Permission = {
  action: "use this voice channel's chat",
  name: 'Connect',
  bit: PermissionFlagsBits.Connect,
};

export function isThread(channel: PartialChannel | undefined): boolean {
  const { PublicThread, PrivateThread, AnnouncementThread } = ChannelType;
  return channel !== undefined && [PublicThread, PrivateThread, AnnouncementThread].includes(channel.type);
}

export function isVoice(channel: PartialChannel | undefined): boolean {
  return channel?.type === ChannelType.GuildVoice || channel?.type === ChannelType.GuildStageVoice;
}

/** Whether a bit field has all the needed permissions. If Discord sent no bit field, they are assumed granted. */
export function hasPermissions(permissions: string | undefined, needed: bigint): boolean {
  if (permissions === undefined) return true;
  return [needed, PermissionFlagsBits.Administrator].some((bits) => (BigInt(permissions) & bits) === bits);
}

/** Lists the permissions that are needed to write plain text in a channel. */
function permissionsToWriteIn(channel: PartialChannel | undefined): Permission[] {
  return compact([
    { action: 'see this channel', name: 'View Channel', bit: PermissionFlagsBits.ViewChannel },
    isThread(channel)
      ? { action: 'post', name: 'Send Messages in Threads', bit: PermissionFlagsBits.SendMessagesInThreads }
      : { action: 'post', name: 'Send Messages', bit: PermissionFlagsBits.SendMessages },
    isVoice(channel) && CONNECT,
  ]);
}

/** Lists the permissions that are needed to post a campaign's news in a channel. */
export function permissionsToPostIn(channel: PartialChannel | undefined): Permission[] {
  return [
    ...permissionsToWriteIn(channel),
    { action: 'show embeds', name: 'Embed Links', bit: PermissionFlagsBits.EmbedLinks },
    { action: 'attach files', name: 'Attach Files', bit: PermissionFlagsBits.AttachFiles },
  ];
}

export function missingPermissionNames(permissions: string | undefined, needed: readonly Permission[]): string[] {
  return namesOf(needed.filter(({ bit }) => !hasPermissions(permissions, bit)));
}

export function mayWriteIn(channel: PartialChannel | undefined, permissions: string | undefined): boolean {
  return missingPermissionNames(permissions, permissionsToWriteIn(channel)).length === 0;
}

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
