import { derived } from '../memoize.js';
import type { Lifetime } from './age.js';
import type { Campaign, World } from './campaign.js';
import type { Character } from './character.js';
import { type PublicMortality, wayOf } from './mortality/index.js';

type PublicField =
  | 'id'
  | 'name'
  | 'player'
  | 'playerLabel'
  | 'hidden'
  | 'kind'
  | 'tags'
  | 'auto'
  | 'race'
  | 'livesAs'
  | 'classes'
  | 'scores'
  | 'steps'
  | 'potions'
  | 'death';

/** What can be known of a character without their secrets. A `Character` is not one: it has `rolls`. */
export interface Sheet extends Pick<Character, PublicField>, Lifetime {
  readonly mortality: PublicMortality;
  readonly rolls?: never;
}

export interface VisibleSheet extends Sheet {
  readonly hidden: false;
}

/** All that the players may know of a campaign. A `Campaign` is not one: it has a `key`. */
export interface TableView extends World, Pick<Campaign, 'channel' | 'gms' | 'locked'> {
  readonly sheets: readonly VisibleSheet[];
  readonly key?: never;
}

/** Copies field by field, so that a new field is secret until it is listed here. */
export const sheetOf: (character: Character) => Sheet = derived((character) => {
  const { id, name, player, hidden, race, classes, scores, steps, potions, death } = character;
  const { playerLabel, kind, tags, auto, livesAs, birthYear, birthday, magicYears } = character;
  const mortality = wayOf(character).publicPart(character);
  const details = { playerLabel, kind, tags, auto, livesAs };
  const lifetime = { birthYear, birthday, magicYears };
  return { id, name, player, hidden, race, classes, scores, steps, potions, death, ...details, ...lifetime, mortality };
});

export function isVisible(sheet: Sheet): sheet is VisibleSheet {
  return !sheet.hidden;
}

const visibleSheets = derived((characters: readonly Character[]) => characters.map(sheetOf).filter(isVisible));

export function tableView({
  id,
  name,
  today,
  calendar,
  ruleset,
  channel,
  gms,
  locked,
  characters,
}: Campaign): TableView {
  return {
    id,
    name,
    today,
    calendar,
    ruleset,
    channel,
    gms,
    locked,
    get sheets() {
      return visibleSheets(characters);
    },
  };
}

export function sealOn({ mortality }: Sheet): string | undefined {
  return 'seal' in mortality ? mortality.seal : undefined;
}
