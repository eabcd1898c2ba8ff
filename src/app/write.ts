import type { Campaign } from '../campaign/campaign.js';
import type { Change } from '../campaign/change.js';
import { createCampaign, deleteCampaign } from '../store/campaigns.js';
import type { Database } from '../store/database.js';
import { forgetUser } from '../store/forget.js';
import { addRecord } from '../store/history.js';
import type { Imported } from '../store/import.js';
import { chooseCampaign, nextClaim } from '../store/listings.js';
import { saveChange, saveUndo, type UndoStep } from '../store/undo.js';
import { directoryOf, ensureNameFree } from './directory.js';
import type { Answer } from './outcome.js';
import type { Caller } from './request.js';

/** Each thing that can be done to a stored campaign. */
export type Write =
  | Change
  | { readonly type: 'undo'; readonly step: UndoStep }
  /** The caller makes it the campaign that they mean, or has their id erased from it. */
  | { readonly type: 'choose' | 'leave' }
  | { readonly type: 'delete' };

/** An answer, with what must be saved before anyone is told. */
export interface Changed extends Answer {
  readonly write?: Write;
}

export function applyWrite(db: Database, caller: Caller, before: Campaign, write: Write): void {
  const { user } = caller;
  const after = write.type === 'change' ? write.campaign : write.type === 'undo' ? write.step.restored : before;
  if (after.name !== before.name) ensureNameFree(db, after);
  if (write.type === 'change') saveChange(db, before, write, user);
  else if (write.type === 'undo') saveUndo(db, before, write.step, user);
  else if (write.type === 'choose') chooseCampaign(db, user, before);
  else if (write.type === 'leave') forgetUser(db, before, user);
  else deleteCampaign(db, before);
}

/** Gives a campaign the caller's channel, and the caller as its first GM. */
export function placeCampaign(db: Database, caller: Caller, { campaign, history }: Imported): Campaign {
  const directory = directoryOf(db, caller);
  const server = directory.ensureMayStart();
  ensureNameFree(db, { ...campaign, server });
  const channel = caller.parent ?? caller.channel;
  const made = createCampaign(db, { ...campaign, server, channel, claim: nextClaim(db, server), gms: [caller.user] });
  for (const record of history) addRecord(db, made.id, null, record);
  // With no channel to find it by, the new campaign has to be the one in use.
  if (channel === null) chooseCampaign(db, caller.user, made);
  return made;
}
