import { styleText } from 'node:util';
import type { App } from '../runtime/app.js';
import type { Paint } from '../views/plain-text.js';
import { answerLine } from './answer.js';
import type { Session } from './invocation.js';
import type { Typed } from './parse-line.js';

const STYLES = { title: ['bold', 'yellow'], bold: ['bold'], code: ['cyan'], faint: ['dim'] } as const;

const inColour: Paint = (role, text) => styleText([...STYLES[role]], text);

/** Runs one line and prints the answer. False if it was refused. */
export async function runLine(app: App, { user, json }: Session, line: Typed): Promise<boolean> {
  const coloured = !json && process.stdout.isTTY && process.stdout.hasColors();
  const answer = await answerLine(app, user, line, coloured ? inColour : undefined);
  if (json) console.log(JSON.stringify(answer));
  else if (answer.ok) console.log(answer.text);
  else console.error(answer.error);
  return answer.ok;
}
