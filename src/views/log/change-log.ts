import type { Campaign, World } from '../../campaign/campaign.js';
import { characterById, labelOf } from '../../campaign/cast.js';
import type { Character } from '../../campaign/character.js';
import type { LogEntry } from '../../campaign/log/entry.js';
import { clocksOf } from '../../campaign/time/clocks.js';
import { capitalised, compact, namesOf, pluralise, shortNameList, truncate } from '../../common/index.js';
import { bold, type Line, notes, type SecretReply } from '../../reply.js';
import { nameOfActor } from '../news/history.js';
import { secretReply } from '../replies.js';
import { describeAction } from './actions.js';

const MAX_NAMES_PER_ENTRY = 5;
const MAX_DESCRIPTION_LENGTH = 150;

/** The word for each field that a GM can edit. The other fields change only as a result of these. */
const FIELD_WORDS: Readonly<Partial<Record<keyof Character, string>>> = {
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

/** Describes a change for the GMs. It adds which fields an edit changed, or which change a take-back undid. */
export function describeEntry({ calendar }: World, { action, takenBack, fields, settingKeys }: LogEntry): string {
  const described = describeAction(calendar, action);
  if (takenBack) return `${described} (change ${takenBack.change})`;
  const altered =
    action.type === 'settings'
      ? settingKeys.filter((key) => !key.includes(':'))
      : fields.map((field) => FIELD_WORDS[field]);
  const words = [...new Set(compact(altered))];
  return words.length > 0 ? `${described} (${words.join(', ')})` : described;
}

export function describeNumbered(world: World, entry: LogEntry): string {
  return `change ${entry.id}, ${truncate(describeEntry(world, entry), MAX_DESCRIPTION_LENGTH)}`;
}

/** Names the characters or parties that a change affected, unless its description already names them all. */
function affectedNames(campaign: Campaign, entry: LogEntry, described: string): string {
  const characters = entry.effects
    .filter(({ body, details }) => body === 'hand' || details)
    .flatMap(({ id, from, to }) => characterById(campaign, id) ?? to ?? from ?? []);
  const parties = campaign.parties.length > 0 && (entry.clocks.length > 1 || entry.action.type === 'quietDays');
  const clocks = parties ? clocksOf(campaign).filter(({ id }) => entry.clocks.some((each) => each.id === id)) : [];
  const names = entry.clocks.length > 0 && characters.length !== 1 ? namesOf(clocks) : characters.map(labelOf);
  return names.every((name) => described.includes(name)) ? '' : shortNameList(names, MAX_NAMES_PER_ENTRY);
}

function entryLine(campaign: Campaign, entry: LogEntry): Line {
  const described = describeEntry(campaign, entry);
  const whom = affectedNames(campaign, entry, described);
  return [
    bold(String(entry.id)),
    ` · ${truncate(capitalised(described), MAX_DESCRIPTION_LENGTH)}${whom && ` · ${truncate(whom, 60)}`} · by `,
    nameOfActor(entry.actor),
    ...(entry.madeAt === null ? [] : [', ', { time: entry.madeAt }]),
  ];
}

export function logReply(campaign: Campaign, entries: readonly LogEntry[], count: number): SecretReply {
  const how =
    count > 0 && 'To take back just one, use /campaign undo change: with its number. The bot will ask you to confirm.';
  return secretReply(campaign, `${pluralise(count, 'change')} that can be taken back`, [
    ...entries.map((entry) => entryLine(campaign, entry)),
    ...notes(how),
  ]);
}
