import type { Button } from './button.js';
import type { Context } from './context.js';
import type { ArgumentsOf, Options } from './options.js';
import type { Answer } from './outcome.js';
import type { Access } from './request.js';

interface CommandInfo<Declared extends Options> {
  /** "deathage", or "time advance" for a subcommand. */
  readonly name: string;
  readonly description: string;
  readonly access: Access;
  readonly options: Declared;
  /** Example options, such as "race:elf", for the help and the reference. */
  readonly example?: string;
  readonly buttons?: readonly Button[];
  /** The command makes a campaign, which needs a server's channel. */
  readonly needsChannel?: boolean;
}

export interface Command extends CommandInfo<Options> {
  /** The command's body. `args` is typed `never` so that nothing can call it and skip the checks. Use `context.run`. */
  readonly run: (args: never, context: Context) => Answer | Promise<Answer>;
}

interface CommandDeclaration<Declared extends Options> extends CommandInfo<Declared> {
  run(args: ArgumentsOf<Declared>, context: Context): Answer | Promise<Answer>;
}

export function defineCommand<Declared extends Options>(declaration: CommandDeclaration<Declared>): Command {
  return declaration;
}

export function exampleOf({ name, example }: Command): string {
  return `/${name}${example ? ` ${example}` : ''}`;
}

/** Returns a command's description, prefixed with "GM:" if players cannot use it. */
export function menuDescription({ access, description }: Command): string {
  return ['gm', 'gmOrManager', 'mayDelete'].includes(access) ? `GM: ${description}` : description;
}
