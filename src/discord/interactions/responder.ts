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
import { type App, tryOrReport } from '../../runtime/app.js';
import { hasDiscordCode, type SendPayload, sendWithUploadFallback, withRetries } from '../api.js';
import { NO_MENTIONS, type Payload, textPayload } from '../payload.js';
import { isEphemeral } from './interaction.js';

const { ChannelMessageWithSource, DeferredChannelMessageWithSource, UpdateMessage } = InteractionResponseType;

const MAX_CHOICE_LENGTH = 100;
/** Larger files may not upload within three seconds on a slow connection, so their response is deferred. */
const MAX_DIRECT_BYTES = 100_000;

export function isSlowToSend({ files = [] }: Payload): boolean {
  return files.reduce((sum, { data }) => sum + data.length, 0) > MAX_DIRECT_BYTES;
}

/** Makes the API calls that respond to one interaction. If a call fails, its method logs that and does not throw. */
export class InteractionResponder {
  /** While this is `unanswered`, the next message sent is the interaction's initial response. */
  state: 'unanswered' | 'deferred' | 'answered' | 'lost' = 'unanswered';
  /** Whether the initial response was to edit the message whose button was pressed. */
  hasUpdatedMessage = false;
  private deferral?: Promise<unknown>;

  constructor(
    private readonly app: App,
    private readonly rest: REST,
    private readonly interaction: APIInteraction,
  ) {}

  /** Gains time by showing a placeholder. The placeholder is private, because the answer may turn out to be secret. */
  defer(): void {
    if (this.state !== 'unanswered') return;
    this.deferral = this.respond(DeferredChannelMessageWithSource, { flags: MessageFlags.Ephemeral });
  }

  /** Returns `hidden` if Discord kept a public follow-up private, because the user may not use the app there. */
  async send(payload: Payload, privately: boolean): Promise<'sent' | 'hidden' | undefined> {
    if (isSlowToSend(payload)) this.defer();
    if (this.deferral) await this.deferral;
    const { files } = payload;
    const body = privately ? { ...payload.body, flags: MessageFlags.Ephemeral } : payload.body;
    if (this.state === 'lost') return undefined;
    if (this.state === 'unanswered')
      return (await this.respond(ChannelMessageWithSource, body, files)) ? 'sent' : undefined;
    if (this.state === 'deferred' && privately) return (await this.editResponse(payload)) ? 'sent' : undefined;
    // Fill the placeholder first. Otherwise the follow-up would fill it, and so would be private.
    const hasPlaceholder = this.state === 'deferred' && (await this.editResponse(textPayload('See below.')));
    const message = await tryOrReport(this.app, 'following up', () => this.followUp({ body, files }));
    if (!message) return undefined;
    if (isEphemeral(message) && !privately) return 'hidden';
    if (hasPlaceholder) await this.deleteResponse();
    return 'sent';
  }

  /** Replaces the text of the message whose button was pressed, and removes its buttons. */
  closeButtons(content: string): Promise<boolean> {
    return this.respond(UpdateMessage, { content, components: [], allowed_mentions: NO_MENTIONS });
  }

  replaceButtons(components: Payload['body']['components']): Promise<boolean> {
    return this.respond(UpdateMessage, { components, allowed_mentions: NO_MENTIONS });
  }

  replaceMessage({ body, files }: Payload): Promise<boolean> {
    return this.respond(UpdateMessage, { components: [], attachments: [], ...body }, files);
  }

  showForm(modal: APIModalInteractionResponseCallbackData): Promise<boolean> {
    return this.respond(InteractionResponseType.Modal, modal);
  }

  /** Adds text above the initial response. */
  async annotate(content: string): Promise<boolean> {
    return this.state === 'answered' && this.editResponse(textPayload(content));
  }

  /** Deletes an initial response that only said where to look for the real one. */
  async deleteResponse(): Promise<void> {
    const route = Routes.webhookMessage(this.interaction.application_id, this.interaction.token);
    await tryOrReport(this.app, 'deleting a placeholder', () => this.rest.delete(route, { auth: false }));
  }

  suggest(values: readonly string[]): Promise<boolean> {
    const choices = values
      .filter(({ length }) => length > 0 && length <= MAX_CHOICE_LENGTH)
      .map((value) => ({ name: value, value }));
    return this.respond(InteractionResponseType.ApplicationCommandAutocompleteResult, { choices });
  }

  /** Sends the initial response. An interaction has only one, so a second call returns false. */
  private async respond(type: InteractionResponseType, data: object, files?: Payload['files']): Promise<boolean> {
    if (this.state !== 'unanswered') return false;
    this.state = type === DeferredChannelMessageWithSource ? 'deferred' : 'answered';
    this.hasUpdatedMessage = type === UpdateMessage;
    const route = Routes.interactionCallback(this.interaction.id, this.interaction.token);
    const sent = await this.sendWithRetries('answering', { body: data, files }, ({ body, files }) =>
      this.rest.post(route, { body: { type, data: body }, files, auth: false }),
    );
    if (!sent) this.state = 'lost';
    return sent;
  }

  private editResponse(payload: Payload): Promise<boolean> {
    this.state = 'answered';
    const route = Routes.webhookMessage(this.interaction.application_id, this.interaction.token);
    const send: SendPayload = (each) => this.rest.patch(route, { ...each, auth: false });
    return this.sendWithRetries('editing an answer', payload, send);
  }

  /** A follow-up has no nonce, so a retry could post it twice. It is tried only once. */
  private followUp(payload: Payload): Promise<APIMessage> {
    const route = Routes.webhook(this.interaction.application_id, this.interaction.token);
    return sendWithUploadFallback(payload, (each) => this.rest.post(route, { ...each, auth: false }));
  }

  private async sendWithRetries(doing: string, payload: Payload, send: SendPayload): Promise<boolean> {
    try {
      await sendWithUploadFallback(payload, (each) => withRetries(() => send(each)));
      return true;
    } catch (error) {
      // An earlier attempt that got a 500 may have succeeded after all.
      if (hasDiscordCode(error, RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged)) return true;
      this.app.report(error, doing);
      return false;
    }
  }
}
