import type { Campaign } from '../campaign/campaign.js';
import type { UserId } from '../campaign/character.js';
import { LIMITS } from '../common/index.js';
import type { Upload } from './upload.js';

/** Describes how Discord and the terminal differ. Commands check these flags, and never which front end it is. */
export interface FrontEnd {
  /** The front end prints each command's result and dice as JSON. */
  readonly wantsJson: boolean;
  readonly hasButtons: boolean;
  /** Messages go to channels and DMs, so they are saved with their change and sent afterwards. */
  readonly hasChannels: boolean;
  /** Anyone can act as any user and read the database, so per-user limits, such as on characters, do not apply. */
  readonly isTrusted: boolean;
}

export const DISCORD: FrontEnd = { wantsJson: false, hasButtons: true, hasChannels: true, isTrusted: false };
export const TERMINAL: FrontEnd = { wantsJson: true, hasButtons: false, hasChannels: false, isTrusted: true };

/**
 * Says who may run a command.
 * - `anywhere`: anyone, with no campaign, even where only the user has installed the app.
 * - `member`: anyone in a server that has the bot, or in a DM with it.
 * - `anyoneStored`: a member, or someone who has since left the server.
 * - `gmOrManager`: a GM, or anyone with Manage Server.
 * - `mayDelete`: the same, and also a GM by DM after the bot is removed, when membership cannot be checked.
 */
export type Access = 'anywhere' | 'member' | 'anyoneStored' | 'gm' | 'gmOrManager' | 'mayDelete';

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

/** An option's value before it is parsed. The terminal gives text, and Discord also gives numbers and booleans. */
export type RawValue = string | number | boolean | Upload;
export type RawOptions = Readonly<Partial<Record<string, RawValue>>>;

/** Wraps a value that a button has already resolved, such as a character, so that it is checked but not parsed. */
export class ResolvedValue {
  constructor(readonly value: unknown) {}
}

/** The options for one run of a command. An undefined value counts as left out. */
export type OptionValues = Readonly<Partial<Record<string, RawValue | ResolvedValue>>>;

/** These lookups need Discord's API. Each refuses the command if Discord does not answer. */
export interface DiscordLookups {
  hasLeft(server: string, user: UserId): Promise<boolean>;
  isBotGone(server: string): Promise<boolean>;
  isForum(channel: string): Promise<boolean>;
}

/** These stand in for the lookups outside Discord: nobody has left, and no channel is a forum. */
export const NO_LOOKUPS: DiscordLookups = {
  hasLeft: async () => false,
  isBotGone: async () => false,
  isForum: async () => false,
};

/** A channel that was given as an option's value. */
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
  /** The interaction's id, which stops it from being applied twice. It is null outside Discord. */
  readonly id: string | null;
  readonly caller: Caller;
  readonly maxFileBytes: number;
  /** The caller agrees in advance to whatever would be asked. */
  readonly confirmed?: boolean;
  /** Refuses if the campaign has changed since a button was shown. It runs each time that the campaign is loaded. */
  readonly precondition?: (campaign: Campaign) => void;
}

/** Builds a request that does not come from a Discord interaction, such as the terminal's or a running clock's. */
export function localRequest(caller: Omit<Caller, 'parent' | 'managesServer'>): CommandRequest {
  const fullCaller = { ...caller, parent: null, managesServer: false };
  return { id: null, caller: fullCaller, maxFileBytes: LIMITS.uploadBytes, ...NO_LOOKUPS };
}
