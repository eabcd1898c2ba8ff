import { execFileSync } from 'node:child_process';
import { type Comparison, MAIN, median, scratchFolder, sideBySide } from './rig.js';

const INSTALL_TARGET_SECONDS = 30;
/** The last release that compiled SQLite. Installing it needs Python, make and a C++ compiler. */
const RELEASE_1 = '8062f5d';

/** One roll, from starting Node to its exit. The environment is empty, because some settings slow down Node itself. */
export async function measureTerminalRoll(): Promise<Comparison> {
  const cwd = scratchFolder();
  const node = (args: string[]) => () => execFileSync(process.execPath, args, { cwd, env: {} });
  const figures = await sideBySide(101, [node([MAIN, '/deathage', 'race:gray elf']), node(['-e', '0'])]);
  return { measure: 'One roll in the terminal', beside: '`node -e 0`', figures, unit: 'ms', most: 5.5 };
}

function cloneAt(commit: string) {
  const folder = scratchFolder();
  execFileSync('git', ['clone', '--quiet', '.', folder]);
  execFileSync('git', ['checkout', '--quiet', commit], { cwd: folder });
  return folder;
}

function secondsOfNpm(command: string, cwd: string) {
  const start = performance.now();
  execFileSync('npm', [command], { cwd, stdio: 'pipe' });
  return (performance.now() - start) / 1000;
}

/** `npm ci` in a fresh clone, with its build. A first install, which is not counted, warms npm's cache. */
export function measureInstall(): Comparison {
  const [, ...seconds] = [0, 1, 2, 3].map(() => secondsOfNpm('ci', cloneAt('HEAD')));
  return {
    measure: '`npm ci` in a fresh clone, with the build',
    beside: 'the target',
    figures: [median(seconds), INSTALL_TARGET_SECONDS],
    unit: 's',
    most: 1,
  };
}

/** One run of `npm test` at each commit. */
export function measureTests(): Comparison {
  const figures = ['HEAD', RELEASE_1].map((commit) => {
    const folder = cloneAt(commit);
    secondsOfNpm('ci', folder);
    return secondsOfNpm('test', folder);
  });
  return { measure: '`npm test`', beside: `commit ${RELEASE_1}`, figures, unit: 's', most: 0.4 };
}
