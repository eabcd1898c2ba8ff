import { z } from 'zod';
import type { Campaign, World } from '../campaign/campaign.js';
import { findClock } from '../campaign/clocks.js';
import { knownTo } from '../campaign/names.js';
import type { Sheet } from '../campaign/table-view.js';
import { keyOf } from '../input/normalise.js';
import { kindOption, tagOption } from './character-fields.js';
import { shortHash } from './pages.js';
import { meansAll, partyHere, partyOption } from './party-option.js';
import type { Caller } from './request.js';

/** Which characters a list or a picture is of. Tags and players are short hashes, so that it fits in a button. */
export const FILTER_STATE = {
  kind: z.string(),
  tag: z.string(),
  player: z.string(),
  status: z.string(),
  party: z.string(),
};

export type CastFilter = Readonly<Record<keyof typeof FILTER_STATE, string>>;

export const FILTER_OPTIONS = {
  kind: kindOption('Just this kind'),
  tag: {
    ...tagOption('Just those with this tag'),
    isSecret: (typed: string, campaign: Campaign | undefined, { user }: Caller) => {
      const known = campaign ? knownTo(campaign, user) : [];
      const tagged = known.filter(({ tags }) => tags.map(keyOf).includes(keyOf(typed)));
      return tagged.length > 0 && tagged.every(({ hidden }) => hidden);
    },
  },
  party: partyOption("Just this party (default: this channel's, else all)", true),
} as const;

function tagHash(tag: string): string {
  return shortHash(keyOf(tag));
}

export function filterOf(
  world: World,
  caller: Caller,
  { kind = '', tag, player, status = '', party }: Partial<CastFilter>,
): CastFilter {
  const clock = party === undefined ? partyHere(world, caller) : meansAll(party) ? undefined : findClock(world, party);
  return {
    kind,
    status,
    party: clock?.id ?? '',
    tag: tag ? tagHash(tag) : '',
    player: player ? shortHash(player) : '',
  };
}

export function passes({ kind, tag, player, status, party }: Partial<CastFilter>, sheet: Sheet): boolean {
  return (
    (!party || sheet.party === party) &&
    (!kind || sheet.kind === kind) &&
    (!tag || sheet.tags.some((each) => tagHash(each) === tag)) &&
    (!player || (sheet.player !== null && shortHash(sheet.player) === player)) &&
    (!status || (status === 'dead') === (sheet.death !== null))
  );
}
