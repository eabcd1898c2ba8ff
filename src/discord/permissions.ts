import { type APIInteraction, ChannelType, PermissionFlagsBits } from 'discord-api-types/v10';

/** Something that the bot does in a channel, and the permission that it takes. */
export interface Ability {
  readonly does: string;
  /** The permission's name in Discord's settings. */
  readonly permission: string;
  readonly bit: bigint;
}

const {
  Administrator,
  ViewChannel,
  SendMessages,
  SendMessagesInThreads,
  Connect,
  EmbedLinks,
  AttachFiles,
  PinMessages,
} = PermissionFlagsBits;

const THREADS: readonly ChannelType[] = [
  ChannelType.PublicThread,
  ChannelType.PrivateThread,
  ChannelType.AnnouncementThread,
];

export const PINNING: Ability = { does: 'pin the panel', permission: 'Pin Messages', bit: PinMessages };

export function isThread(channel: { readonly type: ChannelType } | undefined): boolean {
  return channel !== undefined && THREADS.includes(channel.type);
}

export function isVoice(channel: { readonly type: ChannelType } | undefined): boolean {
  return channel?.type === ChannelType.GuildVoice || channel?.type === ChannelType.GuildStageVoice;
}

/** Whether a set of permissions has all that are needed. One that Discord did not send is not held against anyone. */
export function hasPermissions(permissions: string | undefined, needed: bigint): boolean {
  return permissions === undefined || [needed, Administrator].some((bits) => (BigInt(permissions) & bits) === bits);
}

/** What it takes to write plain text in a channel. */
export function abilitiesToWriteIn(channel: { readonly type: ChannelType } | undefined): Ability[] {
  return [
    { does: 'see this channel', permission: 'View Channel', bit: ViewChannel },
    isThread(channel)
      ? { does: 'post', permission: 'Send Messages in Threads', bit: SendMessagesInThreads }
      : { does: 'post', permission: 'Send Messages', bit: SendMessages },
    ...(isVoice(channel) ? [{ does: "use this voice channel's chat", permission: 'Connect', bit: Connect }] : []),
  ];
}

/** All that goes into posting a campaign's news in a channel. */
export function abilitiesToPostIn(channel: { readonly type: ChannelType } | undefined): Ability[] {
  return [
    ...abilitiesToWriteIn(channel),
    { does: 'show embeds', permission: 'Embed Links', bit: EmbedLinks },
    { does: 'attach files', permission: 'Attach Files', bit: AttachFiles },
  ];
}

/** The names of the permissions that these abilities take, and that a set lacks. */
export function permissionsLacking(permissions: string | undefined, abilities: readonly Ability[]): string[] {
  return abilities.filter(({ bit }) => !hasPermissions(permissions, bit)).map(({ permission }) => permission);
}

export function mayWriteIn(
  channel: { readonly type: ChannelType } | undefined,
  permissions: string | undefined,
): boolean {
  return permissionsLacking(permissions, abilitiesToWriteIn(channel)).length === 0;
}

/** Whether the bot has an ability where an interaction came from. It can do nothing in a channel that it cannot see. */
export function botCan({ app_permissions }: APIInteraction, { bit }: Ability): boolean {
  return hasPermissions(app_permissions, ViewChannel | bit);
}

/** The names of the permissions for posting that the bot lacks where an interaction came from. */
export function missingPermissions(interaction: APIInteraction): string[] {
  if (!interaction.guild_id) return [];
  return permissionsLacking(interaction.app_permissions, abilitiesToPostIn(interaction.channel));
}
