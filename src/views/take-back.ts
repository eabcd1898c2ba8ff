import { formatDate } from '../calendar/format.js';
import type { Campaign } from '../campaign/campaign.js';
import { characterById, labelOf } from '../campaign/cast.js';
import type { UserId } from '../campaign/character.js';
import { clockOf, MAIN } from '../campaign/clocks.js';
import type { LogEntry } from '../campaign/log/entry.js';
import type { Obstacle } from '../campaign/log/obstacles.js';
import type { TakeBack } from '../campaign/log/take-back.js';
import { newsOpeningSeals } from '../campaign/mortality/fate.js';
import { capitalised, clipped, formatNumber, listed, someNames } from '../format.js';
import { quoted } from '../input/normalise.js';
import { compact } from '../records.js';
import { describeEntry, numbered } from './change-log.js';
import { describeShowing } from './showing.js';

const MOST_LISTED = 15;

type NameOf = (user: UserId) => string | undefined;

/** `canSetBack` says that the change is an advance, which setting the clock back would make up for. */
export function describeObstacle(
  campaign: Campaign,
  target: LogEntry,
  obstacle: Obstacle,
  canSetBack: boolean,
): string {
  const { entry, why } = obstacle;
  const addsSomeone = entry?.effects.some((effect) => !effect.from && effect.details);
  const byHand =
    entry && !addsSomeone
      ? 'Take that back first, or make the correction by hand.'
      : 'Make the correction by hand instead.';
  const instead = canSetBack
    ? 'You can set the clock back instead, with /time back. That keeps everyone, and all that they have done.'
    : (obstacle.instead ?? byHand);
  const cause = entry ? `. In the way is ${numbered(campaign, entry)}, which` : ', because a later change';
  return `${capitalised(numbered(campaign, target))}, cannot be taken back${cause} ${why}. ${instead}`;
}

function onlyIn<Item extends { readonly id: string }>(some: readonly Item[], others: readonly Item[]): Item[] {
  const ids = new Set(others.map(({ id }) => id));
  return some.filter(({ id }) => !ids.has(id));
}

/** Up to a limit, and then how many more. */
function firstOf(words: readonly string[]): string[] {
  const more = words.length - MOST_LISTED;
  return more > 0 ? [...words.slice(0, MOST_LISTED), `${formatNumber(more)} more`] : [...words];
}

function describeCastChanges(before: Campaign, after: Campaign, nameOf: NameOf): (string | false)[] {
  const [going, coming] = [onlyIn(before.characters, after.characters), onlyIn(after.characters, before.characters)];
  const owned = going.flatMap((character) => {
    const { player, playerLabel } = character;
    const owner = (player && (nameOf(player) ?? 'a player')) ?? playerLabel;
    return owner ? `This removes ${labelOf(character)}, ${owner}'s character.` : [];
  });
  const others = going.filter(({ player, playerLabel }) => !player && !playerLabel).map(labelOf);
  const shown = after.characters.filter(({ id, hidden }) => !hidden && characterById(before, id)?.hidden);
  return [
    ...owned,
    others.length > 0 && `This removes ${listed(firstOf(others))}.`,
    coming.length > 0 && `This brings back ${listed(firstOf(coming.map(labelOf)))}.`,
    ...shown.map((each) => describeShowing(after, each) ?? `The table will see ${each.name}.`),
  ];
}

function describeSettingChanges(before: Campaign, after: Campaign): (string | false)[] {
  const reminders = onlyIn(before.reminders, [...after.reminders, ...after.pastReminders]);
  return [
    ...onlyIn(before.parties, after.parties).map(({ name }) => `This removes the party ${name}.`),
    ...onlyIn(after.parties, before.parties).map(
      ({ name, today }) => `${name} is a party again, on ${formatDate(after.calendar, today)}.`,
    ),
    reminders.length > 0 &&
      `This removes the ${reminders.length > 1 ? 'reminders' : 'reminder'} ${listed(firstOf(reminders.map(({ text }) => quoted(text))))}.`,
  ];
}

function describeDays(before: Campaign, { campaign, plan }: TakeBack): (string | false)[] {
  const clocks = plan.clocks.map(({ id, from }) => {
    const name = id === MAIN ? 'The main clock' : clockOf(campaign, id).name;
    const then = campaign.together && from < campaign.today ? " It then catches up with the world's date." : '';
    return `${name} returns to ${formatDate(campaign.calendar, from)}, with everyone on it.${then}`;
  });
  const relived = campaign.characters.filter(({ id }) => plan.bodies.has(id) && characterById(before, id));
  const names = someNames(relived.map((each) => ({ name: labelOf(each) })));
  return clocks.length > 0
    ? clocks
    : [relived.length > 0 && `${names} will be as if it had never happened. No clock moves.`];
}

function bulleted(heading: string, items: readonly string[]): string[] {
  return items.length > 0 ? [heading, ...firstOf(items).map((item) => `• ${capitalised(item)}`)] : [];
}

/** What a GM is asked before a take-back. It says what will go and what will be rolled, and gives no result. */
export function questionOfTakeBack(
  before: Campaign,
  change: TakeBack,
  nameOf: NameOf,
): { title: string; text: string } {
  const { campaign, plan, casualties, redone } = change;
  const effects = compact([
    ...describeCastChanges(before, campaign, nameOf),
    ...describeSettingChanges(before, campaign),
    ...describeDays(before, change),
  ]);
  const going = casualties.map(
    ({ entry, onlyFor }) => numbered(before, entry) + (onlyFor ? ` (for ${clipped(listed(onlyFor), 60)} alone)` : ''),
  );
  const lines = compact([
    `That was ${describeEntry(before, plan.target)}.`,
    ...(effects.length > 0 ? effects : ['What it altered goes back to how it was.']),
    redone.length > 0 &&
      `${redone.length > 1 ? 'Changes' : 'Change'} ${listed(firstOf(redone.map(({ id }) => String(id))))} will be applied again, with the same dice.`,
    ...(going.length > 0 ? bulleted('These later changes go too:', going) : ['No later change goes with it.']),
    change.rollsChecks && 'The bot will roll the fate checks that fall on the way.',
    newsOpeningSeals(before, change.news).length > 0 &&
      'A seal will be opened, and an undo cannot make the table forget it.',
    'A plain /campaign undo brings it all back.',
  ]);
  return { title: `Take back change ${plan.target.id}?`, text: lines.join('\n') };
}
