import { formatDate } from '../../calendar/format.js';
import type { World } from '../../campaign/campaign.js';
import { labelOf } from '../../campaign/cast.js';
import { RUNNING_CLOCK_USER, type UserId } from '../../campaign/character.js';
import type { Sheet, VisibleSheet } from '../../campaign/character-fields.js';
import type { Milestone } from '../../campaign/characters/milestones.js';
import type { HistoryRecord, PublicEvent } from '../../campaign/events.js';
import { relativesOf } from '../../campaign/family/links.js';
import { type TableView, viewFromClock } from '../../campaign/table-view.js';
import { capitalised, compact } from '../../common/index.js';
import { BLANK, type Block, bold, type Line, type PublicReply, type SecretReply, type TextSpan } from '../../reply.js';
import { publicReply, secretReply } from '../replies.js';
import type { CalendarAndRules } from '../roll-steps.js';
import { checkRulingNote, eventBlocks } from './events.js';
import { sentenceOf } from './sentences.js';

export function nameOfActor(actor: UserId | null): TextSpan {
  if (actor === null) return 'someone who has left';
  return actor === RUNNING_CLOCK_USER ? 'the running clock' : { user: actor };
}

/** Lays out a history with the latest day first, so that a long one loses its oldest days to the attachment. */
function historyBlocks(setting: CalendarAndRules, records: readonly HistoryRecord[]): Block[] {
  const lines = records
    .toReversed()
    .flatMap((record) => record.events.map((event) => ({ record, event })))
    .sort((a, b) => b.event.day - a.event.day);
  const blocks = lines.flatMap(({ record, event }, index): Block[] => {
    const sentence = `${capitalised(sentenceOf(setting, event))}${record.undone ? ' (undone)' : ''}.`;
    const told = eventBlocks(setting, sentence, event, false);
    const above = lines[index - 1];
    if (above?.record === record && above.event.day === event.day) return told;
    const by = event.type === 'summed' ? [] : [' · by ', nameOfActor(record.actor)];
    return [BLANK, [bold(formatDate(setting.calendar, event.day)), ...by], ...told];
  });
  return [{ note: 'Latest day first.' }, ...blocks, ...checkRulingNote(lines.map(({ event }) => event))];
}

export function historyReply(
  table: TableView,
  { name, party }: VisibleSheet,
  records: readonly HistoryRecord<PublicEvent>[],
): PublicReply {
  return publicReply(viewFromClock(table, party), `The history of ${name}`, historyBlocks(table, records));
}

export function secretHistoryReply(
  world: World,
  { name, party }: Sheet,
  records: readonly HistoryRecord[],
): SecretReply {
  return secretReply(world, `The secret history of ${name}`, historyBlocks(world, records), party);
}

const VERBS: Readonly<Record<Milestone['type'], string>> = {
  born: 'is born',
  married: 'marries',
  died: 'dies',
  raised: 'is raised',
  reincarnated: 'is reincarnated',
  paused: 'stops ageing',
  resumed: 'ages again',
};

/** Makes a line for each milestone. The names of spouses are looked up among the `known` sheets. */
export function milestoneLines({ calendar }: World, milestones: readonly Milestone[], known: readonly Sheet[]): Line[] {
  return milestones.map(({ sheet, day, type, cause, spouse }) => {
    const [other] = relativesOf(known, { parents: [], spouses: compact([spouse]) }, 'spouses');
    const whom = spouse && (other ? labelOf(other) : 'someone');
    const words = [VERBS[type], whom, cause && `(${cause})`].filter(Boolean);
    return [`${formatDate(calendar, day)}: `, bold(labelOf(sheet)), ` ${words.join(' ')}.`];
  });
}

/** Each spouse has a milestone for their wedding. This keeps one, preferring a house's founder or descendant. */
export function withWeddingsOnce(milestones: readonly Milestone[]): Milestone[] {
  const weddings = new Map(milestones.map((each) => [`${each.sheet.id}/${each.spouse}`, each]));
  const order = ({ sheet }: Milestone): string => `${sheet.house?.isOfBlood ? 0 : 1}${sheet.name}/${sheet.id}`;
  return milestones.filter((each) => {
    const twin = weddings.get(`${each.spouse}/${each.sheet.id}`);
    return !twin || order(each) < order(twin);
  });
}
