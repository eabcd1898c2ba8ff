import type { Span } from '../reply.js';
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
export function commandMention(line: string): { mention: string; rest: string } | undefined {
  const [, first = '', second] = /^\/([a-z]+)( [a-z]+(?!:)\b)?/.exec(line) ?? [];
  const name = [first + second, first].find((each) => commandIds.has(each));
  return name ? { mention: `</${name}:${commandIds.get(name)}>`, rest: line.slice(name.length + 1) } : undefined;
}

/** Turns the command names in a text into code spans. It skips text in curly quotes, which a user typed. */
export function markCommands(text: string): Span[] {
  return text.split(/(“.*”|(?<=^| )\/[a-z]+(?: [a-z]+)?)/).flatMap((part): Span[] => {
    const rest = commandMention(part)?.rest;
    return rest === undefined ? [part] : [{ code: part.slice(0, part.length - rest.length) }, rest];
  });
}
