import { ChannelType, PermissionFlagsBits } from 'discord-api-types/v10';
import { compact } from '../records.js';

/** Something that the bot does in a channel, and the permission that it takes. */
export interface Ability {
  readonly does: string;
  /** The permission's name in Discord's settings. */
  readonly permission: string;
  readonly bit: bigint;
}

export interface PartialChannel {
  readonly type: ChannelType;
  readonly parent_id?: string | null;
}

const THREADS: readonly ChannelType[] = [
  ChannelType.PublicThread,
  ChannelType.PrivateThread,
  ChannelType.AnnouncementThread,
];

export const PINNING: Ability = {
  does: 'pin the panel',
  permission: 'Pin Messages',
  bit: PermissionFlagsBits.PinMessages,
};
const CONNECT: Ability = {
  does: "use this voice channel's chat",
  permission: 'Connect',
  bit: PermissionFlagsBits.Connect,
};

export function isThread(channel: PartialChannel | undefined): boolean {
  return channel !== undefined && THREADS.includes(channel.type);
}

export function isVoice(channel: PartialChannel | undefined): boolean {
  return channel?.type === ChannelType.GuildVoice || channel?.type === ChannelType.GuildStageVoice;
}

/** Whether a set of permissions has all that are needed. One that Discord did not send is not held against anyone. */
export function hasPermissions(permissions: string | undefined, needed: bigint): boolean {
  if (permissions === undefined) return true;
  return [needed, PermissionFlagsBits.Administrator].some((bits) => (BigInt(permissions) & bits) === bits);
}

/** What it takes to write plain text in a channel. */
export function abilitiesToWriteIn(channel: PartialChannel | undefined): Ability[] {
  return compact([
    { does: 'see this channel', permission: 'View Channel', bit: PermissionFlagsBits.ViewChannel },
    isThread(channel)
      ? { does: 'post', permission: 'Send Messages in Threads', bit: PermissionFlagsBits.SendMessagesInThreads }
      : { does: 'post', permission: 'Send Messages', bit: PermissionFlagsBits.SendMessages },
    isVoice(channel) && CONNECT,
  ]);
}

/** All that goes into posting a campaign's news in a channel. */
export function abilitiesToPostIn(channel: PartialChannel | undefined): Ability[] {
  return [
    ...abilitiesToWriteIn(channel),
    { does: 'show embeds', permission: 'Embed Links', bit: PermissionFlagsBits.EmbedLinks },
    { does: 'attach files', permission: 'Attach Files', bit: PermissionFlagsBits.AttachFiles },
  ];
}

/** The names of the permissions that these abilities take, and that a set lacks. */
export function permissionsLacking(permissions: string | undefined, abilities: readonly Ability[]): string[] {
  return abilities.filter(({ bit }) => !hasPermissions(permissions, bit)).map(({ permission }) => permission);
}

export function mayWriteIn(channel: PartialChannel | undefined, permissions: string | undefined): boolean {
  return permissionsLacking(permissions, abilitiesToWriteIn(channel)).length === 0;
}
