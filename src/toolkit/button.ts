import { z } from 'zod';
import type { Campaign, World } from '../campaign/campaign.js';
import type { Form } from '../form.js';
import { refuse } from '../refusal.js';
import type { ReplyButton } from '../reply.js';
import type { Access } from './command.js';
import type { Context } from './context.js';
import type { Answer } from './outcome.js';
import type { RawOptions } from './request.js';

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
  /** The id that the button should have now, or none if it can do nothing more and may as well be greyed out. */
  refresh?(parts: readonly string[], campaign: Campaign): string | undefined;
}

/** Only Discord can answer this one, so `discord/check-channel.ts` does, and no command declares it. */
export const CHECK_CHANNEL_BUTTON: ReplyButton = { id: 'check-channel', label: 'Check this channel', style: 'plain' };

/** Closes a question. Only Discord has it, and `discord/handle.ts` answers it. */
export const CANCEL_BUTTON: ReplyButton = { id: 'cancel', label: 'Cancel', style: 'plain' };

export function refuseStale(why: string): never {
  return refuse(`That button is out of date: ${why}.`);
}

/** The parts of the state stand in the id in the order declared. A posted id that no longer fits is refused as out of date. */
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
      refuseStale('it is from an older version of the bot. Type the command again, or look it up with /help'),
  };
}

/** How a button is kept up to date. Both are asked after any press on its message. */
interface RefreshHooks<State> {
  /** Whether the button can do nothing more, and may as well be greyed out. */
  isSpent?(state: State, campaign: Campaign): boolean;
  /** The state that the button should hold from now on. */
  renew?(state: State, campaign: Campaign): State;
}

/** Says what a button does. `press` gets the state that it was made with. That may be years old, so check it. */
export function defineButton<State>(
  kind: ButtonKind<State>,
  access: Access,
  press: (state: State, context: Context, values?: RawOptions) => Answer | Promise<Answer>,
  hooks?: RefreshHooks<State>,
): Button {
  const refresh: Button['refresh'] = (parts, campaign) => {
    const state = kind.read(parts);
    if (hooks?.isSpent?.(state, campaign)) return undefined;
    return hooks?.renew
      ? kind.id(campaign, hooks.renew(state, campaign))
      : [kind.name, campaign.id, ...parts].join(':');
  };
  return {
    name: kind.name,
    access,
    press: (parts, context, values) => press(kind.read(parts), context, values),
    refresh: hooks && refresh,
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
