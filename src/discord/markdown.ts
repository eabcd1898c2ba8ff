import { isDiscordId } from '../input/normalise.js';
import { type Block, diceName, enteredDiceLabel, facesOf, isLine, type RollLine, type TextSpan } from '../reply.js';
import type { Command } from '../toolkit/command.js';

/** Maps each command's full name to its id on Discord. It is empty until the commands are registered. */
const commandIds = new Map<string, string>();

export function rememberCommandIds(
  commands: readonly Command[],
  registered: readonly { id: string; name: string }[],
): void {
  for (const { name } of commands) {
    const id = registered.find((each) => each.name === name.split(' ')[0])?.id;
    if (id) commandIds.set(name, id);
  }
}

/** Splits a line such as "/time advance by:1d" into a clickable mention of the command and the remaining text. */
function commandMention(line: string): { mention: string; rest: string } | undefined {
  const [, first = '', second] = /^\/([a-z]+)( [a-z]+(?!:)\b)?/.exec(line) ?? [];
  const name = [first + second, first].find((each) => commandIds.has(each));
  return name ? { mention: `</${name}:${commandIds.get(name)}>`, rest: line.slice(name.length + 1) } : undefined;
}

/** Turns the command names in a text into code spans. It skips text in curly quotes, which a user typed. */
export function withCommandSpans(text: string): TextSpan[] {
  return text.split(/(“.*”|(?<=^| )\/[a-z]+(?: [a-z]+)?)/).flatMap((part): TextSpan[] => {
    const rest = commandMention(part)?.rest;
    return rest === undefined ? [part] : [{ code: part.slice(0, part.length - rest.length) }, rest];
  });
}

const ZERO_WIDTH_SPACE = '\u200b';

/** Breaks mentions and links without changing how the text looks. */
export function breakMentions(text: string): string {
  return text.replace(/@(?=everyone|here|[&!]?\d)|:(?=\/\/)/g, `$&${ZERO_WIDTH_SPACE}`);
}

/** Escapes text so that Discord shows it as typed, with no formatting, link, mention, timestamp or emoji. */
export function escapeMarkdown(text: string): string {
  return breakMentions(text.replace(/[\\*_~`|[\]<]|^[#>-]|(?<=^\d+)\.(?= )|:(?=\w+:)/g, '\\$&'));
}

/** Formats code. A command becomes a clickable mention, followed by its options, which a mention cannot hold. */
function codeMarkdown(text: string): string {
  const { mention = '', rest = text } = commandMention(text) ?? {};
  return [mention, rest.trim() && `\`${rest.trim().replaceAll('`', "'")}\``].filter(Boolean).join(' ');
}

/** Keeps a change such as "Con 12 → 13" on one line of a narrow screen. */
function withNoBreakSpaces(text: string): string {
  return text.replace(/ [\d/]+ → /g, (change) => change.replaceAll(' ', '\u00a0'));
}

function spanMarkdown(span: TextSpan): string {
  if (typeof span === 'string') return withNoBreakSpaces(escapeMarkdown(span));
  if ('link' in span) return `<${span.link}>`;
  if ('bold' in span) return `**${escapeMarkdown(span.bold)}**`;
  if ('code' in span) return codeMarkdown(span.code);
  if ('time' in span) return `<t:${Math.floor(span.time / 1000)}:f>`;
  if ('channel' in span) return `<#${span.channel}>`;
  // In an embed, a mention shows as a bare id to anyone whose Discord has not met that user.
  if (span.name !== undefined) return escapeMarkdown(`@${span.name}`);
  // A campaign exported from the terminal has names where Discord has ids.
  return isDiscordId(span.user) ? `<@${span.user}>` : escapeMarkdown(span.user);
}

/** Formats one roll step as a quoted line. A code block would lose its columns when it wraps on a phone. */
function rollStepMarkdown({ dice, meaning, value }: RollLine): string {
  // The no-break space keeps the arrow with its value when a narrow screen wraps the line.
  const description = escapeMarkdown(meaning) + (value === undefined ? '' : ` →\u00a0${escapeMarkdown(value)}`);
  return `> ${dice ? `\`${diceName(dice)}\` **${facesOf(dice)}**${enteredDiceLabel(dice)} · ${description}` : description}`;
}

/** Formats a block as Discord's markdown. Returns undefined for fine print, which an embed leaves out. */
export function blockMarkdown(block: Block): string | undefined {
  if (isLine(block)) return typeof block === 'string' ? escapeMarkdown(block) : block.map(spanMarkdown).join('');
  if ('heading' in block) return `\n__**${escapeMarkdown(block.heading)}**__`;
  if ('finePrint' in block) return undefined;
  return 'note' in block
    ? `*${withCommandSpans(block.note).map(spanMarkdown).join('')}*`
    : block.working.map(rollStepMarkdown).join('\n');
}
