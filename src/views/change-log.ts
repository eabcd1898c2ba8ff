import { formatDate } from '../calendar/format.js';
import type { Campaign, World } from '../campaign/campaign.js';
import { characterById, labelOf } from '../campaign/cast.js';
import type { Character } from '../campaign/character.js';
import { clockOf, clocksOf, MAIN, type Party } from '../campaign/clocks.js';
import type { LogEntry } from '../campaign/log/entry.js';
import type { Obstacle } from '../campaign/log/obstacles.js';
import type { TakeBack } from '../campaign/log/take-back.js';
import { newsOpeningSeals } from '../campaign/mortality/fate.js';
import { capitalised, clipped, counted, listed, someNames } from '../format.js';
import { compact } from '../records.js';
import { bold, type Line, notes, type SecretReply } from '../reply.js';
import { describeAction } from './actions.js';
import { secretReply } from './frames.js';
import { nameOfActor } from './history.js';

const MOST_NAMED = 5;
const MOST_CASUALTIES = 15;
const LONGEST_DESCRIPTION = 150;

/** The word for each field that an edit can be about. The others only follow from these. */
const EDITED: Readonly<Partial<Record<keyof Character, string>>> = {
  name: 'name',
  race: 'race',
  livesAs: 'race',
  classes: 'class',
  birthYear: 'age',
  ageing: 'age',
  birthday: 'birthday',
  scores: 'scores',
  potions: 'potions',
  player: 'player',
  playerLabel: 'player',
  hidden: 'hidden',
  kind: 'kind',
  tags: 'tags',
  note: 'note',
  auto: 'auto',
};

/** A change in words, for GMs. They may know more of it than the table: what an edit altered, or what a take-back was of. */
export function describeEntry({ calendar }: World, { action, takenBack, fields, items }: LogEntry): string {
  const described = describeAction(calendar, action);
  if (takenBack) return `${described} (change ${takenBack.change})`;
  const altered =
    action.type === 'settings' ? items.filter((key) => !key.includes(':')) : fields.map((field) => EDITED[field]);
  const words = [...new Set(compact(altered))];
  return words.length > 0 ? `${described} (${words.join(', ')})` : described;
}

function numbered(world: World, entry: LogEntry): string {
  return `change ${entry.id}, ${clipped(describeEntry(world, entry), LONGEST_DESCRIPTION)}`;
}

/** Whom a change was made to, by today's names, unless its description names them all. */
function whomItConcerns(campaign: Campaign, entry: LogEntry, described: string): string {
  const characters = entry.effects
    .filter(({ body, details }) => body === 'hand' || details)
    .flatMap(({ id, from, to }) => characterById(campaign, id) ?? to ?? from ?? []);
  const parties = campaign.parties.length > 0 && (entry.clocks.length > 1 || entry.action.type === 'quietDays');
  const clocks = parties ? clocksOf(campaign).filter(({ id }) => entry.clocks.some((each) => each.id === id)) : [];
  const names =
    entry.clocks.length > 0 && characters.length !== 1 ? clocks.map(({ name }) => name) : characters.map(labelOf);
  return names.every((name) => described.includes(name))
    ? ''
    : someNames(
        names.map((name) => ({ name })),
        MOST_NAMED,
      );
}

function entryLine(campaign: Campaign, entry: LogEntry): Line {
  const described = describeEntry(campaign, entry);
  const whom = whomItConcerns(campaign, entry, described);
  return [
    bold(String(entry.id)),
    ` · ${clipped(capitalised(described), LONGEST_DESCRIPTION)}${whom && ` · ${clipped(whom, 60)}`} · by `,
    nameOfActor(entry.actor),
    ...(entry.madeAt === null ? [] : [', ', { time: entry.madeAt }]),
  ];
}

/** One page of the log. `count` is how many changes there are on all its pages. */
export function logReply(campaign: Campaign, entries: readonly LogEntry[], count: number): SecretReply {
  const how =
    count > 0 && 'To take one back and leave the rest, give its number to /campaign undo. You are asked first.';
  return secretReply(campaign, `${counted(count, 'change')} that can be taken back`, [
    ...entries.map((entry) => entryLine(campaign, entry)),
    ...notes(how),
  ]);
}

export function describeObstacle(world: World, target: LogEntry, { entry, why }: Obstacle): string {
  const cannot = `${capitalised(numbered(world, target))}, cannot be taken back`;
  if (!entry) return `${cannot}, because a later change ${why}.`;
  return `${cannot}. In the way is ${numbered(world, entry)}, which ${why}. Take that back first, or make the correction by hand.`;
}

function describeScope({ campaign, plan }: TakeBack): string[] {
  const { calendar } = campaign;
  const clocks = plan.clocks.map(({ id, from }) => {
    const name = id === MAIN ? 'The main clock' : clockOf(campaign, id).name;
    return `${name} returns to ${formatDate(calendar, from)}, with everyone on it.`;
  });
  if (clocks.length > 0) return clocks;
  const relived = campaign.characters.filter(({ id }) => plan.bodies.has(id)).map((each) => ({ name: labelOf(each) }));
  if (relived.length === 0) return ['What it altered goes back to how it was.'];
  return [
    `This returns ${someNames(relived, MOST_NAMED)} to how they stood before it. They live forward to today with the same dice, and no clock moves.`,
  ];
}

function describePartiesPutBack(before: Campaign, after: Campaign): string[] {
  const onlyIn = (one: Campaign, other: Campaign): Party[] =>
    one.parties.filter(({ id }) => !other.parties.some((party) => party.id === id));
  return [
    ...onlyIn(after, before).map(
      ({ name, today }) => `${name} is a party again, on ${formatDate(after.calendar, today)}.`,
    ),
    ...onlyIn(before, after).map(({ name }) => `The party ${name} goes.`),
  ];
}

/** What a GM is asked before a take-back. It says what will go and what will be rolled, and gives no result. */
export function questionOfTakeBack(before: Campaign, change: TakeBack): { title: string; text: string } {
  const { target, casualties } = change.plan;
  const going = casualties.slice(0, MOST_CASUALTIES).map(({ entry, onlyFor }) => {
    const alone = onlyFor && ` (for ${clipped(listed(onlyFor), 60)} alone)`;
    const staysGone = entry.takenBack && '; what it took back stays gone';
    return `• ${capitalised(numbered(before, entry))}${staysGone ?? ''}${alone ?? ''}`;
  });
  const unlisted = casualties.slice(MOST_CASUALTIES).map(({ entry }) => entry.id);
  const lines = compact([
    `That was ${describeEntry(before, target)}.`,
    ...describePartiesPutBack(before, change.campaign),
    ...describeScope(change),
    going.length > 0 ? 'These later changes go too:' : 'No later change goes with it.',
    ...going,
    unlisted.length > 0 && `• And ${counted(unlisted.length, 'more', 'more')}, up to change ${unlisted.at(-1)}`,
    change.rollsChecks && 'The bot will roll the fate checks that fall on the way.',
    newsOpeningSeals(before, change.news).length > 0 &&
      'A seal will be opened, and an undo cannot make the table forget it.',
    'A plain /campaign undo brings it all back.',
  ]);
  return { title: `Take back change ${target.id}?`, text: lines.join('\n') };
}
