import type { App, Request } from '../app/context.js';
import { guarded, pressButton, runCommand } from '../app/dispatch.js';
import type { Outcome } from '../app/outcome.js';
import { LIMITS } from '../limits.js';
import { refuse } from '../refusal.js';
import { type Paint, plainText } from '../views/plain-text.js';
import type { Reply } from '../views/reply.js';
import { saveFile } from './files.js';
import { parseLine } from './parse-line.js';

/** What `--json` prints. */
export type Answer =
  | { readonly ok: false; readonly error: string }
  | {
      readonly ok: true;
      readonly result: object;
      readonly dice: readonly { readonly sides: number; readonly face: number }[];
      readonly text: string;
    };

function requestOf(user: string): Request {
  const caller = { user, server: 'terminal', channel: null, parent: null, managesServer: false };
  return { id: null, caller, mostFileBytes: LIMITS.uploadBytes, hasLeft: async () => false };
}

async function run(app: App, user: string, line: string): Promise<Outcome> {
  const request = requestOf(user);
  const { name, raw, confirm } = parseLine(app.commands, line);
  const outcome = await runCommand(app, request, name, raw);
  if (!outcome.question) return outcome;
  if (!confirm) refuse(`${outcome.question.title} ${outcome.question.text} Add confirm:true to go ahead.`);
  return pressButton(app, request, outcome.question.confirm.id);
}

/** The terminal has no DMs. Whatever the caller may see of one, a handler also sends to them directly. */
function repliesIn({ messages }: Outcome): Reply[] {
  return messages.flatMap(({ to, reply }) => (to === 'users' ? [] : [reply]));
}

function withFileSaved(outcome: Outcome): Outcome {
  const [file] = repliesIn(outcome).flatMap((reply) => reply.file ?? reply.chart ?? []);
  return file ? { ...outcome, result: { ...outcome.result, file: saveFile(file) } } : outcome;
}

function replyText(reply: Reply, paint?: Paint): string {
  const title = reply.tone === 'secret' ? `[private] ${reply.title}` : reply.title;
  const next = (reply.buttons ?? []).map(({ label, command }) => [`${label}: `, { code: command ?? '' }]);
  return plainText({ ...reply, title, body: next.length > 0 ? [...reply.body, '', ...next] : reply.body }, paint);
}

/** Runs one line as a terminal user. */
export async function answerLine(app: App, user: string, line: string, paint?: Paint): Promise<Answer> {
  const outcome = await guarded(app, 'a terminal command', async () => withFileSaved(await run(app, user, line)));
  if (outcome.refusal !== undefined) return { ok: false, error: outcome.refusal };
  const { result = {}, dice = [] } = outcome;
  const text = repliesIn(outcome)
    .map((reply) => replyText(reply, paint))
    .join('\n\n');
  return {
    ok: true,
    result,
    dice: dice.flatMap(({ sides, faces }) => faces.map((face) => ({ sides, face }))),
    text: 'file' in result ? `${text}\nWritten to ${result.file}` : text,
  };
}
