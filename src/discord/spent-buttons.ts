import { type APIMessageComponentInteraction, ComponentType, Routes } from 'discord.js';
import type { App } from '../runtime/app.js';
import { isButtonSpent } from '../runtime/dispatch.js';
import type { Api } from './api.js';
import { isEphemeral } from './interaction.js';
import { NO_MENTIONS } from './payload.js';

/** Greys out the buttons of a message that can do nothing more. It is only tidying, so a failure is only logged. */
export async function disableSpentButtons(
  app: App,
  { bot, answers }: Api,
  { message, token, application_id }: APIMessageComponentInteraction,
): Promise<void> {
  const rows = structuredClone(message.components ?? []);
  const spent = rows
    .flatMap((row) => (row.type === ComponentType.ActionRow ? row.components : []))
    .filter((component) => component.type === ComponentType.Button)
    .filter((button) => 'custom_id' in button && !button.disabled && isButtonSpent(app, button.custom_id));
  if (spent.length === 0) return;
  for (const button of spent) button.disabled = true;
  const body = { components: rows, allowed_mentions: NO_MENTIONS };
  const edit = isEphemeral(message)
    ? answers.patch(Routes.webhookMessage(application_id, token, message.id), { body, auth: false })
    : bot.patch(Routes.channelMessage(message.channel_id, message.id), { body });
  await edit.catch((error: unknown) => app.report(error, 'greying out spent buttons'));
}
