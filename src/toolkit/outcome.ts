import type { Campaign } from '../campaign/campaign.js';
import type { UserId } from '../campaign/character.js';
import type { TableView } from '../campaign/table-view.js';
import type { DiceRoll } from '../dice/roller.js';
import type { Form } from '../form.js';
import type { PublicReply, Reply, ReplyButton, ReplyMenu } from '../reply.js';
import type { Destination } from '../store/outbox.js';
import type { CommandRequest } from './request.js';

export type Message =
  /** To everyone in the channel where the command was typed. In a DM, `isRoll` adds a button to show the table. */
  | { readonly to: 'here'; readonly reply: PublicReply; readonly isRoll?: true }
  /** To the campaign's or a party's channel, wherever the command was typed. */
  | { readonly to: 'table'; readonly channel: string | null; readonly reply: PublicReply }
  | { readonly to: 'caller'; readonly reply: Reply }
  /** A private roll. The caller gets a copy by DM, and a button to show it to the table later. */
  | { readonly to: 'roller'; readonly reply: PublicReply }
  /** To some users by DM. A message to `gms` skips anyone who is no longer a GM in the server when it is sent. */
  | { readonly to: 'users' | 'gms'; readonly users: readonly UserId[]; readonly reply: Reply };

export interface QueuedMessage {
  readonly id: number;
  readonly destination: Destination;
}

/** What a command returns: its messages, and its result for `--json`. */
export interface Answer {
  readonly messages: readonly Message[];
  /** The answer's one message takes the place of the message whose button was pressed. */
  readonly replaces?: boolean;
  /** The command's options would give away a secret, though none is secret in itself. */
  readonly secretOptions?: boolean;
  /** A form to open, in place of any message. */
  readonly form?: Form;
  /** The result that `--json` prints. It holds only what the caller may see. */
  readonly result?: object;
  readonly dice?: readonly DiceRoll[];
  /** The id of the campaign that the command used. The runtime fills it in. */
  readonly campaign?: number;
  /** The posts and DMs that the runtime has put in the outbox. `messages` then holds only the caller's answer. */
  readonly queued?: readonly QueuedMessage[];
}

/** A request that was carried out. */
export interface DoneOutcome extends Answer {
  readonly type: 'done';
  /** True if the options hold a secret. The answer must then be private, as Discord shows them with a public one. */
  readonly secretOptions: boolean;
}

/** A request that is waiting for confirmation, and has changed nothing. Only Discord gets buttons and menus. */
export interface QuestionOutcome {
  readonly type: 'question';
  readonly title: string;
  readonly text: string;
  readonly buttons?: readonly ReplyButton[];
  readonly menus?: readonly ReplyMenu[];
  /** This question replaces the message of the previous one, whose offer the caller has just picked. */
  readonly replaces?: boolean;
}

export interface RefusalOutcome extends Pick<Reply, 'menu' | 'buttons'> {
  readonly type: 'refusal';
  readonly message: string;
}

export type Outcome = DoneOutcome | QuestionOutcome | RefusalOutcome;

export function toThisChannel(reply: PublicReply): Message {
  return { to: 'here', reply };
}

/** Addresses a reply to the channel of the `TableView`'s party, or to the campaign's channel if the party has none. */
export function toTable({ channel, parties, clock }: TableView, reply: PublicReply): Message {
  return { to: 'table', channel: parties.find(({ id }) => id === clock.id)?.channel ?? channel, reply };
}

export function toCaller(reply: Reply): Message {
  return { to: 'caller', reply };
}

export function toUsers(users: readonly UserId[], reply: Reply): Message {
  return { to: 'users', users, reply };
}

export function toOtherGms({ caller }: Pick<CommandRequest, 'caller'>, { gms }: Campaign, reply: Reply): Message {
  return { to: 'gms', users: gms.filter((gm) => gm !== caller.user), reply };
}

/** Addresses a reply to every GM: to the caller in private, and to the others by DM. */
export function toAllGms(request: Pick<CommandRequest, 'caller'>, campaign: Campaign, reply: Reply): Message[] {
  return [toCaller(reply), toOtherGms(request, campaign, reply)];
}

export function refusalOutcome(message: string): Outcome {
  return { type: 'refusal', message };
}

/** A choice that a question offers. Picking it runs the command again with these options added. */
export interface OptionChange {
  readonly label: string;
  readonly options: Readonly<Record<string, string | boolean>>;
}

export interface OfferMenu {
  readonly placeholder: string;
  readonly choices: readonly OptionChange[];
}

/** The menus and buttons with which the caller can change the command's options. The terminal shows none. */
export interface OfferedOptionChanges {
  readonly menus?: readonly OfferMenu[];
  readonly buttons?: readonly OptionChange[];
}

/** What a command asks the caller to confirm before it goes ahead. */
export interface Question extends OfferedOptionChanges {
  readonly title: string;
  readonly text: string;
  /** The label of the confirm button. Without one, the caller can continue only by choosing an offer. */
  readonly label?: string;
  /** What the question is about. If that has changed by the time of the answer, the button is out of date. */
  readonly subject?: unknown;
  /** The consequences that it warns of. If those have changed by the time of the answer, it is asked again. */
  readonly stakes?: unknown;
}
