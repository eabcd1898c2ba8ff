import { isDeepStrictEqual } from 'node:util';
import { type APIMessageComponentInteraction, ComponentType, Routes } from 'discord-api-types/v10';
import type { App } from '../runtime/app.js';
import { presentIdOf } from '../runtime/dispatch.js';
import type { Api } from './api.js';
import { isEphemeral } from './interaction.js';
import { NO_MENTIONS } from './payload.js';

/**
 * Brings the buttons of a pressed message up to date: it greys out those that can do nothing more, and renews those that
 * hold a state which has passed. It is only tidying, so a failure is only logged.
 */
export async function refreshButtons(
  app: App,
  { bot, answers }: Api,
  { message, token, application_id }: APIMessageComponentInteraction,
): Promise<void> {
  const rows = structuredClone(message.components ?? []);
  for (const button of rows.flatMap((row) => (row.type === ComponentType.ActionRow ? row.components : []))) {
    if (button.type !== ComponentType.Button || !('custom_id' in button) || button.disabled) continue;
    const id = presentIdOf(app, button.custom_id);
    if (id === undefined) button.disabled = true;
    else button.custom_id = id;
  }
  if (isDeepStrictEqual(rows, message.components ?? [])) return;
  const body = { components: rows, allowed_mentions: NO_MENTIONS };
  const edit = isEphemeral(message)
    ? answers.patch(Routes.webhookMessage(application_id, token, message.id), { body, auth: false })
    : bot.patch(Routes.channelMessage(message.channel_id, message.id), { body });
  await edit.catch((error: unknown) => app.report(error, 'refreshing buttons'));
}
