import { formatDate } from '../calendar/format.js';
import type { Campaign } from '../campaign/campaign.js';
import { compact, groupBy, namesOf, shortNameList } from '../common/index.js';
import { nearestNames } from '../input/name-lookup.js';
import { quoted } from '../input/normalise.js';
import type { AgeSource, AppliedRows } from './apply.js';
import { parseRange } from './date-cells.js';
import type { RosterEntry } from './entries.js';
import { exceedsMaxAge } from './life-dates.js';
import { RELATIONS } from './relatives.js';
import type { RowDefaults } from './row.js';
import { saysAlive, saysDeadWithNoDate } from './status.js';

/** A label and the name of a character that it applies to. Remarks with the same label become one sentence. */
type ImportRemark = readonly [label: string, name: string];

/** Suggesting a similar name scans the whole cast, so only this many unknown relatives get a suggestion. */
const MAX_SPELLING_HINTS = 15;

function ageRemark(source: AgeSource, { age = '' }: RowDefaults): string {
  if (source === 'relatives')
    return 'Ages guessed from their relatives, and dead if they would not have lived this long';
  if (source === 'birth') return 'Dead on a rolled date, or as of today if that is still ahead';
  return source === 'death' ? 'Given a rolled age at death' : `Given the age ${quoted(age)}`;
}

function remarksForEntry(
  campaign: Campaign,
  entry: RosterEntry,
  applied: AppliedRows,
  defaults: RowDefaults,
): ImportRemark[] {
  const { name, cells, old, defaultedColumns, originalName, unknownStatus } = entry;
  const { race = '', livesAs = null } = applied.drafts.get(entry)?.character ?? {};
  const source = applied.ageSources.get(entry);
  const isTooOld =
    entry.race && !entry.died && !source && exceedsMaxAge(campaign, entry.race, entry.born, campaign.today);
  const hasRange = !old && compact([cells.born, cells.died]).some((cell) => parseRange(campaign, cell));
  const isLifespanGuessed =
    livesAs !== null && race !== old?.race && (defaultedColumns.includes('livesas') || !cells.livesas);
  const isDeadToday = saysDeadWithNoDate(cells.died) && !old?.death && source !== 'birth' && source !== 'relatives';
  const lostBrackets = !old && /\(.*\)/.test(cells.race ?? '') && !race.includes('(');
  return compact<ImportRemark>([
    originalName !== undefined && !old && ['Renamed, because they share a name', name],
    entry.isHidden && !old && ['Hidden, because their rows are hidden or say so', name],
    !old && isTooOld && ['Check these, who are alive and older than their race can live', name],
    defaultedColumns.includes('race') && [`Given the race ${race}`, name],
    isLifespanGuessed && [`Given the ages of the race ${livesAs}`, `${name} (${race})`],
    source && [ageRemark(source, defaults), name],
    hasRange && ['Given a date rolled within a range', name],
    isDeadToday && ['Dead as of today, since no date is given', name],
    unknownStatus !== undefined && !old && ['Taken to be alive', `${name} (${quoted(unknownStatus)})`],
    saysAlive(cells.died) && Boolean(old?.death) && ['Left dead, since only /character raise brings one back', name],
    lostBrackets && ['Races that had brackets', `${name} (${quoted(cells.race ?? '')} is read as ${race})`],
    applied.partyBecomesTag.has(entry) && ['Given their party as a tag, because all of its members are hidden', name],
  ]);
}

function remarksForUnknownRelatives(campaign: Campaign, entries: readonly RosterEntry[]): ImportRemark[] {
  const names = namesOf([...campaign.characters, ...entries]);
  const links = entries.flatMap((entry) => {
    const unknown = RELATIONS.flatMap((relation) => entry.relatives[relation]?.unknownNames ?? []);
    return unknown.map((name) => ({ entry, name }));
  });
  return links.map(({ entry, name }, index) => {
    const near = index < MAX_SPELLING_HINTS ? nearestNames(name, names).find((each) => each !== entry.name) : undefined;
    const label = 'Links left out, since nobody in the roster or the campaign has the name';
    return [label, `${entry.name} to ${quoted(name)}${near ? ` (nearest: ${near})` : ''}`];
  });
}

/** Returns a sentence for each kind of guess that the import made, naming the characters affected. */
export function describeGuesses(before: Campaign, applied: AppliedRows, defaults: RowDefaults): string[] {
  const { campaign } = applied.builder;
  const entries = [...applied.drafts.keys()].sort((a, b) => a.number - b.number);
  const newParties = campaign.parties.slice(before.parties.length);
  const remarks = [
    ...newParties.map(
      ({ name, today }): ImportRemark => [`New parties, on ${formatDate(campaign.calendar, today)}`, name],
    ),
    ...entries.flatMap((entry) => remarksForEntry(campaign, entry, applied, defaults)),
    ...remarksForUnknownRelatives(campaign, entries),
  ];
  const groups = [...groupBy(remarks, ([label]) => label)];
  return groups.map(([label, group]) => `${label}: ${shortNameList(group.map(([, name]) => name))}.`);
}
