import { formatDate } from '../../calendar/format.js';
import type { Campaign } from '../../campaign/campaign.js';
import { characterById, charactersIn, labelOf } from '../../campaign/cast.js';
import { type Character, isNpc, type Relation, type UserId } from '../../campaign/character.js';
import { relativesOf } from '../../campaign/family/links.js';
import { altersRules, type LogEntry } from '../../campaign/log/entry.js';
import type { Obstacle } from '../../campaign/log/obstacles.js';
import type { TakeBack } from '../../campaign/log/take-back.js';
import { isFateUnrevealed, newsRevealingFates } from '../../campaign/mortality/fate.js';
import { clockOf, MAIN_CLOCK } from '../../campaign/time/clocks.js';
import {
  capitalised,
  compact,
  formatList,
  formatNumber,
  itemsMissingFrom,
  shortNameList,
  truncate,
} from '../../common/index.js';
import { quoted } from '../../input/normalise.js';
import { hasSealedFate } from '../../rules/way-of-dying.js';
import { describeWhatUnhidingReveals } from '../characters/unhiding.js';
import { describeEntry, describeNumbered } from './change-log.js';

const MAX_LINES_PER_LIST = 15;

type NameOf = (user: UserId) => string | undefined;

/** Explains why a change cannot be taken back. `canSetBack` says that setting the clock back would work instead. */
export function describeObstacle(
  campaign: Campaign,
  target: LogEntry,
  obstacle: Obstacle,
  canSetBack: boolean,
): string {
  const { entry, why } = obstacle;
  const addsPlayerCharacter = entry?.effects.some(({ id, from }) => {
    const character = characterById(campaign, id);
    return !from && character && !isNpc(character);
  });
  const usualAdvice =
    entry && !addsPlayerCharacter
      ? 'Take that back first, or correct the mistake yourself, as with /character edit.'
      : 'Correct the mistake yourself instead, as with /character edit.';
  const instead = canSetBack
    ? 'You can set the clock back instead, with /time back. That keeps everyone, and all that they have done.'
    : (obstacle.instead ?? usualAdvice);
  const cause = entry ? `. In the way is ${describeNumbered(campaign, entry)}, which` : ', because a later change';
  return `${capitalised(describeNumbered(campaign, target))}, cannot be taken back${cause} ${why}. ${instead}`;
}

function describeCastChanges(before: Campaign, after: Campaign, nameOf: NameOf): (string | false)[] {
  const going = itemsMissingFrom(before.characters, after.characters);
  const coming = itemsMissingFrom(after.characters, before.characters);
  const owned = going.flatMap((character) => {
    const { player, playerLabel } = character;
    const owner = (player && (nameOf(player) ?? 'a player')) ?? playerLabel;
    return owner ? `This removes ${labelOf(character)}, ${owner}'s character.` : [];
  });
  const others = going.filter(({ player, playerLabel }) => !player && !playerLabel).map(labelOf);
  const shown = after.characters.filter(({ id, hidden }) => !hidden && characterById(before, id)?.hidden);
  return [
    ...owned,
    others.length > 0 && `This removes ${shortNameList(others)}.`,
    coming.length > 0 && `This brings back ${shortNameList(coming.map(labelOf))}.`,
    ...shown.map((each) => describeWhatUnhidingReveals(after, each) ?? `The table will see ${each.name}.`),
  ];
}

function describeChangesTo(before: Campaign, after: Campaign, now: Character): (string | false)[] {
  const old = characterById(before, now.id);
  if (!old || old === now) return [];
  const name = labelOf(now);
  const lost = (relation: Relation): Character[] =>
    relativesOf(before.characters, old, relation).filter(({ id }) => !now[relation].includes(id));
  const clock = clockOf(after, now.party);
  const isSealedAgain = hasSealedFate(old) && !isFateUnrevealed(old) && isFateUnrevealed(now);
  return [
    ...lost('parents').map((parent) => `${name} will no longer be a child of ${labelOf(parent)}.`),
    ...lost('spouses').map(
      (spouse) =>
        (now.id < spouse.id || !characterById(after, spouse.id)) &&
        `${name} will no longer be married to ${labelOf(spouse)}.`,
    ),
    old.party !== now.party &&
      `${name} returns to ${clock.name}, where it is ${formatDate(after.calendar, clock.today)}.`,
    old.house?.founder === now.id && !now.house && `The house ${old.house.name} ends.`,
    isSealedAgain && `The table has already seen the fate of ${name}. To give them another, use /fate set afterwards.`,
  ];
}

function describeSettingChanges(before: Campaign, after: Campaign): (string | false)[] {
  const reminders = itemsMissingFrom(before.reminders, [...after.reminders, ...after.pastReminders]);
  return [
    ...itemsMissingFrom(before.parties, after.parties).map(({ name }) => `This removes the party ${name}.`),
    ...itemsMissingFrom(after.parties, before.parties).map(
      ({ name, today }) => `${name} is a party again, on ${formatDate(after.calendar, today)}.`,
    ),
    reminders.length > 0 &&
      `This removes the ${reminders.length > 1 ? 'reminders' : 'reminder'} ${shortNameList(reminders.map(({ text }) => quoted(text)))}.`,
  ];
}

function describeReplay(before: Campaign, { campaign, plan }: TakeBack): (string | false)[] {
  const clocks = plan.clocks.map(({ id, from }) => {
    const name = id === MAIN_CLOCK ? 'The main clock' : clockOf(campaign, id).name;
    const then = campaign.together && from < campaign.today ? " It then catches up with the world's date." : '';
    return `${name} returns to ${formatDate(campaign.calendar, from)}, with everyone on it. Its reminders keep their dates.${then}`;
  });
  const { target, bodies } = plan;
  if (target.takenBack) return [`Change ${target.takenBack.change} will count again.`, ...clocks];
  if (altersRules(target)) return ['Everything since then is worked out again under the earlier rules.'];
  const relived = target.effects.filter(({ id, body }) => body === 'hand' && bodies.has(id));
  const names = charactersIn(before, relived).map(labelOf);
  return [
    ...clocks,
    names.length > 0 &&
      `The age, scores and life of ${shortNameList(names)} will be worked out again without it. The date does not change.`,
  ];
}

/** The question before a take-back. It says what will be lost and what will be rolled, but shows no dice. */
export function questionOfTakeBack(
  before: Campaign,
  change: TakeBack,
  nameOf: NameOf,
): Record<'title' | 'text', string> {
  const { campaign, plan, redone } = change;
  const effects = compact([
    ...describeCastChanges(before, campaign, nameOf),
    ...describeSettingChanges(before, campaign),
    ...firstFew(compact(campaign.characters.flatMap((each) => describeChangesTo(before, campaign, each)))),
    ...describeReplay(before, change),
  ]);
  const going = change.lost.map(
    ({ entry, onlyFor }) =>
      describeNumbered(before, entry) + (onlyFor ? ` (for ${truncate(formatList(onlyFor), 60)} alone)` : ''),
  );
  const lines = compact([
    `You are taking back this change: ${describeEntry(before, plan.target)}.`,
    ...(effects.length > 0 ? effects : ['Whatever it changed goes back to how it was.']),
    redone.length > 0 &&
      `${redone.length > 1 ? 'Changes' : 'Change'} ${shortNameList(redone.map(({ id }) => String(id)))} will be applied again, with the same dice.`,
    going.length > 0 ? 'These later changes will be lost:' : 'No later change is lost.',
    ...firstFew(going).map((change) => `• ${capitalised(change)}`),
    change.rollsChecks && 'The bot will roll the fate checks that fall on the way.',
    newsRevealingFates(before, change.news).length > 0 &&
      'A seal will be opened, and you cannot take that knowledge back.',
    'You can reverse this with /campaign undo.',
  ]);
  return { title: `Take back change ${plan.target.id}?`, text: lines.join('\n') };
}

/** Keeps the first few lines, and adds one that says how many more there are. */
function firstFew(lines: readonly string[]): readonly string[] {
  return lines.length > MAX_LINES_PER_LIST
    ? [...lines.slice(0, MAX_LINES_PER_LIST), `${formatNumber(lines.length - MAX_LINES_PER_LIST)} more`]
    : lines;
}
