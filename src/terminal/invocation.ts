import { parseArgs } from 'node:util';
import { normaliseUserName, quoted } from '../input/normalise.js';
import { refuse } from '../refusal.js';

/** Says which user is typing, and whether they want JSON. */
export interface TerminalSession {
  readonly user: string;
  readonly json: boolean;
}

export interface Invocation extends TerminalSession {
  readonly words: readonly string[];
  readonly wantsHelp: boolean;
  readonly wantsVersion: boolean;
}

const FLAGS = {
  as: { type: 'string' },
  json: { type: 'boolean' },
  help: { type: 'boolean' },
  version: { type: 'boolean' },
} as const;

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
