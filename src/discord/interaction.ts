import {
  type APIApplicationCommandAutocompleteInteraction,
  type APIApplicationCommandInteractionDataOption,
  type APIChatInputApplicationCommandInteraction,
  type APIInteraction,
  ApplicationCommandOptionType,
  ChannelType,
  DiscordAPIError,
  InteractionContextType,
  PermissionFlagsBits,
  type REST,
  RESTJSONErrorCodes,
  Routes,
} from 'discord.js';
import type { RawOptions, RawValue } from '../app/options.js';
import type { Caller, CommandRequest } from '../app/request.js';
import { LIMITS } from '../limits.js';
import { uploadOf } from './download.js';

type CommandData = (APIChatInputApplicationCommandInteraction | APIApplicationCommandAutocompleteInteraction)['data'];

export interface TypedCommand {
  readonly name: string;
  readonly raw: RawOptions;
  /** The option being typed, in an autocomplete. */
  readonly focused?: string;
}

const THREADS: readonly ChannelType[] = [
  ChannelType.PublicThread,
  ChannelType.PrivateThread,
  ChannelType.AnnouncementThread,
];
const MANAGES_SERVER = PermissionFlagsBits.ManageGuild | PermissionFlagsBits.Administrator;
const GONE: readonly unknown[] = [RESTJSONErrorCodes.UnknownMember, RESTJSONErrorCodes.UnknownUser];

export function callerOf({ member, user, guild_id, channel }: APIInteraction): Caller {
  const inThread = channel !== undefined && THREADS.includes(channel.type) && 'parent_id' in channel;
  return {
    user: (member?.user ?? user)?.id ?? '',
    server: guild_id ?? null,
    channel: channel?.id ?? null,
    parent: (inThread && channel.parent_id) || null,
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
    hasLeft: (server, user) =>
      rest.get(Routes.guildMember(server, user)).then(
        () => false,
        (error: unknown) => error instanceof DiscordAPIError && GONE.includes(error.code),
      ),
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
