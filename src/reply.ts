import { type DiceRoll, sumOfFaces } from './dice/roller.js';
import type { MenuOption } from './form.js';

/** A piece of a line. Only a front end adds markup, so nothing that a user types can become markup. */
export type TextSpan =
  | string
  | { readonly bold: string }
  | { readonly code: string }
  | { readonly user: string; readonly name?: string }
  | { readonly channel: string }
  /** A real time, in milliseconds since 1970. */
  | { readonly time: number }
  /** A URL that the bot made. It must never be one that a user typed. */
  | { readonly link: string };

export type Line = string | readonly TextSpan[];

/** One step of a roll, in words: its dice if it has any, what they were for, and the result. */
export interface RollLine {
  readonly dice?: DiceRoll;
  readonly meaning: string;
  readonly value?: string;
}

export type Block =
  | Line
  | { readonly heading: string }
  | { readonly note: string }
  | { readonly working: readonly RollLine[] }
  /** A line that is shown in the terminal and in attached files, but left out of a Discord embed. */
  | { readonly finePrint: Line };

/** Blocks that hold a secret. This is not a `Block`, so only `secretReply` can put them in a reply. */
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
  /** The full text, when `body` is only a summary. Discord gets it as a file, and the terminal prints it. */
  readonly details?: readonly Block[];
  /** Like `details`, but too long to print. Discord gets it as a file, and the terminal leaves it out. */
  readonly appendix?: readonly Block[];
  /** The text file that Discord gets, made from `details`, from `appendix`, or from a body that was too long. */
  readonly whole?: ReplyFile;
  /** The only users that the message may notify. */
  readonly ping?: readonly string[];
}

/** A reply that the players may see. Its `tone` cannot be 'secret', so posting a `SecretReply` fails to compile. */
export interface PublicReply extends Reply {
  readonly tone: Exclude<Tone, 'secret' | 'refusal'>;
}

export interface SecretReply extends Reply {
  readonly tone: 'secret';
}

/** Says that the bot made its own ruling where the rules are unclear. A reply shows it as a mark in the footer. */
export const RULING_NOTE = 'This uses a ruling. See /help topic:rulings.';

export const BLANK: Line = '';

export function bold(text: string): TextSpan {
  return { bold: text };
}

export function code(text: string): TextSpan {
  return { code: text };
}

/** Makes a line from text in which commands are written in backticks. It is only for the bot's own text. */
export function withBackticksAsCode(text: string): Line {
  return text.split('`').map((part, index) => (index % 2 === 1 ? code(part) : part));
}

export function labelled(label: string, text: string): Line {
  return [bold(label), `: ${text}`];
}

/** Makes a "Label: text" line for each fact, and skips the facts that have no text. */
export function factLines(facts: readonly (readonly [label: string, text: string | false | undefined])[]): Line[] {
  return facts.flatMap(([label, text]) => (text ? [labelled(label, text)] : []));
}

export function notes(...texts: (string | false | undefined)[]): Block[] {
  return texts.flatMap((note) => (note ? [{ note }] : []));
}

export function isLine(block: Block): block is Line {
  return typeof block === 'string' || Array.isArray(block);
}

export function diceName({ sides, faces }: DiceRoll): string {
  return `${faces.length > 1 ? faces.length : ''}d${sides}`;
}

export function facesOf(dice: DiceRoll): string {
  return dice.fromTotal ? String(sumOfFaces(dice)) : dice.faces.join(' ');
}

/** Says which of a roll's dice the user rolled and typed in, rather than leaving them to the bot. */
export function enteredDiceLabel({ faces, entered = 0, fromTotal }: DiceRoll): string {
  if (fromTotal) return ' (total entered)';
  if (entered === 0) return '';
  return entered === faces.length ? ' (entered)' : ` (first ${entered} entered)`;
}

function mapSpans(body: readonly Block[], change: (span: TextSpan) => TextSpan): Block[] {
  return body.map((block) => (isLine(block) && typeof block !== 'string' ? block.map(change) : block));
}

function isUser(span: TextSpan): span is Extract<TextSpan, { user: string }> {
  return typeof span === 'object' && 'user' in span;
}

export function withUserNames(body: readonly Block[], nameOf: (user: string) => string | undefined): Block[] {
  return mapSpans(body, (span) => (isUser(span) ? { ...span, name: nameOf(span.user) } : span));
}

export function withoutUser(reply: Reply, user: string): Reply {
  const body = mapSpans(reply.body, (span) => (isUser(span) && span.user === user ? 'someone who has left' : span));
  return { ...reply, body, ping: reply.ping?.filter((other) => other !== user) };
}

export function section(heading: string, lines: readonly Block[]): Block[] {
  return lines.length > 0 ? [{ heading }, ...lines] : [];
}

export function withButtons<Kind extends Reply>(reply: Kind, ...more: readonly ReplyButton[]): Kind {
  const { buttons = [] } = reply;
  return { ...reply, buttons: [...buttons, ...more] };
}

export function withPings<Kind extends Reply>(reply: Kind, users: readonly string[]): Kind {
  const { ping = [] } = reply;
  return { ...reply, ping: [...new Set([...ping, ...users])] };
}
