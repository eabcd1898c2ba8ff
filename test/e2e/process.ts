import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Runs a built script as its own process, with only the settings given. */
export function launch(command: string[], folder: string, env: Record<string, string> = {}) {
  const child = spawn(command[0], command.slice(1), { cwd: folder, env: { PATH: process.env.PATH, ...env } });
  const running = { child, stdout: '', stderr: '', exited: once(child, 'close').then(([code]) => code) };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      running[stream] += text;
    });
  }
  return running;
}

export async function untilPrinted(running: ReturnType<typeof launch>, text: string, stream = 'stdout', from = 0) {
  const died = running.exited.then(() => 'died');
  while (!running[stream].includes(text, from)) {
    if ((await Promise.race([once(running.child[stream], 'data'), died])) === 'died')
      throw new Error(`It exited: ${running.stderr}`);
  }
}
