import { createRequire } from 'node:module';
import { parseArgs } from 'node:util';
import { refuse } from '../common/index.js';
import { normaliseUserName, quoted } from '../input/normalise.js';

/** Says which user is typing, and whether they want JSON. */
export interface TerminalSession {
  readonly user: string;
  readonly json: boolean;
}

const FLAGS = {
  as: { type: 'string' },
  json: { type: 'boolean' },
  help: { type: 'boolean' },
  version: { type: 'boolean' },
} as const;

type Invocation = TerminalSession & { words: string[]; wantsHelp: boolean; wantsVersion: boolean };

export function parseInvocation(args: readonly string[]): Invocation {
  // Parsing is not strict, because a word of a command may start with a dash: date:1 Needfest -24.
  const { values, tokens } = parseArgs({ args: [...args], options: FLAGS, strict: false, tokens: true });
  const flags = tokens.flatMap((token) => (token.kind === 'option' && token.rawName.startsWith('--') ? [token] : []));
  const unknown = flags.find(({ name }) => !Object.hasOwn(FLAGS, name));
  if (unknown) refuse(`There is no flag ${quoted(unknown.rawName)}. See lifethread --help.`);
  const flagIndexes = flags.flatMap(({ index, inlineValue }) => (inlineValue === false ? [index, index + 1] : [index]));
  return {
    user:
      values.as === true ? refuse('Give a name, such as --as alice.') : normaliseUserName(String(values.as ?? 'gm')),
    json: values.json === true,
    words: args.filter((word, index) => !flagIndexes.includes(index) && word !== '--'),
    wantsHelp: Boolean(values.help) || args[0] === '-h',
    wantsVersion: Boolean(values.version),
  };
}

export const USAGE = `Lifethread: how old a character is, and when old age takes them.

  lifethread                           run the Discord bot
  lifethread /deathage race:gray elf   run one command, with no Discord needed
  lifethread /help                     see the commands
  lifethread shell                     run commands one a line, from a prompt or a pipe
  lifethread backup FILE               copy the database, even while the bot runs
  lifethread doctor                    check the machine and Discord, and say how to fix each problem
  lifethread prune                     erase the campaigns of servers that the bot has left

  --as NAME   be this user, and see only what they would (default: gm)
  --json      print one line of JSON for each command
  --version   print the version

Settings, from the environment or .env: DISCORD_TOKEN, DATABASE_PATH, BACKUP_COPIES, LOG_LEVEL, DISCORD_API_URL`;

export const NO_TOKEN = `There is no DISCORD_TOKEN, so the bot cannot go online. To get one:

  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Installation, tick both User Install and Guild Install, and set Install Link to None.
  3. Under Bot, choose Reset Token, and copy it.
  4. Paste it when this asks, as it does in a terminal. Or put DISCORD_TOKEN=your-token in a file called .env here.

Every command also works without Discord: lifethread /deathage race:gray elf
`;

export function version(): string {
  // The bundle that holds this file is in dist/src.
  return createRequire(import.meta.url)('../../package.json').version;
}
