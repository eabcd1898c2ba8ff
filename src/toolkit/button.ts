import { z } from 'zod';
import type { Campaign, World } from '../campaign/campaign.js';
import { refuse } from '../common/index.js';
import type { Form } from '../form.js';
import type { ReplyButton } from '../reply.js';
import type { Context } from './context.js';
import type { Answer } from './outcome.js';
import type { Access, RawOptions } from './request.js';

/** Writes and reads the ids of one kind of button. The id holds all of its state, so it works after a restart. */
export interface ButtonKind<State> {
  readonly name: string;
  id(campaign: Pick<World, 'id'>, state: State): string;
  button(campaign: Pick<World, 'id'>, state: State, label: string, style?: ReplyButton['style']): ReplyButton;
  read(parts: readonly string[]): State;
}

export interface Button {
  readonly name: string;
  readonly access: Access;
  press(parts: readonly string[], context: Context, values?: RawOptions): Answer | Promise<Answer>;
  /** Returns the id that the button should have now, or undefined if it should be disabled. */
  refresh?(parts: readonly string[], campaign: Campaign): string | undefined;
}

/** No command declares this button. `discord/interactions/check-channel.ts` handles it, because it needs Discord's API. */
export const CHECK_CHANNEL_BUTTON: ReplyButton = { id: 'check-channel', label: 'Check this channel', style: 'plain' };

/** Closes a question. `discord/interactions/handler.ts` handles it. */
export const CANCEL_BUTTON: ReplyButton = { id: 'cancel', label: 'Cancel', style: 'plain' };

export function refuseStaleButton(why: string): never {
  return refuse(`That button is out of date: ${why}.`);
}

/** Declares a kind of button. Its id lists the fields of `shape` in order, and an id that does not parse is refused. */
export function buttonKind<Shape extends z.ZodRawShape>(
  name: string,
  shape: Shape,
): ButtonKind<z.output<z.ZodObject<Shape>>> {
  const keys = Object.keys(shape);
  const schema = z.object(shape);
  const id = (campaign: Pick<World, 'id'>, state: Record<string, unknown>): string =>
    [name, campaign.id, ...keys.map((key) => state[key])].join(':');
  return {
    name,
    id,
    button: (campaign, state, label, style = 'plain') => ({ id: id(campaign, state), label, style }),
    read: (parts) =>
      schema.safeParse(Object.fromEntries(keys.map((key, index) => [key, parts[index]]))).data ??
      refuseStaleButton('it is from an older version of the bot. Type the command again, or look it up with /help'),
  };
}

/** These hooks keep a posted button up to date. They are called after any press on its message. */
interface RefreshHooks<State> {
  /** Whether the button has no more use, and should be disabled. */
  isObsolete?(state: State, campaign: Campaign): boolean;
  /** Returns the state that the button's id should hold from now on. */
  renew?(state: State, campaign: Campaign): State;
}

/** Defines what a campaign's button does. The state comes from the button's id, which may be years old, so check it. */
export function defineButton<State>(
  kind: ButtonKind<State>,
  access: Access,
  press: (state: State, campaign: Campaign, context: Context, values?: RawOptions) => Answer | Promise<Answer>,
  hooks?: RefreshHooks<State>,
): Button {
  const renew = (state: State, campaign: Campaign): string | undefined =>
    hooks?.isObsolete?.(state, campaign) ? undefined : kind.id(campaign, hooks?.renew?.(state, campaign) ?? state);
  return {
    name: kind.name,
    access,
    press: async (parts, context, values) => press(kind.read(parts), await context.campaign(), context, values),
    refresh: hooks && ((parts, campaign) => renew(kind.read(parts), campaign)),
  };
}

export function defineForm<State>(
  kind: ButtonKind<State>,
  access: Access,
  open: (state: State, campaign: Campaign, context: Context) => Form,
  submit: (state: State, campaign: Campaign, context: Context, values: RawOptions) => Answer | Promise<Answer>,
): Button {
  return defineButton(kind, access, (state, campaign, context, values) =>
    values ? submit(state, campaign, context, values) : { messages: [], form: open(state, campaign, context) },
  );
}
