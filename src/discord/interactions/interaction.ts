import type { REST } from '@discordjs/rest';
import {
  type APIApplicationCommandAutocompleteInteraction,
  type APIApplicationCommandInteractionDataOption,
  type APIChatInputApplicationCommandInteraction,
  type APIInteraction,
  type APIInteractionDataResolved,
  type APIMessage,
  ApplicationCommandOptionType,
  ApplicationIntegrationType,
  ChannelType,
  InteractionContextType,
  MessageFlags,
  PermissionFlagsBits,
} from 'discord-api-types/v10';
import { hasKey, LIMITS, mapValues, refuse } from '../../common/index.js';
import { sanitiseText } from '../../input/normalise.js';
import {
  type Caller,
  type CommandRequest,
  DISCORD,
  type OptionChannel,
  type RawOptions,
  type RawValue,
} from '../../toolkit/request.js';
import { fetchChannel } from '../api.js';
import {
  hasPermissions,
  isThread,
  mayWriteIn,
  missingPermissionNames,
  type PartialChannel,
  permissionsToPostIn,
} from '../permissions.js';
import { hasUserLeftServer, isBotGone } from '../servers.js';
import { attachmentUpload } from './download.js';

type CommandData = (APIChatInputApplicationCommandInteraction | APIApplicationCommandAutocompleteInteraction)['data'];

interface ParsedCommand {
  readonly name: string;
  readonly raw: RawOptions;
  /** The option being typed, in an autocomplete. */
  readonly focused?: string;
}

const MANAGE_SERVER_BITS = PermissionFlagsBits.ManageGuild | PermissionFlagsBits.Administrator;
const FORUM_TYPES: readonly ChannelType[] = [ChannelType.GuildForum, ChannelType.GuildMedia];

export function isEphemeral({ flags }: Pick<APIMessage, 'flags'>): boolean {
  return ((flags ?? 0) & MessageFlags.Ephemeral) !== 0;
}

/** Whether a server has installed the app for this interaction, and not only the user. */
export function isGuildInstall({ authorizing_integration_owners: owners }: APIInteraction): boolean {
  return owners[ApplicationIntegrationType.GuildInstall] !== undefined;
}

/** Whether Discord will keep an answer private: the server lacks the app, and the user lacks Use External Apps. */
export function isForcedEphemeral(interaction: APIInteraction): boolean {
  const permissions = interaction.member?.permissions;
  return !hasPermissions(permissions, PermissionFlagsBits.UseExternalApps) && !isGuildInstall(interaction);
}

function resolvedData({ data }: APIInteraction): APIInteractionDataResolved {
  return (data && 'resolved' in data && (data.resolved as APIInteractionDataResolved)) || {};
}

function displayNames(interaction: APIInteraction): Record<string, string> {
  const { users = {}, members = {} } = resolvedData(interaction);
  const { member } = interaction;
  // A DM gives only account names, which must not overwrite the server nicknames that we have stored.
  if (!member) return {};
  const named = Object.values(users).map((user) => ({ user, nick: members[user.id]?.nick }));
  named.push({ user: member.user, nick: member.nick });
  return Object.fromEntries(
    named.map(({ user, nick }) => [user.id, sanitiseText(nick ?? user.global_name ?? '') || user.username]),
  );
}

function parentOfThread(channel: PartialChannel | undefined): string | null {
  return (isThread(channel) && channel?.parent_id) || null;
}

function optionChannels(interaction: APIInteraction): Record<string, OptionChannel> {
  return mapValues(resolvedData(interaction).channels ?? {}, (channel) => {
    const botPermissions = hasKey(channel, 'app_permissions') ? String(channel.app_permissions) : undefined;
    return {
      parent: parentOfThread(channel),
      callerMayPost: mayWriteIn(channel, channel.permissions),
      botMissingPermissions: missingPermissionNames(botPermissions, permissionsToPostIn(channel)),
    };
  });
}

/** Whether a thread's parent is a forum. Only forum posts have tags. If none were sent, this asks Discord. */
async function isForum(rest: REST, { channel }: APIInteraction, parent: string): Promise<boolean> {
  if (hasKey(channel, 'applied_tags')) return true;
  const found = await fetchChannel(rest, parent).catch((error: unknown) =>
    refuse('Discord did not say what kind of channel this is, so nothing was done. Try again.', error),
  );
  return found !== undefined && FORUM_TYPES.includes(found.type);
}

export function callerOf({ member, user, guild_id, channel }: APIInteraction): Caller {
  return {
    user: (member?.user ?? user)?.id ?? '',
    frontEnd: DISCORD,
    server: guild_id ?? null,
    channel: channel?.id ?? null,
    parent: parentOfThread(channel),
    isInPrivateThread: channel?.type === ChannelType.PrivateThread,
    managesServer: (BigInt(member?.permissions ?? 0) & MANAGE_SERVER_BITS) !== 0n,
  };
}

/** Whether this is a DM with the bot, which nobody else can read. Other DMs and group DMs count as public. */
export function isBotDm({ context, guild_id, channel }: APIInteraction): boolean {
  return context === undefined
    ? !guild_id && channel?.type === ChannelType.DM
    : context === InteractionContextType.BotDM;
}

export function requestOf(rest: REST, interaction: APIInteraction): CommandRequest {
  const { guild_id, app_permissions: botPermissions, channel } = interaction;
  return {
    id: interaction.id,
    caller: callerOf(interaction),
    maxFileBytes: interaction.attachment_size_limit ?? LIMITS.uploadBytes,
    token: interaction.token,
    names: displayNames(interaction),
    channels: optionChannels(interaction),
    application: interaction.application_id,
    missingPermissions: guild_id ? missingPermissionNames(botPermissions, permissionsToPostIn(channel)) : [],
    isBotGone: (server) => isBotGone(rest, server, interaction.application_id),
    hasLeft: (server, user) => hasUserLeftServer(rest, server, user),
    isForum: (parent) => isForum(rest, interaction, parent),
  };
}

export function parseCommand(data: CommandData): ParsedCommand {
  const top: readonly APIApplicationCommandInteractionDataOption[] = data.options ?? [];
  const subcommand = top.find((option) => option.type === ApplicationCommandOptionType.Subcommand);
  const options = (subcommand ? (subcommand.options ?? []) : top).filter((option) => 'value' in option);
  const entries = options.map(({ name, type, value }): [string, RawValue] => {
    const attachment = type === ApplicationCommandOptionType.Attachment && data.resolved?.attachments?.[value];
    return [name, attachment ? attachmentUpload(attachment) : value];
  });
  return {
    name: subcommand ? `${data.name} ${subcommand.name}` : data.name,
    raw: Object.fromEntries(entries),
    focused: options.find((option) => 'focused' in option && option.focused)?.name,
  };
}
