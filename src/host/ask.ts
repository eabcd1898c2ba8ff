import { createInterface } from 'node:readline';

/** Asks a question, and returns the line typed, or undefined if the input ends. A `hidden` answer is not echoed. */
export function ask(question: string, hidden: boolean = false): Promise<string | undefined> {
  // In terminal mode, readline does the echoing. It is given no output stream, so nothing is shown.
  const lines = createInterface({ input: process.stdin, terminal: hidden });
  process.stderr.write(question);
  return new Promise((resolve) => {
    lines.once('line', (line) => {
      resolve(line.trim());
      lines.close();
    });
    lines.once('close', () => {
      if (hidden || !process.stdin.isTTY) process.stderr.write('\n');
      resolve(undefined);
    });
  });
}
