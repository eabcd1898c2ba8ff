import type { REST } from '@discordjs/rest';
import {
  type APIInteraction,
  type APIMessage,
  type APIModalInteractionResponseCallbackData,
  InteractionResponseType,
  MessageFlags,
  RESTJSONErrorCodes,
  Routes,
} from 'discord-api-types/v10';
import type { App } from '../runtime/app.js';
import { hasDiscordCode, withRetries } from './api.js';
import { isEphemeral } from './interaction.js';
import { NO_MENTIONS, type Payload } from './payload.js';
import { sendDespiteUploadLimit } from './uploads.js';

type State = 'fresh' | 'deferred' | 'answered' | 'lost';

/** The answers to one interaction. No method throws: each says whether it got through. */
export interface Responder {
  /** While it is `fresh`, the next thing sent is the direct answer. */
  state(): State;
  /** Whether the answer was to rewrite the message whose button was pressed. */
  hasRewritten(): boolean;
  /** Buys time with a private placeholder, which cannot leak whatever the answer turns out to be. */
  defer(): void;
  /** `hidden` is a public follow-up that Discord kept private, as it does for a user who may not use the app there. */
  send(payload: Payload, privately: boolean): Promise<'sent' | 'hidden' | undefined>;
  /** Replaces the text above the message whose button was pressed, and takes its buttons away. */
  closeButtons(content: string): Promise<boolean>;
  /** Puts other buttons on the message whose button was pressed. */
  replaceButtons(components: Payload['body']['components']): Promise<boolean>;
  /** Puts another message in place of the one whose button was pressed. */
  replace(payload: Payload): Promise<boolean>;
  /** Opens a form. Discord allows that only as the first answer. */
  showForm(modal: APIModalInteractionResponseCallbackData): Promise<boolean>;
  /** Adds text above the first answer. */
  annotate(content: string): Promise<boolean>;
  suggest(values: readonly string[]): Promise<boolean>;
}

const LONGEST_CHOICE = 100;
/** Files larger than this may not upload within three seconds on a slow line, so their answer is deferred. */
const MOST_DIRECT_BYTES = 100_000;

export function isSlowToSend({ files = [] }: Payload): boolean {
  return files.reduce((sum, { data }) => sum + data.length, 0) > MOST_DIRECT_BYTES;
}

export function createResponder(app: App, rest: REST, { id, token, application_id }: APIInteraction): Responder {
  let state: State = 'fresh';
  let firstAnswer: InteractionResponseType | undefined;
  let deferral: Promise<unknown> | undefined;

  const attempt = async (doing: string, call: () => Promise<unknown>): Promise<boolean> => {
    try {
      await call();
      return true;
    } catch (error) {
      // A try that was answered 500 may have got through after all.
      if (hasDiscordCode(error, RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged)) return true;
      app.report(error, doing);
      return false;
    }
  };
  const callback = async (type: InteractionResponseType, data: object, files?: Payload['files']): Promise<boolean> => {
    state = type === InteractionResponseType.DeferredChannelMessageWithSource ? 'deferred' : 'answered';
    firstAnswer = type;
    const route = Routes.interactionCallback(id, token);
    const sent = await attempt('answering', () =>
      sendDespiteUploadLimit({ body: data, files }, ({ body, files }) =>
        withRetries(() => rest.post(route, { body: { type, data: body }, files, auth: false })),
      ),
    );
    if (!sent) state = 'lost';
    return sent;
  };
  const edit = (payload: Payload): Promise<boolean> => {
    state = 'answered';
    const route = Routes.webhookMessage(application_id, token);
    return attempt('editing an answer', () =>
      sendDespiteUploadLimit(payload, (each) => withRetries(() => rest.patch(route, { ...each, auth: false }))),
    );
  };
  const annotate = (content: string): Promise<boolean> => edit({ body: { content, allowed_mentions: NO_MENTIONS } });
  const defer = (): void => {
    if (state === 'fresh')
      deferral = callback(InteractionResponseType.DeferredChannelMessageWithSource, { flags: MessageFlags.Ephemeral });
  };
  /** Sends a further message for the interaction. It has no nonce, so it is never tried twice. */
  const followUp = async (body: object, files: Payload['files']): Promise<APIMessage | undefined> => {
    try {
      const route = Routes.webhook(application_id, token);
      return (await sendDespiteUploadLimit({ body, files }, (each) =>
        rest.post(route, { ...each, auth: false }),
      )) as APIMessage;
    } catch (error) {
      app.report(error, 'following up');
      return undefined;
    }
  };

  return {
    state: () => state,
    hasRewritten: () => firstAnswer === InteractionResponseType.UpdateMessage,
    defer,
    send: async (payload, privately) => {
      if (isSlowToSend(payload)) defer();
      if (deferral) await deferral;
      const body = privately ? { ...payload.body, flags: MessageFlags.Ephemeral } : payload.body;
      if (state === 'lost') return undefined;
      if (state === 'fresh')
        return (await callback(InteractionResponseType.ChannelMessageWithSource, body, payload.files))
          ? 'sent'
          : undefined;
      if (state === 'deferred' && privately) return (await edit(payload)) ? 'sent' : undefined;
      // Until the placeholder is filled, a follow-up would fill it, and so stay private.
      if (state === 'deferred') await annotate('Done.');
      const made = await followUp(body, payload.files);
      return made && (isEphemeral(made) && !privately ? 'hidden' : 'sent');
    },
    closeButtons: async (content) =>
      state === 'fresh' &&
      callback(InteractionResponseType.UpdateMessage, { content, components: [], allowed_mentions: NO_MENTIONS }),
    replaceButtons: async (components) =>
      state === 'fresh' &&
      callback(InteractionResponseType.UpdateMessage, { components, allowed_mentions: NO_MENTIONS }),
    replace: async ({ body, files }) =>
      state === 'fresh' &&
      callback(InteractionResponseType.UpdateMessage, { components: [], attachments: [], ...body }, files),
    showForm: async (modal) => state === 'fresh' && callback(InteractionResponseType.Modal, modal),
    annotate: async (content) => state === 'answered' && annotate(content),
    suggest: (values) => {
      const choices = values
        .filter(({ length }) => length > 0 && length <= LONGEST_CHOICE)
        .map((value) => ({ name: value, value }));
      return callback(InteractionResponseType.ApplicationCommandAutocompleteResult, { choices });
    },
  };
}
