import { refuse } from '../refusal.js';
import { type Campaign, isGm } from './campaign.js';

const MAX_GMS = 20;

export function gmsAfter(campaign: Campaign, who: string, remove: boolean): string[] {
  if (isGm(campaign, who) !== remove) refuse(remove ? 'That user is not a GM.' : 'That user is already a GM.');
  const gms = remove ? campaign.gms.filter((gm) => gm !== who) : [...campaign.gms, who].sort();
  if (gms.length === 0) refuse('A campaign needs a GM. Appoint another first.');
  if (gms.length > MAX_GMS) refuse(`A campaign has at most ${MAX_GMS} GMs. Remove one first.`);
  return gms;
}
