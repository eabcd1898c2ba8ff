import type { World } from '../campaign/campaign.js';
import { refuse } from '../refusal.js';
import type { ReplyButton } from '../views/reply.js';
import type { Context } from './context.js';
import { type Arguments, type Options, type RawOptions, readOptions } from './options.js';
import type { Outcome } from './outcome.js';

/**
 * Who may run a command. `anywhere` needs no campaign, and works where only the user has installed the app. `table` is
 * anyone, in a server that has the bot or in a DM with it. `gmOrManager` is a GM, or anyone with Manage Server.
 */
export type Access = 'anywhere' | 'table' | 'gm' | 'gmOrManager';

export interface Button {
  readonly name: string;
  readonly access: Access;
  /** `state` is what the button was made with. It may be years old, so check it against the campaign. */
  press(state: readonly string[], context: Context): Promise<Outcome>;
}

interface Description<Declared extends Options> {
  /** "deathage", or "time advance" for a subcommand. */
  readonly name: string;
  readonly description: string;
  readonly access: Access;
  readonly options: Declared;
  /** Options that show the command in use. */
  readonly example?: string;
  readonly buttons?: readonly Button[];
}

export interface Command extends Description<Options> {
  run(raw: RawOptions, context: Context): Outcome | Promise<Outcome>;
}

interface Declaration<Declared extends Options> extends Description<Declared> {
  run(args: Arguments<Declared>, context: Context): Outcome | Promise<Outcome>;
}

export function defineCommand<Declared extends Options>({ run, ...description }: Declaration<Declared>): Command {
  return {
    ...description,
    run: (raw, context) => run(readOptions(description.options, raw) as Arguments<Declared>, context),
  };
}

/** All of a button's state is in its id, so it works after a restart. */
export function buttonId(name: Button['name'], campaign: World, ...state: (string | number)[]): ReplyButton['id'] {
  return [name, campaign.id, ...state].join(':');
}

export function refuseStale(why: string): never {
  return refuse(`That button is out of date: ${why}.`);
}

export function exampleOf({ name, example }: Command): string {
  return `/${name}${example ? ` ${example}` : ''}`;
}
