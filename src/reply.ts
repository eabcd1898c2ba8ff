import { sumOf, type Throw } from './dice/roller.js';
import type { MenuOption } from './form.js';

/** A string is always plain text. Only a front end writes markup, so nothing that a user typed can become any. */
export type Span =
  | string
  | { readonly bold: string }
  | { readonly code: string }
  | { readonly user: string; readonly name?: string }
  | { readonly channel: string }
  /** A real time, in milliseconds since 1970. */
  | { readonly time: number }
  /** An address of the bot's own making, never a user's. */
  | { readonly link: string };

export type Line = string | readonly Span[];

/** One line of a roll's working, in words: its dice, if it has any, what they meant, and what they came to. */
export interface WorkingLine {
  readonly dice?: Throw;
  readonly meaning: string;
  readonly value?: string;
}

export type Block =
  | Line
  | { readonly heading: string }
  | { readonly note: string }
  | { readonly working: readonly WorkingLine[] }
  /** A line that the terminal and an attached file have, and that an embed leaves to a button. */
  | { readonly finePrint: Line };

/** What a view makes of a secret. It is not a `Block`, so only `secretReply` can put it in a reply. */
export interface SecretBlocks {
  readonly secret: readonly Block[];
}

export interface ReplyButton {
  readonly id: string;
  readonly label: string;
  readonly style: 'primary' | 'danger' | 'plain';
  /** The command that does the same, for a front end with no buttons. */
  readonly command?: string;
}

export interface ReplyMenu {
  readonly id: string;
  readonly placeholder: string;
  readonly options: readonly MenuOption[];
  readonly chosen?: string;
}

export interface ReplyFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface Chart extends ReplyFile {
  readonly alt: string;
  /** The chart drawn in characters, for the terminal. */
  readonly text: readonly string[];
}

export type Tone = 'plain' | 'life' | 'death' | 'secret' | 'refusal';

export interface Reply {
  readonly title: string;
  readonly body: readonly Block[];
  readonly footer?: string;
  readonly tone: Tone;
  readonly buttons?: readonly ReplyButton[];
  readonly menu?: ReplyMenu;
  /** The reply is the campaign's panel, which is pinned and then kept up to date. */
  readonly isPanel?: boolean;
  readonly file?: ReplyFile;
  readonly chart?: Chart;
  /** The reply in full, where `body` only sums it up. Discord gets it as a file, and the terminal prints it. */
  readonly details?: readonly Block[];
  /** The same for more than most would read. Discord gets it as a file, and the terminal leaves it out. */
  readonly appendix?: readonly Block[];
  /** The reply in full as a text file, made from one of those or from a body that was too long and has been cut. */
  readonly whole?: ReplyFile;
  /** The only users that the message may notify. */
  readonly ping?: readonly string[];
}

/** A reply that the table may see. One with the secret tone is not, so sending it there fails to compile. */
export interface PublicReply extends Reply {
  readonly tone: Exclude<Tone, 'secret' | 'refusal'>;
}

export interface SecretReply extends Reply {
  readonly tone: 'secret';
}

export const BLANK: Line = '';

export function bold(text: string): Span {
  return { bold: text };
}

export function code(text: string): Span {
  return { code: text };
}

export function labelled(label: string, text: string): Line {
  return [bold(label), `: ${text}`];
}

/** A labelled line for each fact that has any text. */
export function factLines(facts: readonly (readonly [label: string, text: string | false | undefined])[]): Line[] {
  return facts.flatMap(([label, text]) => (text ? [labelled(label, text)] : []));
}

export function notes(...texts: (string | false | undefined)[]): Block[] {
  return texts.flatMap((note) => (note ? [{ note }] : []));
}

export function isLine(block: Block): block is Line {
  return typeof block === 'string' || Array.isArray(block);
}

export function diceName({ sides, faces }: Throw): string {
  return `${faces.length > 1 ? faces.length : ''}d${sides}`;
}

export function facesOf(dice: Throw): string {
  return dice.fromTotal ? String(sumOf(dice)) : dice.faces.join(' ');
}

/** Says which faces were typed in rather than rolled by the bot. */
export function enteredMark({ faces, entered = 0, fromTotal }: Throw): string {
  if (fromTotal) return ' (total entered)';
  if (entered === 0) return '';
  return entered === faces.length ? ' (entered)' : ` (first ${entered} entered)`;
}

export function mapSpans(body: readonly Block[], change: (span: Span) => Span): Block[] {
  return body.map((block) => (isLine(block) && typeof block !== 'string' ? block.map(change) : block));
}

export function isUser(span: Span): span is Extract<Span, { user: string }> {
  return typeof span === 'object' && 'user' in span;
}

export function withoutUser(reply: Reply, user: string): Reply {
  const body = mapSpans(reply.body, (span) => (isUser(span) && span.user === user ? 'someone who has left' : span));
  return { ...reply, body, ping: reply.ping?.filter((other) => other !== user) };
}

export function section(heading: string, lines: readonly Block[]): Block[] {
  return lines.length > 0 ? [{ heading }, ...lines] : [];
}

/** The same reply, with more buttons after its own. */
export function withButtons<Kind extends Reply>(reply: Kind, ...more: readonly ReplyButton[]): Kind {
  const { buttons = [] } = reply;
  return { ...reply, buttons: [...buttons, ...more] };
}

/** The same reply, which may also notify these users. */
export function withPings<Kind extends Reply>(reply: Kind, users: readonly string[]): Kind {
  const { ping = [] } = reply;
  return { ...reply, ping: [...new Set([...ping, ...users])] };
}
