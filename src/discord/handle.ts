import {
  type APIInteraction,
  type APIMessageComponentInteraction,
  ApplicationCommandType,
  InteractionType,
} from 'discord-api-types/v10';
import { LRUCache } from 'lru-cache';
import { LIMITS } from '../limits.js';
import { type App, tryOrReport } from '../runtime/app.js';
import { dispatch, refusingOnError, suggestValues } from '../runtime/dispatch.js';
import { CANCEL_BUTTON, CHECK_CHANNEL_BUTTON } from '../toolkit/button.js';
import { type Outcome, refusalOutcome } from '../toolkit/outcome.js';
import type { CommandRequest } from '../toolkit/request.js';
import type { Api } from './api.js';
import { checkChannel } from './check-channel.js';
import { Delivery } from './deliver.js';
import { buttonIdOf, valuesOf, valuesWithChoice } from './forms.js';
import { isEphemeral, isGuildInstall, requestOf, typedCommand } from './interaction.js';
import { NO_BOT } from './membership.js';
import { wakePanelsIn } from './panel-keeper.js';
import { isThread } from './permissions.js';
import { createRateLimiter } from './rate-limit.js';
import { buttonsIn, refreshPrivateButtons, refreshPublicButtons } from './refresh-buttons.js';
import { Responder } from './responder.js';
import type { Sender } from './sender.js';
import { isShowButton, showRoll } from './show-roll.js';

/** Work that is still going by now, such as a slow download, is deferred. Everything else is answered directly. */
const DEFER_AFTER_MS = 1500;
const MAX_REMEMBERED_INTERACTIONS = 20_000;
const NOTHING_MORE: Outcome = { type: 'done', secretOptions: false, messages: [] };
const TOO_FAST = `That is more than ${LIMITS.commandsPerWindow} commands in ${LIMITS.commandWindowSeconds} seconds. Wait a moment, and try again.`;

function isQuestion({ message }: APIMessageComponentInteraction): boolean {
  return (
    isEphemeral(message) && buttonsIn(message.components ?? []).some(({ custom_id: id }) => id === CANCEL_BUTTON.id)
  );
}

export function createHandler(app: App, api: Api, sender: Sender): (interaction: APIInteraction) => Promise<void> {
  const seenIds = new LRUCache<string, true>({ max: MAX_REMEMBERED_INTERACTIONS });
  const isWithinPace = createRateLimiter();

  async function click(
    interaction: APIMessageComponentInteraction,
    request: CommandRequest,
    responder: Responder,
  ): Promise<Outcome> {
    const { data, message } = interaction;
    if (data.custom_id === CANCEL_BUTTON.id) {
      await responder.closeButtons('Cancelled.');
      return NOTHING_MORE;
    }
    if (data.custom_id === CHECK_CHANNEL_BUTTON.id)
      return refusingOnError(app, 'checking a channel', () => checkChannel(api.bot, sender.courier, interaction));
    if (isShowButton(data.custom_id)) {
      return refusingOnError(app, 'showing a roll', async () => {
        await showRoll(app, api.bot, sender.courier, responder, interaction);
        return NOTHING_MORE;
      });
    }
    const values = 'values' in data ? valuesWithChoice(message, data.values[0] ?? '') : undefined;
    const outcome = await dispatch(app, request, { type: 'button', id: data.custom_id, values });
    const isAmended = outcome.type === 'question' && outcome.replaces;
    if (outcome.type !== 'refusal' && !isAmended && isQuestion(interaction)) {
      const note = outcome.type === 'done' ? 'Confirmed.' : 'Things have changed, so it is asked again.';
      await responder.closeButtons(note);
    }
    return isEphemeral(message) ? refreshPrivateButtons(app, responder, message, outcome) : outcome;
  }

  async function work(interaction: APIInteraction, request: CommandRequest, responder: Responder): Promise<Outcome> {
    if (!isWithinPace(request.caller.user)) return refusalOutcome(TOO_FAST);
    if (interaction.type === InteractionType.MessageComponent) return click(interaction, request, responder);
    if (interaction.type === InteractionType.ModalSubmit) {
      // Where only the user has installed the app, /help works but a campaign cannot.
      if (interaction.guild_id && !isGuildInstall(interaction)) return refusalOutcome(NO_BOT);
      return dispatch(app, request, { type: 'button', id: buttonIdOf(interaction), values: valuesOf(interaction) });
    }
    if (interaction.type !== InteractionType.ApplicationCommand) return NOTHING_MORE;
    if (interaction.data.type !== ApplicationCommandType.ChatInput) return NOTHING_MORE;
    const { name, raw } = typedCommand(interaction.data);
    return dispatch(app, request, { type: 'command', name, raw });
  }

  return async (interaction) => {
    if (seenIds.has(interaction.id)) return;
    seenIds.set(interaction.id, true);
    const request = requestOf(api.bot, interaction);
    const responder = new Responder(app, api.answers, interaction);
    if (interaction.type === InteractionType.ApplicationCommandAutocomplete) {
      const { name, raw, focused = '' } = typedCommand(interaction.data);
      await responder.suggest(await suggestValues(app, request, name, focused, raw));
      return;
    }
    const slow = setTimeout(() => responder.defer(), DEFER_AFTER_MS);
    const delivery = new Delivery(app, sender, responder, interaction);
    const outcome = await sender
      .whileAnswering(interaction.token, async () => {
        const result = await work(interaction, request, responder);
        await delivery.answer(result);
        return result;
      })
      .finally(() => clearTimeout(slow));
    const { type, message, channel } = interaction;
    // The interaction holds the message as it was before the press, so writing that back would undo any update.
    if (type === InteractionType.MessageComponent && !isEphemeral(message) && !responder.hasUpdatedMessage)
      await tryOrReport(app, 'refreshing buttons', () => refreshPublicButtons(app, api.bot, message));
    if (channel && isThread(channel)) await tryOrReport(app, 'waking a panel', () => wakePanelsIn(app, channel.id));
    if (outcome.type === 'done') await delivery.followUp(outcome);
  };
}
