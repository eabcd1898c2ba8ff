import { formatCalendarDate, formatDate } from '../../calendar/format.js';
import { labelOf } from '../../campaign/cast.js';
import { byKind, isAuto } from '../../campaign/character.js';
import type { Sheet } from '../../campaign/character-fields.js';
import { relativesOf } from '../../campaign/family/links.js';
import { birthDateOf } from '../../campaign/lifetime.js';
import type { Correction, WorldWithSheets } from '../../campaign/log/corrections.js';
import { pendingCheck } from '../../campaign/mortality/fate-checks.js';
import { sealOfSheet } from '../../campaign/table-view.js';
import { clockOf } from '../../campaign/time/clocks.js';
import { compact, formatNumber, shortNameList } from '../../common/index.js';
import { bold, factLines, type Line } from '../../reply.js';
import { describeScoreDifferences } from '../../rules/scores.js';
import { describeState, playedBy } from '../characters/sheet.js';

const MAX_CORRECTIONS = 15;

/** The facts on a sheet that a take-back may change, besides the age and the scores. */
function comparedFactsOf(world: WorldWithSheets, sheet: Sheet): Record<string, string> {
  const check = pendingCheck(sheet);
  return {
    Name: sheet.name,
    Race: sheet.race,
    Class: sheet.classes.join('/'),
    Born: formatCalendarDate(world.calendar, birthDateOf(sheet)),
    Died: sheet.death ? formatDate(world.calendar, sheet.death.day) : '',
    'Years added by magic': formatNumber(sheet.magicYears),
    Party: clockOf(world, sheet.party).name,
    Kind: sheet.kind,
    Tags: sheet.tags.join(', '),
    Auto: isAuto(sheet) ? 'on' : 'off',
    Parents: shortNameList(relativesOf(world.sheets, sheet, 'parents')),
    House: sheet.house ? `${sheet.house.name}, peril ${sheet.house.peril}` : '',
    'Next check': check ? formatDate(world.calendar, check.due) : '',
  };
}

/** Makes a line for each marriage that ends or comes back. Only the spouse with the lower id gets the line. */
function marriageLines(old: WorldWithSheets, now: WorldWithSheets, before: Sheet, after: Sheet): Line[] {
  const lines = (from: WorldWithSheets, has: Sheet, lacks: Sheet, words: string): Line[] =>
    relativesOf(from.sheets, has, 'spouses')
      .filter(({ id }) => after.id < id && !lacks.spouses.includes(id))
      .map((spouse) => [bold(labelOf(after)), ' and ', bold(labelOf(spouse)), words]);
  return [...lines(old, before, after, ' are no longer married.'), ...lines(now, after, before, ' are married again.')];
}

function linesOfCorrection(old: WorldWithSheets, now: WorldWithSheets, { before, after }: Correction): Line[] {
  if (!after) return [[bold(before?.name ?? ''), ' leaves the campaign.']];
  const state = describeState(now, after);
  if (!before) return [[bold(labelOf(after)), ` is back, and is ${state}.`]];
  const was = comparedFactsOf(old, before);
  const differences = Object.entries(comparedFactsOf(now, after))
    .filter(([fact, value]) => value !== was[fact] && (value || fact !== 'Died'))
    .map(([fact, value]) => `${fact}: ${was[fact] || 'none'} → ${value || 'none'}`);
  const sentences = compact([
    describeScoreDifferences(before.scores, after.scores).join(', ') || undefined,
    ...differences,
    sealOfSheet(after) !== undefined &&
      sealOfSheet(before) !== sealOfSheet(after) &&
      'They have their earlier seal again',
  ]).map((sentence) => ` ${sentence}.`);
  const isReassigned = before.player !== after.player || before.playerLabel !== after.playerLabel;
  const details = [...sentences, ...(isReassigned ? [' Played by ', playedBy(after), '.'] : [])];
  const hasAged = state !== describeState(old, before);
  const lead = hasAged ? ` is now ${state} (was ${describeState(old, before)}).` : ' –';
  const line = (hasAged || details.length > 0) && [bold(labelOf(after)), lead, ...details];
  return compact([line, ...marriageLines(old, now, before, after)]);
}

export function correctionLines(old: WorldWithSheets, now: WorldWithSheets, changes: readonly Correction[]): Line[] {
  const sheetIn = ({ before, after }: Correction): Sheet => (after ?? before) as Sheet;
  const ordered = changes.toSorted((a, b) => byKind(sheetIn(a), sheetIn(b)));
  const rest = ordered.slice(MAX_CORRECTIONS).map(sheetIn);
  return [
    ...ordered.slice(0, MAX_CORRECTIONS).flatMap((correction) => linesOfCorrection(old, now, correction)),
    ...factLines([['Also changed back', shortNameList(rest)]]),
  ];
}
