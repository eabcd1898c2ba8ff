import type { Span } from '../reply.js';
import type { Command } from '../toolkit/command.js';

/** The id that Discord gave each command, by its whole name. It is empty until the commands are registered. */
const ids = new Map<string, string>();

export function rememberCommands(
  commands: readonly Command[],
  registered: readonly { id: string; name: string }[],
): void {
  for (const { name } of commands) {
    const id = registered.find((each) => each.name === name.split(' ')[0])?.id;
    if (id) ids.set(name, id);
  }
}

/** A command's name as a link that starts it, and whatever follows the name. */
export function mentionOf(line: string): { mention: string; rest: string } | undefined {
  const [, first = '', second] = /^\/([a-z]+)( [a-z]+(?!:)\b)?/.exec(line) ?? [];
  const name = [first + second, first].find((each) => ids.has(each));
  return name ? { mention: `</${name}:${ids.get(name)}>`, rest: line.slice(name.length + 1) } : undefined;
}

/** Marks the commands that the bot's own words name. Whatever a user typed stands in quotes, and is passed over. */
export function withCommandsMarked(text: string): Span[] {
  return text.split(/(“.*”|(?<=^| )\/[a-z]+(?: [a-z]+)?)/).flatMap((part): Span[] => {
    const rest = mentionOf(part)?.rest;
    return rest === undefined ? [part] : [{ code: part.slice(0, part.length - rest.length) }, rest];
  });
}
