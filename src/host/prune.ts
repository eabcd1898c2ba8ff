import { compact, pluralise, refuse, shortNameList } from '../common/index.js';
import { createApi } from '../discord/api.js';
import { explainFailure, fetchApplication } from '../discord/portal.js';
import { type CampaignsWithoutBot, findCampaignsWithoutBot } from '../discord/servers.js';
import type { App } from '../runtime/app.js';
import type { Settings } from '../settings.js';
import { eraseCampaignRows } from '../store/campaigns.js';
import type { Database } from '../store/database.js';
import { type HostedCampaign, hostedCampaigns } from '../store/hosted.js';
import { ask } from './ask.js';
import type { ToolReport } from './report.js';

/** Whether the host has already agreed to prune, must be asked, or cannot be asked because a script is running. */
type ConfirmMode = 'given' | 'ask' | 'none';

async function fetchOrphaned(db: Database, { token, apiUrl }: Settings): Promise<CampaignsWithoutBot> {
  const rest = createApi(token ?? refuse('Pruning needs DISCORD_TOKEN, to ask Discord where the bot is.'), apiUrl).bot;
  const campaigns = hostedCampaigns(db);
  try {
    return await findCampaignsWithoutBot(rest, (await fetchApplication(rest)).id, campaigns);
  } catch (error) {
    return refuse(`${explainFailure('find out which servers the bot is in', error).message} Nothing was erased.`);
  }
}

function campaignsJson(campaigns: readonly HostedCampaign[]): object[] {
  return campaigns.map(({ name, server }) => ({ name, server }));
}

async function askToConfirm(listing: string): Promise<boolean> {
  console.log(listing);
  return /^y(es)?$/i.test((await ask('Make a backup, and erase what is listed? [y/N] ')) ?? '');
}

/** Lists the campaigns whose server the bot has left. Once the host confirms, it makes a backup and erases them. */
export async function prune({ db, report }: App, settings: Settings, mode: ConfirmMode): Promise<ToolReport> {
  const { left, foreign } = await fetchOrphaned(db, settings);
  const sparedNote = `Pruning spares what may belong to another application: ${shortNameList(foreign)}.`;
  if (left.length === 0) {
    if (foreign.length > 0)
      refuse(`${sparedNote} Check that the token is the one for this database. Nothing was erased.`);
    const text = 'The bot is in the server of every campaign. Nothing was erased.';
    return { ok: true, text, result: { left: [], erased: [] } };
  }

  const heading = `The bot has left the server of ${pluralise(left.length, 'campaign')}:`;
  const names = left.map(({ name, server }) => `  ${name} (server ${server})`);
  const listing = compact([heading, ...names, foreign.length > 0 && sparedNote]).join('\n');
  const shown = mode === 'ask' ? [] : [listing];
  const isConfirmed = mode === 'given' || (mode === 'ask' && (await askToConfirm(listing)));
  if (!isConfirmed) {
    const hint = 'Nothing was erased. To erase without being asked: lifethread prune confirm:true';
    return { ok: false, text: [...shown, hint].join('\n'), result: { left: campaignsJson(left), erased: [] } };
  }

  // The bot may have been invited back while the prompt was waiting, so check again.
  const stillLeft = mode === 'ask' ? (await fetchOrphaned(db, settings)).left : left;
  const erased = left.filter(({ id }) => stillLeft.some((campaign) => campaign.id === id));
  const backup = `${settings.databasePath}.pruned-${Date.now()}.bak`;
  db.backUp(backup);
  for (const { id } of erased) await db.write(() => eraseCampaignRows(db, id));
  db.truncateWal(report);
  const done = `Erased ${pluralise(erased.length, 'campaign')}. The backup ${backup} has what was erased, and the running bot deletes it after 30 days.`;
  const result = { left: campaignsJson(left), erased: campaignsJson(erased), backup };
  return { ok: true, text: [...shown, done].join('\n'), result };
}
