import {
  type APIActionRowComponent,
  type APIButtonComponent,
  type APIStringSelectComponent,
  ButtonStyle,
  ComponentType,
  type RESTPostAPIChannelMessageJSONBody,
} from 'discord-api-types/v10';
import { compact, truncate } from '../common/index.js';
import { isDiscordId } from '../input/normalise.js';
import type { Reply, ReplyButton, ReplyMenu, Tone } from '../reply.js';
import { textFile } from '../views/plain-text.js';
import { blockMarkdown, breakMentions, escapeMarkdown } from './markdown.js';

/** A message in the form that Discord's API takes, within all of its limits. */
export interface Payload {
  readonly body: Pick<
    RESTPostAPIChannelMessageJSONBody,
    'content' | 'embeds' | 'components' | 'attachments' | 'allowed_mentions'
  >;
  readonly files?: { name: string; data: Uint8Array }[];
}

const COLOURS: Readonly<Record<Tone, number>> = {
  plain: 0x5b7fb4,
  life: 0x4f9d69,
  death: 0x8e3b46,
  secret: 0x7a5ea8,
  refusal: 0xd9822b,
};
const STYLES = { primary: ButtonStyle.Primary, danger: ButtonStyle.Danger, plain: ButtonStyle.Secondary } as const;

const MAX_LENGTHS = { title: 256, description: 4096, footer: 1000, label: 80, placeholder: 150, pings: 80 } as const;
const MAX_ROWS = 5;
const BUTTONS_PER_ROW = 5;

const OVERFLOW_NOTE = '\n\n*There is more: the attached file has all of it.*';
/** A panel that is too long points to a command instead of attaching a file, because it is edited in place. */
const PANEL_OVERFLOW_NOTE = '\n\n*There is more: see /time show.*';

export const NO_MENTIONS: Payload['body']['allowed_mentions'] = { parse: [] };

/** Builds an embed's text from as many whole blocks as fit. `needsFile` says to attach the full text. */
function embedDescription({ body, isPanel }: Reply): { description: string; needsFile: boolean } {
  const overflowNote = isPanel ? PANEL_OVERFLOW_NOTE : OVERFLOW_NOTE;
  let text = '';
  let textThatFitsWithNote = '';
  for (const block of body) {
    const markdown = blockMarkdown(block);
    if (markdown === undefined) continue;
    text += `${markdown}\n`;
    if (text.length > MAX_LENGTHS.description)
      return { description: (textThatFitsWithNote.trim() + overflowNote).trim(), needsFile: !isPanel };
    if (text.length + overflowNote.length <= MAX_LENGTHS.description) textThatFitsWithNote = text;
  }
  return { description: text.trim(), needsFile: false };
}

/**
 * Lays buttons out in rows. If there are too many, it drops those just before the last button, which is Continue. The
 * dropped buttons are for rolling fate checks, which can also be done with a command.
 */
function buttonRows(buttons: readonly ReplyButton[]): APIActionRowComponent<APIButtonComponent>[] {
  const capacity = MAX_ROWS * BUTTONS_PER_ROW;
  const kept = buttons.length > capacity ? [...buttons.slice(0, capacity - 1), ...buttons.slice(-1)] : buttons;
  return Array.from({ length: Math.ceil(kept.length / BUTTONS_PER_ROW) }, (_, row) => ({
    type: ComponentType.ActionRow,
    components: kept.slice(row * BUTTONS_PER_ROW, (row + 1) * BUTTONS_PER_ROW).map(({ id, label, style }) => ({
      type: ComponentType.Button,
      custom_id: id,
      label: truncate(label, MAX_LENGTHS.label),
      style: STYLES[style],
    })),
  }));
}

export function selectMenu({ id, options, chosen }: Omit<ReplyMenu, 'placeholder'>): APIStringSelectComponent {
  return {
    type: ComponentType.StringSelect,
    custom_id: id,
    options: options.map((each) => ({
      ...each,
      label: truncate(each.label, MAX_LENGTHS.label),
      default: each.value === chosen,
    })),
  };
}

function menuRow(menu: ReplyMenu): APIActionRowComponent<APIStringSelectComponent> {
  const placeholder = truncate(menu.placeholder, MAX_LENGTHS.placeholder);
  return { type: ComponentType.ActionRow, components: [{ ...selectMenu(menu), placeholder }] };
}

export function payloadOf(reply: Reply, menus: readonly ReplyMenu[] = compact([reply.menu])): Payload {
  const { title, footer, tone, buttons = [], chart, file, whole } = reply;
  const { description, needsFile } = embedDescription(reply);
  const files = compact([chart, file, whole ?? (needsFile && textFile(reply))]);
  const pinged = (reply.ping ?? []).filter(isDiscordId).slice(0, MAX_LENGTHS.pings);
  const embed = {
    title: truncate(escapeMarkdown(title), MAX_LENGTHS.title),
    description: description || undefined,
    color: COLOURS[tone],
    // A footer is never read as markdown, so escapes would show.
    footer: footer ? { text: truncate(breakMentions(footer), MAX_LENGTHS.footer) } : undefined,
    image: chart && { url: `attachment://${chart.name}` },
  };
  const body: Payload['body'] = { embeds: [embed], allowed_mentions: NO_MENTIONS };
  if (menus.length + buttons.length > 0) body.components = [...menus.map(menuRow), ...buttonRows(buttons)];
  if (pinged.length > 0) {
    body.content = pinged.map((user) => `<@${user}>`).join(' ');
    body.allowed_mentions = { parse: [], users: pinged };
  }
  if (files.length === 0) return { body };
  body.attachments = files.map((each, id) => ({
    id,
    filename: each.name,
    description: each === chart ? chart.alt : undefined,
  }));
  return { body, files: files.map(({ name, bytes }) => ({ name, data: bytes })) };
}

export function textPayload(content: string): Payload {
  return { body: { content, allowed_mentions: NO_MENTIONS } };
}

export function withoutPings({ body, files }: Payload): Payload {
  return { body: { ...body, content: undefined, allowed_mentions: NO_MENTIONS }, files };
}

/**
 * Adds a line that names who ran the command, as Discord does above a direct answer. The line goes outside the embed,
 * where no user's text can imitate it.
 */
export function withAuthorLine({ body, files }: Payload, actor: string | null): Payload {
  if (actor === null || !isDiscordId(actor)) return { body, files };
  return { body: { ...body, content: compact([`-# By <@${actor}>`, body.content]).join('\n') }, files };
}
