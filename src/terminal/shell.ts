import { createInterface } from 'node:readline';
import { normaliseUserName } from '../input/normalise.js';
import type { App } from '../runtime/app.js';
import { runLine } from './answer.js';
import type { TerminalSession } from './invocation.js';

/** Tab completes a command's name, then its options. */
function complete({ commands }: App, line: string): [string[], string] {
  const typed = line.replace(/^\//, '');
  const command = commands.find(({ name }) => typed.startsWith(`${name} `));
  const partial = command ? (typed.split(' ').at(-1) ?? '') : typed;
  const all = command ? Object.keys(command.options).map((name) => `${name}:`) : commands.map(({ name }) => `${name} `);
  return [all.filter((each) => each.startsWith(partial)), partial];
}

/** Runs one command a line, until the input ends. A line may start with `--as NAME`, or with # for a comment. */
export async function runShell(app: App, session: TerminalSession): Promise<number> {
  const interactive = process.stdin.isTTY === true;
  const prompt = interactive
    ? { output: process.stdout, prompt: `${session.user}> `, completer: (line: string) => complete(app, line) }
    : {};
  const lines = createInterface({ input: process.stdin, ...prompt });
  let open = interactive;
  lines.on('close', () => {
    open = false;
  });
  if (interactive) console.log('Try /deathage race:gray elf, or /help. Tab completes, and exit leaves.\n');
  if (open) lines.prompt();

  for await (const typed of lines) {
    const [, user, line = ''] = /^(?:--as[ =](@?[\p{L}\d][\p{L}\d_.-]{0,29})\s+)?(.*)$/su.exec(typed.trim()) ?? [];
    if (/^\/?(exit|quit)$/i.test(line)) break;
    if (line !== '' && !line.startsWith('#')) {
      await runLine(app, user ? { ...session, user: normaliseUserName(user) } : session, line);
      if (!session.json) console.log();
    }
    if (open) lines.prompt();
  }
  lines.close();
  return 0;
}
