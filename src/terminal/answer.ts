import { styleText } from 'node:util';
import type { Reply } from '../reply.js';
import type { App } from '../runtime/app.js';
import { dispatch, refuseOnError } from '../runtime/dispatch.js';
import type { Answer, Outcome } from '../toolkit/outcome.js';
import { localRequest, TERMINAL } from '../toolkit/request.js';
import { plainText, type TextStyler } from '../views/plain-text.js';
import { saveFile } from './files.js';
import type { TerminalSession } from './invocation.js';
import { type CommandLine, parseLine } from './parse-line.js';

type TerminalResult =
  | { readonly ok: false; readonly error: string }
  | {
      readonly ok: true;
      readonly result: object;
      readonly dice: readonly { readonly sides: number; readonly face: number }[];
      readonly text: string;
    };

/** Leaves out the DMs, which the terminal cannot send. Anything that the caller needs is also in a reply to them. */
function printableReplies({ messages }: Answer): Reply[] {
  return messages.flatMap(({ to, reply }) => (to === 'users' || to === 'gms' ? [] : [reply]));
}

function withFileSaved(outcome: Outcome): Outcome {
  if (outcome.type !== 'done') return outcome;
  // If there are two files, the second is the GM's version, which includes everything in the public one.
  const files = printableReplies(outcome).flatMap((reply) => reply.file ?? reply.chart ?? []);
  const file = files.at(-1);
  return file ? { ...outcome, result: { ...outcome.result, file: saveFile(file) } } : outcome;
}

function replyText(reply: Reply, paint?: TextStyler): string {
  const title = reply.tone === 'secret' ? `[private] ${reply.title}` : reply.title;
  const next = (reply.buttons ?? []).flatMap(({ label, command }) =>
    command ? [[`${label}: `, { code: command }]] : [],
  );
  const body = reply.details ?? reply.body;
  return plainText({ ...reply, title, body: next.length > 0 ? [...body, '', ...next] : body }, paint);
}

export async function answerLine(
  app: App,
  user: string,
  line: CommandLine,
  paint?: TextStyler,
): Promise<TerminalResult> {
  const outcome = await refuseOnError(app, 'a terminal command', async () => {
    const { name, raw, confirm } = parseLine(app.commands, line);
    const request = localRequest({ user, frontEnd: TERMINAL, server: 'terminal', channel: null });
    return withFileSaved(await dispatch(app, { ...request, confirmed: confirm }, { type: 'command', name, raw }));
  });
  if (outcome.type === 'refusal') return { ok: false, error: outcome.message };
  if (outcome.type === 'question') {
    const separator = outcome.text.includes('\n') ? '\n' : ' ';
    return { ok: false, error: [outcome.title, outcome.text, 'Add confirm:true to go ahead.'].join(separator) };
  }
  const { result = {}, dice = [] } = outcome;
  const text = printableReplies(outcome)
    .map((reply) => replyText(reply, paint))
    .join('\n\n');
  return {
    ok: true,
    result,
    dice: dice.flatMap(({ sides, faces }) => faces.map((face) => ({ sides, face }))),
    text: 'file' in result ? `${text}\nWritten to ${result.file}` : text,
  };
}

const STYLES = { title: ['bold', 'yellow'], bold: ['bold'], code: ['cyan'], faint: ['dim'] } as const;

const inColour: TextStyler = (role, text) => styleText([...STYLES[role]], text);

/** Runs one line and prints the answer. Returns false if the command was refused. */
export async function runLine(app: App, { user, json }: TerminalSession, line: CommandLine): Promise<boolean> {
  const coloured = !json && process.stdout.isTTY && process.stdout.hasColors();
  const answer = await answerLine(app, user, line, coloured ? inColour : undefined);
  if (json) console.log(JSON.stringify(answer));
  else if (answer.ok) console.log(answer.text);
  else console.error(answer.error);
  return answer.ok;
}
