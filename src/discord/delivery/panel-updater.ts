import { hash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { REST } from '@discordjs/rest';
import { type APIMessage, RESTJSONErrorCodes, Routes } from 'discord-api-types/v10';
import { panelReply } from '../../announce/panel.js';
import { tableView } from '../../campaign/table-view.js';
import { Backoff } from '../../common/index.js';
import type { Reply } from '../../reply.js';
import { type App, tryOrReport } from '../../runtime/app.js';
import { loadCampaign } from '../../store/campaigns.js';
import type { Database } from '../../store/database.js';
import type { PinFailure } from '../../store/outbox.js';
import {
  deletePanel,
  markPanelShown,
  type Panel,
  type PostedPanel,
  postponePanel,
  stalePanels,
} from '../../store/panels.js';
import { hasDiscordCode, isPermanentFailure, withRetries } from '../api.js';
import { type Payload, payloadOf } from '../payload.js';

/** A panel is edited once changes pause for this long, or after `MAX_STALE_MS`, so a burst costs one edit. */
const DEBOUNCE_MS = 1000;
const MAX_STALE_MS = 10_000;
const FIRST_RETRY_MS = 5000;
const MAX_RETRY_MS = 600_000;
/** These attempts take about an hour. After that, the panel waits for its campaign's next change. */
const MAX_ATTEMPTS = 12;

/** How often to retry a panel in an archived thread. A chat message reopens the thread, but the bot is not told. */
const ARCHIVED_RETRY_MS = 3_600_000;

const REPLACED_PANEL: Reply = { title: 'This panel has been replaced', body: ['Use the newer one.'], tone: 'plain' };
const CLOSED_PANEL: Reply = { title: 'This panel is closed', body: ['Its campaign has been deleted.'], tone: 'plain' };

function payloadHash({ body }: Payload): string {
  return hash('sha256', JSON.stringify(body));
}

export function postedPanelOf({ id, channel_id: channel }: APIMessage, payload: Payload): PostedPanel {
  return { message: id, channel, shown: payloadHash(payload) };
}

/** Pins a panel that has just been posted. If Discord refuses, this returns the reason. */
export async function pinPanel({ report }: App, rest: REST, posted: APIMessage): Promise<PinFailure | undefined> {
  try {
    await withRetries(() => rest.put(Routes.channelMessagesPin(posted.channel_id, posted.id)));
    return undefined;
  } catch (error) {
    report(error, 'pinning a panel');
    if (hasDiscordCode(error, RESTJSONErrorCodes.MaximumNumberOfPinsReachedForTheChannel)) return 'pinsFull';
    return isPermanentFailure(error) ? 'mayNotPin' : undefined;
  }
}

function abandonPanelEdit(db: Database, panel: Panel): Promise<void> {
  return db.write(() => markPanelShown(db, panel, panel.shown));
}

async function updatePanel({ db, report }: App, rest: REST, panel: Panel): Promise<void> {
  const { channel, message, retired } = panel;
  const campaign = retired || panel.campaign === null ? undefined : loadCampaign(db, panel.campaign);
  const closingReply = panel.campaign === null ? CLOSED_PANEL : REPLACED_PANEL;
  const payload = payloadOf(campaign ? panelReply(tableView(campaign)) : closingReply);
  const shown = payloadHash(payload);
  try {
    // A secret change does not alter the panel, so the message is not edited.
    if (shown !== panel.shown)
      await rest.patch(Routes.channelMessage(channel, message), { body: { components: [], ...payload.body } });
    if (retired) await rest.delete(Routes.channelMessagesPin(channel, message));
  } catch (error) {
    if (!isPermanentFailure(error)) throw error;
    if (!campaign || hasDiscordCode(error, RESTJSONErrorCodes.UnknownMessage, RESTJSONErrorCodes.UnknownChannel)) {
      return db.write(() => deletePanel(db, panel));
    }
    if (hasDiscordCode(error, RESTJSONErrorCodes.InvalidActionOnArchivedThread)) {
      return db.write(() => postponePanel(db, panel, Date.now() + ARCHIVED_RETRY_MS));
    }
    report(error, 'editing a panel');
    return abandonPanelEdit(db, panel);
  }
  await db.write(() => (campaign ? markPanelShown(db, panel, shown) : deletePanel(db, panel)));
}

/** Returns a function that starts an edit of each stale panel. A slow or failing edit does not delay the others. */
export function createPanelUpdater(app: App, rest: REST): () => Promise<void> {
  const { db, report } = app;
  const inFlight = new Set<string>();
  const backoff = new Backoff<string>(FIRST_RETRY_MS, MAX_RETRY_MS);

  async function updateWithBackoff(panel: Panel): Promise<void> {
    try {
      await updatePanel(app, rest, panel);
    } catch (error) {
      const failures = backoff.recordFailure(panel.message);
      if (failures === 1) report(error, 'editing a panel');
      if (failures < MAX_ATTEMPTS) return;
      await abandonPanelEdit(db, panel);
    }
    backoff.reset(panel.message);
  }

  return async () => {
    for (const panel of stalePanels(db, Date.now() - DEBOUNCE_MS, Date.now() - MAX_STALE_MS)) {
      if (inFlight.has(panel.message) || backoff.isWaiting(panel.message)) continue;
      inFlight.add(panel.message);
      void tryOrReport(app, 'giving up on a panel', () => updateWithBackoff(panel)).then(() =>
        inFlight.delete(panel.message),
      );
      await nextTurn();
    }
  };
}
