import type { Campaign, Change } from '../campaign/campaign.js';
import type { UserId } from '../campaign/character.js';
import type { Throw } from '../dice/roller.js';
import type { PublicReply, Reply, ReplyButton } from '../views/reply.js';

/** A reply, and who is to see it. */
export type Message =
  /** Everyone where the command was typed. */
  | { readonly to: 'here'; readonly reply: PublicReply }
  /** The campaign's channel, wherever the command was typed. */
  | { readonly to: 'table'; readonly channel: string | null; readonly reply: PublicReply }
  | { readonly to: 'caller'; readonly reply: Reply }
  /** The caller, who keeps a copy and may show it to the table later. */
  | { readonly to: 'roller'; readonly reply: PublicReply }
  /** By DM. If `quiet`, the caller must not learn that it was sent, even if it fails. */
  | { readonly to: 'users'; readonly users: readonly UserId[]; readonly quiet: boolean; readonly reply: Reply };

export interface Question {
  readonly title: string;
  readonly text: string;
  readonly confirm: ReplyButton;
}

export interface Outcome {
  readonly messages: readonly Message[];
  /** For `--json`: only what the caller may see. */
  readonly result?: object;
  readonly dice?: readonly Throw[];
  /** Asked of the caller in private. Nothing has changed yet. */
  readonly question?: Question;
  /** The options hold a secret. Discord shows a command's options with a public answer, so the answer must be private. */
  readonly discreet?: boolean;
  readonly refusal?: string;
}

/** An outcome, with the change to save before anyone is told. */
export interface Changed extends Outcome {
  readonly change?: Change;
}

export function here(reply: PublicReply): Message {
  return { to: 'here', reply };
}

export function toTable({ channel }: Campaign, reply: PublicReply): Message {
  return { to: 'table', channel, reply };
}

export function toCaller(reply: Reply): Message {
  return { to: 'caller', reply };
}

export function toUsers(users: readonly UserId[], reply: Reply, quiet: boolean = false): Message {
  return { to: 'users', users, quiet, reply };
}

export function ask(title: string, text: string, confirm: ReplyButton): Outcome {
  return { messages: [], question: { title, text, confirm } };
}

export function refused(message: string): Outcome {
  return { messages: [toCaller({ title: 'Not done', body: [message], tone: 'refusal' })], refusal: message };
}
