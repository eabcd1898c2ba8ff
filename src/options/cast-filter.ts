import { z } from 'zod';
import { isGm, type World } from '../campaign/campaign.js';
import type { Sheet, VisibleSheet } from '../campaign/character-fields.js';
import { tableView } from '../campaign/table-view.js';
import { findClock } from '../campaign/time/clocks.js';
import { lookupKey } from '../input/normalise.js';
import { type Option, user } from '../toolkit/options.js';
import { shortHash } from '../toolkit/pages.js';
import type { Caller } from '../toolkit/request.js';
import { kindOption, tagOption } from './character-fields.js';
import { meansAllClocks, partyOfChannel, partyOption } from './parties.js';

/** The filters of a list or a chart. Tags and players are short hashes, so that they fit in a button's id. */
export const FILTER_STATE = {
  kind: z.string(),
  tag: z.string(),
  player: z.string(),
  status: z.string(),
  party: z.string(),
};

export type CastFilter = Readonly<Record<keyof typeof FILTER_STATE, string>>;

/** Makes the answer private if a GM's filter matches no visible character. Even a misspelt tag may hint at a secret. */
function privateUnlessVisible(
  isVisible: (typed: string, sheets: readonly VisibleSheet[]) => boolean,
): Option<string>['isSecret'] {
  return (typed, campaign, caller) =>
    campaign !== undefined && isGm(campaign, caller.user) && !isVisible(typed, tableView(campaign).sheets);
}

export const PLAYER_FILTER: Option<string> = {
  ...user("Just this player's"),
  isSecret: privateUnlessVisible((typed, sheets) => sheets.some(({ player }) => player === typed)),
};

export const FILTER_OPTIONS = {
  kind: kindOption('Just this kind'),
  tag: {
    ...tagOption('Just those with this tag'),
    isSecret: privateUnlessVisible((typed, sheets) => {
      const known = new Set(sheets.flatMap(({ tags }) => tags.map(lookupKey)));
      return typed.split(/[,;]/).every((tag) => known.has(lookupKey(tag)));
    }),
  },
  party: partyOption("Just this party (default: this channel's, else all)", true),
} as const;

function tagHash(tag: string): string {
  return shortHash(lookupKey(tag));
}

export function filterOf(
  world: World,
  caller: Caller,
  { kind = '', tag, player, status = '', party }: Partial<CastFilter>,
): CastFilter {
  const named = party === undefined || meansAllClocks(party) ? undefined : findClock(world, party);
  const clock = party === undefined ? partyOfChannel(world, caller) : named;
  return {
    kind,
    status,
    party: clock?.id ?? '',
    tag: tag ? tagHash(tag) : '',
    player: player ? shortHash(player) : '',
  };
}

export function matchesFilter({ kind, tag, player, status, party }: Partial<CastFilter>, sheet: Sheet): boolean {
  return (
    (!party || sheet.party === party) &&
    (!kind || sheet.kind === kind) &&
    (!tag || sheet.tags.some((each) => tagHash(each) === tag)) &&
    (!player || (sheet.player !== null && shortHash(sheet.player) === player)) &&
    (!status || (status === 'dead') === (sheet.death !== null))
  );
}
