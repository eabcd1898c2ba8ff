import {
  type APIInteraction,
  type APIMessageComponentInteraction,
  ApplicationCommandType,
  InteractionType,
} from 'discord-api-types/v10';
import { LRUCache } from 'lru-cache';
import { LIMITS } from '../../common/index.js';
import { type App, tryOrReport } from '../../runtime/app.js';
import { dispatch, refuseOnError, suggestValues } from '../../runtime/dispatch.js';
import { resumePanels } from '../../store/panels.js';
import { CANCEL_BUTTON, CHECK_CHANNEL_BUTTON } from '../../toolkit/button.js';
import { type Outcome, refusalOutcome } from '../../toolkit/outcome.js';
import type { CommandRequest } from '../../toolkit/request.js';
import type { DiscordApi } from '../api.js';
import type { OutboxDrainer } from '../delivery/outbox-drainer.js';
import { isThread } from '../permissions.js';
import { BOT_NOT_IN_SERVER } from '../servers.js';
import { checkChannel } from './check-channel.js';
import { formButtonId, submittedValues, valuesFromMenuChoice } from './forms.js';
import { isEphemeral, isGuildInstall, parseCommand, requestOf } from './interaction.js';
import { InteractionPresenter } from './presenter.js';
import { enabledButtons, refreshPrivateButtons, refreshPublicButtons } from './refresh-buttons.js';
import { InteractionResponder } from './responder.js';
import { SHOW_BUTTON, showRoll } from './show-roll.js';

/** How many users the rate limiter remembers. It is far more than the bot can answer in `commandWindowSeconds`. */
const MAX_TRACKED_USERS = 10_000;

/** Returns a function that says whether a user may run another command now. Only the attempts that it allows count. */
export function createRateLimiter(now: () => number = () => performance.now()): (user: string) => boolean {
  const windowMs = LIMITS.commandWindowSeconds * 1000;
  const commandTimes = new LRUCache<string, number[]>({ max: MAX_TRACKED_USERS });
  return (user) => {
    const time = now();
    const times = (commandTimes.get(user) ?? []).filter((earlier) => time - earlier < windowMs);
    const allowed = times.length < LIMITS.commandsPerWindow;
    if (allowed) commandTimes.set(user, [...times, time]);
    return allowed;
  };
}

/** If a request is still running after this long, as with a slow download, its response is deferred. */
const DEFER_AFTER_MS = 1500;
const MAX_REMEMBERED_INTERACTIONS = 20_000;
const EMPTY_OUTCOME: Outcome = { type: 'done', secretOptions: false, messages: [] };
const TOO_FAST = `That is more than ${LIMITS.commandsPerWindow} commands in ${LIMITS.commandWindowSeconds} seconds. Wait a moment, and try again.`;

function isQuestion({ message }: APIMessageComponentInteraction): boolean {
  const buttonIds = enabledButtons(message.components ?? []).map((button) => button.custom_id);
  return isEphemeral(message) && buttonIds.includes(CANCEL_BUTTON.id);
}

export function createInteractionHandler(
  app: App,
  api: DiscordApi,
  drainer: OutboxDrainer,
): (interaction: APIInteraction) => Promise<void> {
  const seenIds = new LRUCache<string, true>({ max: MAX_REMEMBERED_INTERACTIONS });
  const isWithinRateLimit = createRateLimiter();

  async function handleButton(
    interaction: APIMessageComponentInteraction,
    request: CommandRequest,
    responder: InteractionResponder,
  ): Promise<Outcome> {
    const { data, message } = interaction;
    if (data.custom_id === CANCEL_BUTTON.id) {
      await responder.closeButtons('Cancelled.');
      return EMPTY_OUTCOME;
    }
    if (data.custom_id === CHECK_CHANNEL_BUTTON.id)
      return refuseOnError(app, 'checking a channel', () => checkChannel(api.bot, drainer.poster, interaction));
    if (data.custom_id.startsWith(`${SHOW_BUTTON.name}:`)) {
      return refuseOnError(app, 'showing a roll', async () => {
        await showRoll(app, api.bot, drainer.poster, responder, interaction);
        return EMPTY_OUTCOME;
      });
    }
    const values = 'values' in data ? valuesFromMenuChoice(message, data.values[0] ?? '') : undefined;
    const outcome = await dispatch(app, request, { type: 'button', id: data.custom_id, values });
    const isAmended = outcome.type === 'question' && outcome.replaces;
    if (outcome.type !== 'refusal' && !isAmended && isQuestion(interaction)) {
      const note = outcome.type === 'done' ? 'Confirmed.' : 'Things have changed, so please confirm again.';
      await responder.closeButtons(note);
    }
    return isEphemeral(message) ? refreshPrivateButtons(app, responder, message, outcome) : outcome;
  }

  async function runInteraction(
    interaction: APIInteraction,
    request: CommandRequest,
    responder: InteractionResponder,
  ): Promise<Outcome> {
    if (!isWithinRateLimit(request.caller.user)) return refusalOutcome(TOO_FAST);
    if (interaction.type === InteractionType.MessageComponent) return handleButton(interaction, request, responder);
    if (interaction.type === InteractionType.ModalSubmit) {
      // Where only the user has installed the app, /help works but a campaign cannot.
      if (interaction.guild_id && !isGuildInstall(interaction)) return refusalOutcome(BOT_NOT_IN_SERVER);
      const values = submittedValues(interaction);
      return dispatch(app, request, { type: 'button', id: formButtonId(interaction), values });
    }
    if (interaction.type !== InteractionType.ApplicationCommand) return EMPTY_OUTCOME;
    if (interaction.data.type !== ApplicationCommandType.ChatInput) return EMPTY_OUTCOME;
    const { name, raw } = parseCommand(interaction.data);
    return dispatch(app, request, { type: 'command', name, raw });
  }

  return async (interaction) => {
    if (seenIds.has(interaction.id)) return;
    seenIds.set(interaction.id, true);
    const request = requestOf(api.bot, interaction);
    const responder = new InteractionResponder(app, api.interactions, interaction);
    if (interaction.type === InteractionType.ApplicationCommandAutocomplete) {
      const { name, raw, focused = '' } = parseCommand(interaction.data);
      await responder.suggest(await suggestValues(app, request, name, focused, raw));
      return;
    }
    const deferTimer = setTimeout(() => responder.defer(), DEFER_AFTER_MS);
    const presenter = new InteractionPresenter(app, drainer, responder, interaction);
    const outcome = await drainer
      .whileAnswering(interaction.token, async () => {
        const result = await runInteraction(interaction, request, responder);
        await presenter.answer(result);
        return result;
      })
      .finally(() => clearTimeout(deferTimer));
    const { type, message, channel } = interaction;
    // `message` is a copy from before the press. If we have edited it since, refreshing that copy would undo the edit.
    if (type === InteractionType.MessageComponent && !isEphemeral(message) && !responder.hasUpdatedMessage)
      await tryOrReport(app, 'refreshing buttons', () => refreshPublicButtons(app, api.bot, message));
    if (channel && isThread(channel)) await tryOrReport(app, 'waking a panel', () => resumePanels(app.db, channel.id));
    if (outcome.type === 'done') await presenter.followUp(outcome);
  };
}
