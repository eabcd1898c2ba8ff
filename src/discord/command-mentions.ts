import type { Span } from '../reply.js';
import type { Command } from '../toolkit/command.js';

/** The id that Discord gave each command, by its whole name. It is empty until the commands are registered. */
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

/** A command's name as a link that starts it, and whatever follows the name. */
export function commandMention(line: string): { mention: string; rest: string } | undefined {
  const [, first = '', second] = /^\/([a-z]+)( [a-z]+(?!:)\b)?/.exec(line) ?? [];
  const name = [first + second, first].find((each) => commandIds.has(each));
  return name ? { mention: `</${name}:${commandIds.get(name)}>`, rest: line.slice(name.length + 1) } : undefined;
}

/** Marks the commands that the bot's own words name. Whatever a user typed stands in quotes, and is passed over. */
export function markCommands(text: string): Span[] {
  return text.split(/(“.*”|(?<=^| )\/[a-z]+(?: [a-z]+)?)/).flatMap((part): Span[] => {
    const rest = commandMention(part)?.rest;
    return rest === undefined ? [part] : [{ code: part.slice(0, part.length - rest.length) }, rest];
  });
}
