import { createInterface } from 'node:readline';

/**
 * Asks the host a question, and gives the line that they type, or nothing if they end the input. A `hidden` answer is
 * not shown as it is typed.
 */
export function ask(
  question: string,
  { hidden = false }: { readonly hidden?: boolean } = {},
): Promise<string | undefined> {
  // In terminal mode readline does the echoing itself, and here it has nowhere to write.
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
