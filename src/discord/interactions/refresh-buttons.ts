import { isDeepStrictEqual } from 'node:util';
import type { REST } from '@discordjs/rest';
import { type APIButtonComponentWithCustomId, type APIMessage, ComponentType, Routes } from 'discord-api-types/v10';
import { Refusal } from '../../common/index.js';
import type { ReplyButton } from '../../reply.js';
import type { App } from '../../runtime/app.js';
import { refreshedButtonId } from '../../runtime/dispatch.js';
import type { Outcome } from '../../toolkit/outcome.js';
import { NO_MENTIONS } from '../payload.js';
import type { InteractionResponder } from './responder.js';

type Rows = NonNullable<APIMessage['components']>;
type ActionButton = APIButtonComponentWithCustomId;

export function enabledButtons(rows: Rows): ActionButton[] {
  return rows
    .flatMap((row) => (row.type === ComponentType.ActionRow ? row.components : []))
    .filter(
      (each): each is ActionButton => each.type === ComponentType.Button && 'custom_id' in each && !each.disabled,
    );
}

/** Returns a message's rows with obsolete buttons disabled and outdated ids renewed, or undefined if none changed. */
function refreshedRows(app: App, { components = [] }: APIMessage): Rows | undefined {
  const rows = structuredClone(components);
  try {
    for (const button of enabledButtons(rows)) {
      const id = refreshedButtonId(app, button.custom_id);
      if (id === undefined) button.disabled = true;
      else button.custom_id = id;
    }
  } catch (error) {
    if (!(error instanceof Refusal)) app.report(error, 'refreshing buttons');
    return undefined;
  }
  return isDeepStrictEqual(rows, components) ? undefined : rows;
}

export async function refreshPublicButtons(app: App, rest: REST, message: APIMessage): Promise<void> {
  const components = refreshedRows(app, message);
  const route = Routes.channelMessage(message.channel_id, message.id);
  if (components) await rest.patch(route, { body: { components, allowed_mentions: NO_MENTIONS } });
}

/**
 * Refreshes the buttons of a private message, which Discord allows only as the initial response to a press on it. If
 * the press was refused, the refreshed buttons go on the refusal instead.
 */
export async function refreshPrivateButtons(
  app: App,
  responder: InteractionResponder,
  message: APIMessage,
  outcome: Outcome,
): Promise<Outcome> {
  const rows = refreshedRows(app, message);
  if (!rows) return outcome;
  if (outcome.type === 'done' && !outcome.form && !outcome.replaces) await responder.replaceButtons(rows);
  if (outcome.type !== 'refusal' || outcome.buttons) return outcome;
  const buttons = enabledButtons(rows).map(
    ({ custom_id: id, label = '' }): ReplyButton => ({ id, label, style: 'plain' }),
  );
  return { ...outcome, buttons };
}
