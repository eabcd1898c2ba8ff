import { z } from 'zod';
import type { Campaign, World } from '../campaign/campaign.js';
import type { Form } from '../form.js';
import { refuse } from '../refusal.js';
import type { Access } from './command.js';
import type { Context } from './context.js';
import type { RawOptions } from './options.js';
import type { Answer } from './outcome.js';

/** A button's name, and the state that its id carries. All of it is in the id, so the button works after a restart. */
export interface ButtonKind<State> {
  readonly name: string;
  id(campaign: Pick<World, 'id'>, state: State): string;
  read(parts: readonly string[]): State;
}

export interface Button {
  readonly name: string;
  readonly access: Access;
  press(parts: readonly string[], context: Context, values?: RawOptions): Answer | Promise<Answer>;
  /** Whether the button can do nothing more, and may as well be greyed out. */
  isSpent?(parts: readonly string[], campaign: Campaign): boolean;
}

export function refuseStale(why: string): never {
  return refuse(`That button is out of date: ${why}.`);
}

/** The parts of the state stand in the id in the order declared. Posted ids last for years, so add new ones at the end. */
export function buttonKind<Shape extends z.ZodRawShape>(
  name: string,
  shape: Shape,
): ButtonKind<z.output<z.ZodObject<Shape>>> {
  const keys = Object.keys(shape);
  const schema = z.object(shape);
  return {
    name,
    id: (campaign, state: Record<string, unknown>) => [name, campaign.id, ...keys.map((key) => state[key])].join(':'),
    read: (parts) =>
      schema.safeParse(Object.fromEntries(keys.map((key, index) => [key, parts[index]]))).data ??
      refuseStale('the bot no longer knows it'),
  };
}

/** `press` gets the state that the button was made with. It may be years old, so compare it with the campaign. */
export function defineButton<State>(
  kind: ButtonKind<State>,
  access: Access,
  press: (state: State, context: Context, values?: RawOptions) => Answer | Promise<Answer>,
  isSpent?: (state: State, campaign: Campaign) => boolean,
): Button {
  return {
    name: kind.name,
    access,
    press: (parts, context, values) => press(kind.read(parts), context, values),
    isSpent: isSpent && ((parts, campaign) => isSpent(kind.read(parts), campaign)),
  };
}

/** A button that opens a form, and takes it when it comes back. */
export function defineForm<State>(
  kind: ButtonKind<State>,
  access: Access,
  open: (state: State, context: Context) => Promise<Form>,
  submit: (state: State, context: Context, values: RawOptions) => Answer | Promise<Answer>,
): Button {
  return defineButton(kind, access, async (state, context, values) =>
    values ? submit(state, context, values) : { messages: [], form: await open(state, context) },
  );
}
