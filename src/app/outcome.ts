import type { UserId } from '../campaign/character.js';
import type { TableView } from '../campaign/table-view.js';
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

/** What a command has to say. */
export interface Answer {
  readonly messages: readonly Message[];
  /** For `--json`: only what the caller may see. */
  readonly result?: object;
  readonly dice?: readonly Throw[];
}

/** How a request came out. */
export type Outcome =
  /** Discord shows a command's options with a public answer, so with `secretOptions` the answer must be private. */
  | ({ readonly type: 'done'; readonly secretOptions: boolean } & Answer)
  /** Nothing has changed yet. Only Discord gets a button. */
  | { readonly type: 'question'; readonly title: string; readonly text: string; readonly button?: ReplyButton }
  | { readonly type: 'refusal'; readonly message: string };

export function here(reply: PublicReply): Message {
  return { to: 'here', reply };
}

export function toTable({ channel }: TableView, reply: PublicReply): Message {
  return { to: 'table', channel, reply };
}

export function toCaller(reply: Reply): Message {
  return { to: 'caller', reply };
}

export function toUsers(users: readonly UserId[], reply: Reply, quiet: boolean = false): Message {
  return { to: 'users', users, quiet, reply };
}

export function refused(message: string): Outcome {
  return { type: 'refusal', message };
}
