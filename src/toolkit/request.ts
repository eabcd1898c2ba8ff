import type { Campaign } from '../campaign/campaign.js';
import type { UserId } from '../campaign/character.js';
import { LIMITS } from '../limits.js';
import type { FrontEnd } from './front-end.js';
import type { Upload } from './upload.js';

export interface Caller {
  readonly user: UserId;
  readonly frontEnd: FrontEnd;
  /** The server that the caller is in. It is null in a DM, and the terminal counts as a server of its own. */
  readonly server: string | null;
  /** The channel that the caller is in. It is null in the terminal. */
  readonly channel: string | null;
  /** For a thread, the channel that it is in. */
  readonly parent: string | null;
  readonly isInPrivateThread?: boolean;
  readonly managesServer: boolean;
}

/** What a front end hands over: the terminal has only text, and Discord has numbers and booleans too. */
export type RawValue = string | number | boolean | Upload;
export type RawOptions = Readonly<Partial<Record<string, RawValue>>>;

/** An option's value that a button has already worked out, such as a character. It is checked, but not parsed again. */
export class Chosen {
  constructor(readonly value: unknown) {}
}

/** The options of one run of a command. One that is undefined counts as left out. */
export type OptionValues = Readonly<Partial<Record<string, RawValue | Chosen>>>;

/** The questions that only Discord can answer. Each refuses the command if Discord does not answer. */
export interface DiscordLookups {
  hasLeft(server: string, user: UserId): Promise<boolean>;
  isBotGone(server: string): Promise<boolean>;
  isForum(channel: string): Promise<boolean>;
}

/** The answers for a request that does not come from Discord: everyone is there, and no channel is a forum. */
export const NO_LOOKUPS: DiscordLookups = {
  hasLeft: async () => false,
  isBotGone: async () => false,
  isForum: async () => false,
};

/** A channel named in an option. */
export interface OptionChannel {
  readonly parent: string | null;
  readonly callerMayPost: boolean;
  /** The permissions for posting that the bot lacks there. */
  readonly botMissingPermissions: readonly string[];
}

/** What a front end knows of one command or click. */
export interface CommandRequest extends DiscordLookups {
  /** The interaction's token, which lets a later run of the bot find out whether the interaction was answered. */
  readonly token?: string;
  /** The display names of the caller, and of the users in the options. */
  readonly names?: Readonly<Record<UserId, string>>;
  readonly channels?: Readonly<Record<string, OptionChannel>>;
  /** The id of the Discord application that the request came to. */
  readonly application?: string;
  /** The permissions for posting that the bot lacks in the caller's channel, by their names in Discord. */
  readonly missingPermissions?: readonly string[];
  /** The interaction's id. Null where nothing can be delivered twice. */
  readonly id: string | null;
  readonly caller: Caller;
  readonly mostFileBytes: number;
  /** The caller agrees in advance to whatever would be asked. */
  readonly confirmed?: boolean;
  /** A button's own test of the campaign, which refuses if it is not as the button was shown. Every read makes it. */
  readonly precondition?: (campaign: Campaign) => void;
}

/** Builds a request that does not come from a Discord interaction, such as the terminal's or a running clock's. */
export function localRequest(caller: Omit<Caller, 'parent' | 'managesServer'>): CommandRequest {
  const fullCaller = { ...caller, parent: null, managesServer: false };
  return { id: null, caller: fullCaller, mostFileBytes: LIMITS.uploadBytes, ...NO_LOOKUPS };
}
