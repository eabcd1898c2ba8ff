import type { Campaign } from '../campaign/campaign.js';
import type { Button } from './button.js';
import type { AnswerWithWrite, Context } from './context.js';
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

/** A command has one of three kinds of body. */
type CommandBody<Args> =
  /** Reads the caller's campaign, and changes nothing. */
  | { show(args: Args, campaign: Campaign, context: Context): Answer | Promise<Answer> }
  /** Changes the caller's campaign. It is called again if someone else changes the campaign first. */
  | { change(args: Args, campaign: Campaign, context: Context): AnswerWithWrite | Promise<AnswerWithWrite> }
  /** Needs no campaign, or has something to do before it loads one. */
  | { run(args: Args, context: Context): Answer | Promise<Answer> };

export function defineCommand<Declared extends Options>(
  command: CommandInfo<Declared> & CommandBody<ArgumentsOf<Declared>>,
): Command {
  const run = async (args: ArgumentsOf<Declared>, context: Context): Promise<Answer> => {
    if ('change' in command) return context.change((campaign) => command.change(args, campaign, context));
    return 'show' in command ? command.show(args, await context.campaign(), context) : command.run(args, context);
  };
  return { ...command, run };
}

export function exampleOf({ name, example }: Command): string {
  return `/${name}${example ? ` ${example}` : ''}`;
}

/** Returns a command's description, prefixed with "GM:" if players cannot use it. */
export function descriptionWithGmPrefix({ access, description }: Command): string {
  return ['gm', 'gmOrManager', 'mayDelete'].includes(access) ? `GM: ${description}` : description;
}
