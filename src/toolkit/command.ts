import type { Button } from './button.js';
import type { Context } from './context.js';
import type { ArgumentsOf, Options } from './options.js';
import type { Answer } from './outcome.js';

/**
 * Who may run a command. `anywhere` needs no campaign, and works where only the user has installed the app. `member` is
 * anyone, in a server that has the bot or in a DM with it. `gmOrManager` is a GM, or anyone with Manage Server.
 * `anyoneStored` is a member, or someone who has since left the server. `mayDelete` is `gmOrManager`, and also
 * a GM by DM once the bot has been removed from the server, when nobody's membership can be known.
 */
export type Access = 'anywhere' | 'member' | 'anyoneStored' | 'gm' | 'gmOrManager' | 'mayDelete';

interface CommandInfo<Declared extends Options> {
  /** "deathage", or "time advance" for a subcommand. */
  readonly name: string;
  readonly description: string;
  readonly access: Access;
  readonly options: Declared;
  /** Options that show the command in use. */
  readonly example?: string;
  readonly buttons?: readonly Button[];
  /** The command makes a campaign, which needs a server's channel. */
  readonly needsChannel?: boolean;
}

export interface Command extends CommandInfo<Options> {
  /** The command's body. Its arguments are `never`, so that nothing calls it without the checks. Use `context.run`. */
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

/** A command's description as a menu shows it, marked if players cannot use it. */
export function markedDescription({ access, description }: Command): string {
  return ['gm', 'gmOrManager', 'mayDelete'].includes(access) ? `GM: ${description}` : description;
}
