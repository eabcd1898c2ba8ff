import { hash } from 'node:crypto';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { APIMessage, REST } from 'discord.js';
import { RESTJSONErrorCodes, Routes } from 'discord.js';
import { panelReply } from '../app/panel.js';
import type { App } from '../app/request.js';
import { tableView } from '../campaign/table-view.js';
import type { Reply } from '../reply.js';
import { loadCampaign } from '../store/campaigns.js';
import type { Panel } from '../store/panels.js';
import { addPanel, forgetPanel, markPanelShown, stalePanels } from '../store/panels.js';
import { hasCode, isFinal } from './api.js';
import type { Payload } from './payload.js';
import { payloadOf } from './payload.js';

/** A burst of changes is one edit: a panel waits for a quiet moment, but not for ever. */
const QUIET_MS = 1000;
const LONGEST_STALE_MS = 10_000;
const RETRY_MS = 5000;

const RETIRED: Reply = { title: 'This panel has been replaced', body: ['Use the newer one.'], tone: 'plain' };

const DELETED: Reply = { title: 'This panel is closed', body: ['Its campaign has been deleted.'], tone: 'plain' };

function digestOf({ body }: Payload): string {
  return hash('sha256', JSON.stringify(body));
}

/** Takes charge of a panel that has just been posted. Pinning needs a permission that the bot may not have. */
export async function adoptPanel(
  { db }: App,
  rest: REST,
  campaign: number,
  posted: APIMessage,
  payload: Payload,
): Promise<void> {
  await db.write(() =>
    addPanel(db, campaign, { message: posted.id, channel: posted.channel_id, shown: digestOf(payload) }),
  );
  await rest.put(Routes.channelMessagesPin(posted.channel_id, posted.id)).catch(() => undefined);
}

async function refresh({ db }: App, rest: REST, panel: Panel): Promise<void> {
  const { channel, message, retired } = panel;
  const campaign = retired || panel.campaign === null ? undefined : loadCampaign(db, panel.campaign);
  const farewell = panel.campaign === null ? DELETED : RETIRED;
  const payload = payloadOf(campaign ? panelReply(tableView(campaign)) : farewell);
  const shown = digestOf(payload);
  let isGone = !campaign;
  try {
    // A secret change leaves the panel as it was, and so does not touch it.
    if (shown !== panel.shown)
      await rest.patch(Routes.channelMessage(channel, message), { body: { components: [], ...payload.body } });
    if (retired) await rest.delete(Routes.channelMessagesPin(channel, message));
  } catch (error) {
    if (!isFinal(error)) throw error;
    isGone ||= hasCode(error, RESTJSONErrorCodes.UnknownMessage, RESTJSONErrorCodes.UnknownChannel);
    if (!isGone) return db.write(() => markPanelShown(db, panel, panel.shown));
  }
  await db.write(() => (isGone ? forgetPanel(db, panel) : markPanelShown(db, panel, shown)));
}

/** Returns one sweep, which starts an edit of each stale panel. One that is slow or failing holds up no other. */
export function createPanelKeeper(app: App, rest: REST): () => Promise<void> {
  const underWay = new Set<string>();
  return async () => {
    for (const panel of stalePanels(app.db, Date.now() - QUIET_MS, Date.now() - LONGEST_STALE_MS)) {
      if (underWay.has(panel.message)) continue;
      underWay.add(panel.message);
      void refresh(app, rest, panel)
        .catch(() => sleep(RETRY_MS))
        .finally(() => underWay.delete(panel.message));
      await nextTurn();
    }
  };
}
