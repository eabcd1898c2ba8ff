import { formatCalendarDate, formatDate, formatDayOfYear } from '../calendar/format.js';
import type { Campaign, World } from '../campaign/campaign.js';
import { characterNamed, labelOf, visibleCharacters } from '../campaign/cast.js';
import type { Character, Relation, UserId } from '../campaign/character.js';
import type { Sheet } from '../campaign/character-fields.js';
import { relativesOf } from '../campaign/family/links.js';
import { keyedHex } from '../campaign/keyed-dice.js';
import { ageOf, birthDateOf } from '../campaign/lifetime.js';
import { deathDateOf } from '../campaign/mortality/fate.js';
import { fateChecksOf, pendingCheck } from '../campaign/mortality/fate-checks.js';
import { isFateHiddenFromGm } from '../campaign/permissions.js';
import { sheetOf } from '../campaign/table-view.js';
import { clockOf } from '../campaign/time/clocks.js';
import { refuse } from '../common/index.js';
import { isDiscordId } from '../input/normalise.js';
import { ABILITIES } from '../rules/ruleset.js';
import { formatScore } from '../rules/scores.js';
import { hasFateChecks, hasSealedFate } from '../rules/way-of-dying.js';
import { shortHash } from '../toolkit/pages.js';
import { type Cells, COLUMN_DEFINITIONS, COLUMNS, type Column, type ExportAudience } from './columns.js';
import { writeCsv } from './grid.js';

/** Formats the player. A spreadsheet would round a bare Discord id, so an id is written as a mention. */
function playerCell({ player, playerLabel }: Sheet): string {
  if (player === null) return playerLabel ?? '';
  return isDiscordId(player) ? `<@${player}>` : player;
}

/** Formats a name. "(hidden)" is added to a hidden character's name only if a visible character has the same name. */
function nameCell({ characters }: Campaign, character: Character): string {
  return characterNamed(characters, character.name, false) ? labelOf(character) : character.name;
}

/** Lists parents and spouses. Names are separated by semicolons, because a name may contain a comma. */
function familyCells(campaign: Campaign, known: readonly Character[], character: Character): Cells {
  const names = (relation: Relation): string =>
    relativesOf(known, character, relation)
      .map((each) => nameCell(campaign, each))
      .join('; ');
  return { parents: names('parents'), spouse: names('spouses') };
}

function publicCells(world: World, sheet: Sheet): Cells {
  const { calendar } = world;
  const { name, race, livesAs, classes, scores, kind, tags, potions } = sheet;
  const known = ABILITIES.filter((ability) => scores[ability] !== undefined);
  const checks = hasFateChecks(sheet) ? fateChecksOf(sheet) : undefined;
  const check = pendingCheck(sheet);
  return {
    name,
    race,
    livesas: livesAs ?? '',
    class: classes.join('/'),
    age: String((sheet.death ?? ageOf(world, sheet)).age),
    died: sheet.death ? formatDate(calendar, sheet.death.day) : '',
    cause: sheet.death?.cause,
    born: formatCalendarDate(calendar, birthDateOf(sheet)),
    ...Object.fromEntries(known.map((ability) => [ability, formatScore(scores, ability)])),
    player: playerCell(sheet),
    kind,
    party: clockOf(world, sheet.party).name,
    tags: tags.join(', '),
    line: checks && String(checks.line),
    check: check && formatDate(calendar, check.due),
    potions: String(potions.drunk || ''),
  };
}

/** Returns the start of every stamp in a campaign. The "s" stops spreadsheets from reading a stamp as a number. */
export function stampPrefix(campaign: Campaign): string {
  return `s${keyedHex(campaign, 'roster').slice(0, 6)}`;
}

/** Returns a character's full row, including secrets. The stamp is a hash of only the public cells. */
export function exportedCells(campaign: Campaign, character: Character): Cells {
  const cells = {
    ...publicCells(campaign, sheetOf(character)),
    ...familyCells(campaign, visibleCharacters(campaign.characters), character),
  };
  const fate = hasSealedFate(character) ? deathDateOf(character) : undefined;
  return {
    ...cells,
    cause: character.death?.cause,
    note: character.note,
    hidden: character.hidden ? 'TRUE' : '',
    deathage: fate && String(fate.age),
    deathday: fate && formatDayOfYear(campaign.calendar, fate.day),
    stamp: stampPrefix(campaign) + shortHash(JSON.stringify(cells)),
  };
}

function isExported({ ruleset, parties }: Campaign, audience: ExportAudience, column: Column): boolean {
  const { shownTo } = COLUMN_DEFINITIONS[column];
  if (shownTo === 'gm') return audience !== 'player';
  if (shownTo === 'fates') return audience === 'fates' && hasSealedFate(ruleset);
  if (column === 'line' || column === 'check') return hasFateChecks(ruleset);
  return column !== 'party' || parties.length > 0;
}

export function rosterCsv(
  campaign: Campaign,
  characters: readonly Character[],
  audience: ExportAudience,
  user: UserId,
): Promise<Uint8Array> {
  const columns = COLUMNS.filter((column) => isExported(campaign, audience, column));
  const rows = characters.map((character) => {
    const cells = {
      ...exportedCells(campaign, character),
      ...familyCells(campaign, characters, character),
      ...(isFateHiddenFromGm(campaign, user, character) && { deathage: '', deathday: '' }),
      name: nameCell(campaign, character),
      cause: (audience === 'player' ? sheetOf(character) : character).death?.cause,
    };
    return columns.map((column) => cells[column] ?? '');
  });
  return writeCsv([columns, ...rows]);
}

export function ensureRowIsUpToDate(campaign: Campaign, { stamp }: Cells, old: Character): void {
  if (stamp?.startsWith(stampPrefix(campaign)) && stamp !== exportedCells(campaign, old).stamp) {
    refuse(
      'This row is out of date: the character has changed since it was exported. If you did not edit the row, delete it. Otherwise export again.',
    );
  }
}
