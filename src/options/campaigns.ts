import { namesOf } from '../common/index.js';
import { refuseUnknown } from '../input/name-lookup.js';
import { lookupKey } from '../input/normalise.js';
import type { CampaignListing } from '../store/listings.js';
import type { Context } from '../toolkit/context.js';

export function contextForNamedCampaign(
  context: Context,
  candidates: readonly CampaignListing[],
  typed: string,
): Context {
  const chosen = candidates.find(({ name }) => lookupKey(name) === lookupKey(typed));
  return context.forCampaign(chosen?.id ?? refuseUnknown('campaign', typed, namesOf(candidates)));
}
