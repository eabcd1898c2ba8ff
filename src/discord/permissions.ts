import { ChannelType, PermissionFlagsBits } from 'discord-api-types/v10';
import { compact } from '../records.js';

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

const THREAD_TYPES: readonly ChannelType[] = [
  ChannelType.PublicThread,
  ChannelType.PrivateThread,
  ChannelType.AnnouncementThread,
];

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
  return channel !== undefined && THREAD_TYPES.includes(channel.type);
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
export function permissionsToWriteIn(channel: PartialChannel | undefined): Permission[] {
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
  return needed.filter(({ bit }) => !hasPermissions(permissions, bit)).map(({ name }) => name);
}

export function mayWriteIn(channel: PartialChannel | undefined, permissions: string | undefined): boolean {
  return missingPermissionNames(permissions, permissionsToWriteIn(channel)).length === 0;
}
