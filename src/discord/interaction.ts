import type { REST } from '@discordjs/rest';
import {
  type APIApplicationCommandAutocompleteInteraction,
  type APIApplicationCommandInteractionDataOption,
  type APIChatInputApplicationCommandInteraction,
  type APIInteraction,
  type APIInteractionDataResolved,
  type APIMessage,
  ApplicationCommandOptionType,
  ChannelType,
  InteractionContextType,
  MessageFlags,
  PermissionFlagsBits,
} from 'discord-api-types/v10';
import { tidy } from '../input/normalise.js';
import { hasKey } from '../input/schema.js';
import { LIMITS } from '../limits.js';
import { refuse } from '../refusal.js';
import { DISCORD } from '../toolkit/front-end.js';
import type { RawOptions, RawValue } from '../toolkit/options.js';
import type { Caller, CommandRequest, NamedChannel } from '../toolkit/request.js';
import { fetchChannel } from './api.js';
import { uploadOf } from './download.js';
import { hasLeft, isBotGone } from './membership.js';
import {
  abilitiesToPostIn,
  hasPermissions,
  isThread,
  mayWriteIn,
  missingPermissions,
  permissionsLacking,
} from './permissions.js';

type CommandData = (APIChatInputApplicationCommandInteraction | APIApplicationCommandAutocompleteInteraction)['data'];

export interface TypedCommand {
  readonly name: string;
  readonly raw: RawOptions;
  /** The option being typed, in an autocomplete. */
  readonly focused?: string;
}

const MANAGES_SERVER = PermissionFlagsBits.ManageGuild | PermissionFlagsBits.Administrator;
const FORUMS: readonly ChannelType[] = [ChannelType.GuildForum, ChannelType.GuildMedia];

export function isEphemeral({ flags }: Pick<APIMessage, 'flags'>): boolean {
  return ((flags ?? 0) & MessageFlags.Ephemeral) !== 0;
}

/** Whether Discord will keep an answer private: the server lacks the app, and the user lacks Use External Apps. */
export function isKeptPrivate({ member, authorizing_integration_owners: owners }: APIInteraction): boolean {
  return (
    member !== undefined &&
    owners[0] === undefined &&
    !hasPermissions(member.permissions, PermissionFlagsBits.UseExternalApps)
  );
}

function resolvedIn({ data }: APIInteraction): APIInteractionDataResolved {
  return (data && 'resolved' in data && (data.resolved as APIInteractionDataResolved)) || {};
}

function namesIn(interaction: APIInteraction): Record<string, string> {
  const { users = {}, members = {} } = resolvedIn(interaction);
  const { member } = interaction;
  // A DM has no nicknames, and its names must not replace those that the server knows.
  if (!member) return {};
  const named = Object.values(users).map((user) => ({ user, nick: members[user.id]?.nick }));
  named.push({ user: member.user, nick: member.nick });
  return Object.fromEntries(
    named.map(({ user, nick }) => [user.id, tidy(nick ?? user.global_name ?? '') || user.username]),
  );
}

function channelsIn(interaction: APIInteraction): Record<string, NamedChannel> {
  const channels = Object.values(resolvedIn(interaction).channels ?? {}).map((channel) => {
    const ofBot = hasKey(channel, 'app_permissions') ? String(channel.app_permissions) : undefined;
    const parent = (isThread(channel) && 'parent_id' in channel && channel.parent_id) || null;
    return [
      channel.id,
      {
        parent,
        callerMayPost: mayWriteIn(channel, channel.permissions),
        botLacks: permissionsLacking(ofBot, abilitiesToPostIn(channel)),
      },
    ];
  });
  return Object.fromEntries(channels);
}

/**
 * Whether a thread's parent is a forum. Only a forum's posts have tags, but Discord may not send them, and is then
 * asked.
 */
async function isForum(rest: REST, { channel }: APIInteraction, parent: string): Promise<boolean> {
  if (hasKey(channel, 'applied_tags')) return true;
  const found = await fetchChannel(rest, parent).catch((error: unknown) =>
    refuse('Discord did not say what kind of channel this is, so nothing was done. Try again.', error),
  );
  return found !== undefined && FORUMS.includes(found.type);
}

export function callerOf({ member, user, guild_id, channel }: APIInteraction): Caller {
  const inThread = channel !== undefined && isThread(channel) && 'parent_id' in channel;
  return {
    user: (member?.user ?? user)?.id ?? '',
    frontEnd: DISCORD,
    server: guild_id ?? null,
    channel: channel?.id ?? null,
    parent: (inThread && channel.parent_id) || null,
    isInPrivateThread: channel?.type === ChannelType.PrivateThread,
    managesServer: (BigInt(member?.permissions ?? 0) & MANAGES_SERVER) !== 0n,
  };
}

/** A DM with the bot, which nobody else can read. Other DMs and group DMs are tables like any other. */
export function isBotDm({ context, guild_id, channel }: APIInteraction): boolean {
  return context === undefined
    ? !guild_id && channel?.type === ChannelType.DM
    : context === InteractionContextType.BotDM;
}

export function requestOf(rest: REST, interaction: APIInteraction): CommandRequest {
  return {
    id: interaction.id,
    caller: callerOf(interaction),
    mostFileBytes: interaction.attachment_size_limit ?? LIMITS.uploadBytes,
    token: interaction.token,
    names: namesIn(interaction),
    channels: channelsIn(interaction),
    application: interaction.application_id,
    missingPermissions: missingPermissions(interaction),
    isBotGone: (server) => isBotGone(rest, server, interaction.application_id),
    hasLeft: (server, user) => hasLeft(rest, server, user),
    isForum: (channel) => isForum(rest, interaction, channel),
  };
}

export function typedCommand(data: CommandData): TypedCommand {
  const top: readonly APIApplicationCommandInteractionDataOption[] = data.options ?? [];
  const subcommand = top.find((option) => option.type === ApplicationCommandOptionType.Subcommand);
  const options = (subcommand ? (subcommand.options ?? []) : top).filter((option) => 'value' in option);
  const entries = options.map(({ name, type, value }): [string, RawValue] => {
    const attachment = type === ApplicationCommandOptionType.Attachment && data.resolved?.attachments?.[value];
    return [name, attachment ? uploadOf(attachment) : value];
  });
  return {
    name: subcommand ? `${data.name} ${subcommand.name}` : data.name,
    raw: Object.fromEntries(entries),
    focused: options.find((option) => 'focused' in option && option.focused)?.name,
  };
}
