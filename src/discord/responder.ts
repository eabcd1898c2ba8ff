import { randomBytes } from 'node:crypto';
import {
  type APIChannel,
  type APIInteraction,
  DiscordAPIError,
  InteractionResponseType,
  MessageFlags,
  type REST,
  RESTJSONErrorCodes,
  Routes,
} from 'discord.js';
import type { App } from '../app/request.js';
import { NO_MENTIONS, type Payload } from './payload.js';

/** Everything that can be sent on account of one interaction. No method throws: each says whether it got through. */
export interface Responder {
  /** Buys time with a private placeholder, which cannot leak whatever the answer turns out to be. */
  defer(): void;
  send(payload: Payload, privately: boolean): Promise<boolean>;
  /** Replaces the text above the message whose button was pressed, and takes its buttons away. */
  closeButtons(content: string): Promise<boolean>;
  /** Adds text above the first answer. */
  annotate(content: string): Promise<boolean>;
  suggest(values: readonly string[]): Promise<boolean>;
  post(channel: string, payload: Payload): Promise<boolean>;
  dm(user: string, payload: Payload): Promise<boolean>;
}

const LONGEST_CHOICE = 100;

export function createResponder(app: App, rest: REST, { id, token, application_id }: APIInteraction): Responder {
  let state: 'fresh' | 'deferred' | 'answered' | 'lost' = 'fresh';
  let deferral: Promise<unknown> | undefined;

  const attempt = async (doing: string, call: () => Promise<unknown>): Promise<boolean> => {
    try {
      await call();
      return true;
    } catch (error) {
      // discord.js repeats a call that was answered 500, and the first try may have got through after all.
      if (error instanceof DiscordAPIError && error.code === RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged)
        return true;
      app.report(error, doing);
      return false;
    }
  };
  const callback = async (type: InteractionResponseType, data: object, files?: Payload['files']): Promise<boolean> => {
    state = type === InteractionResponseType.DeferredChannelMessageWithSource ? 'deferred' : 'answered';
    const route = Routes.interactionCallback(id, token);
    const sent = await attempt('answering', () => rest.post(route, { body: { type, data }, files, auth: false }));
    if (!sent) state = 'lost';
    return sent;
  };
  const edit = ({ body, files }: Payload): Promise<boolean> => {
    state = 'answered';
    return attempt('editing an answer', () =>
      rest.patch(Routes.webhookMessage(application_id, token), { body, files, auth: false }),
    );
  };
  const annotate = (content: string): Promise<boolean> => edit({ body: { content, allowed_mentions: NO_MENTIONS } });
  // With a nonce, Discord drops the repeat of a post that was answered 500 but got through.
  const post = (channel: string, { body, files }: Payload): Promise<unknown> =>
    rest.post(Routes.channelMessages(channel), {
      body: { ...body, nonce: randomBytes(12).toString('hex'), enforce_nonce: true },
      files,
    });

  return {
    defer: () => {
      if (state === 'fresh')
        deferral = callback(InteractionResponseType.DeferredChannelMessageWithSource, {
          flags: MessageFlags.Ephemeral,
        });
    },
    send: async (payload, privately) => {
      if (deferral) await deferral;
      const body = privately ? { ...payload.body, flags: MessageFlags.Ephemeral } : payload.body;
      if (state === 'lost') return false;
      if (state === 'fresh') return callback(InteractionResponseType.ChannelMessageWithSource, body, payload.files);
      if (state === 'deferred' && privately) return edit(payload);
      if (state === 'deferred') await annotate('Done.');
      return attempt('following up', () =>
        rest.post(Routes.webhook(application_id, token), { body, files: payload.files, auth: false }),
      );
    },
    closeButtons: async (content) =>
      state === 'fresh' &&
      callback(InteractionResponseType.UpdateMessage, { content, components: [], allowed_mentions: NO_MENTIONS }),
    annotate: async (content) => state === 'answered' && annotate(content),
    suggest: (values) => {
      const choices = values
        .filter(({ length }) => length > 0 && length <= LONGEST_CHOICE)
        .map((value) => ({ name: value, value }));
      return callback(InteractionResponseType.ApplicationCommandAutocompleteResult, { choices });
    },
    post: (channel, payload) => attempt('posting in a channel', () => post(channel, payload)),
    dm: (user, payload) =>
      attempt('sending a DM', async () => {
        const channel = (await rest.post(Routes.userChannels(), { body: { recipient_id: user } })) as APIChannel;
        await post(channel.id, payload);
      }),
  };
}
