import type { Campaign, World } from '../../campaign/campaign.js';
import { characterById, labelOf } from '../../campaign/cast.js';
import type { Change } from '../../campaign/change.js';
import type { Character } from '../../campaign/character.js';
import { EVENT_TYPES, isPublicNews } from '../../campaign/event-types.js';
import { lastNewsPerCharacter, type News, type PublicEvent, rollStepsOf } from '../../campaign/events.js';
import { ageOf } from '../../campaign/lifetime.js';
import { newsRevealingFates } from '../../campaign/mortality/fate.js';
import type { TableView } from '../../campaign/table-view.js';
import type { PublicReminderFiring } from '../../campaign/time/reminders.js';
import { compact, formatNumber, pluralise, shortNameList } from '../../common/index.js';
import { factLines, type PublicReply } from '../../reply.js';
import { publicReply } from '../replies.js';
import { fateRevealWarning } from './advance.js';
import { datedNewsBlocks, newsBlocks } from './events.js';
import { sentenceOf } from './sentences.js';

function previewOfEdit(world: World, { name, event, newPlayer }: News, isTravelling: boolean): string | undefined {
  // A move is shown without the age on arrival or any ageing on the way, which would tell who survives the journey.
  if (event.type === 'moved') return `${name} moves to ${event.party}.`;
  if (newPlayer?.playerLabel) return `${name} is now played by ${newPlayer.playerLabel}.`;
  if (event.type === 'died' && rollStepsOf(event).length > 0) return `${name} died, on a day to be rolled.`;
  const isStated = EVENT_TYPES[event.type].inPreview || (event.type === 'aged' && !isTravelling);
  return isStated ? `${name} ${sentenceOf(world, event)}.` : undefined;
}

interface PreviewedImport extends Change {
  readonly added: readonly Character[];
  readonly rolledAges: ReadonlySet<string>;
  readonly rolledLives: ReadonlySet<string>;
}

function previewOfNewcomer({ campaign, rolledAges, rolledLives }: PreviewedImport, character: Character): string {
  const { id, race, classes, death } = character;
  const who = `New: ${labelOf(character)}, ${[race, classes.join('/')].join(' ').trim()}`;
  if (rolledLives.has(id)) return `${who}, life to be rolled`;
  const age = rolledAges.has(id) ? 'age to be rolled' : formatNumber((death ?? ageOf(campaign, character)).age);
  return `${who}, ${age}${death ? ', dead' : ''}`;
}

/** The preview of a roster, for the GM. It shows no result of any die, since the import may yet be cancelled. */
export function previewLines(before: Campaign, change: PreviewedImport, remarks: readonly string[]): string[] {
  const { campaign, news, added } = change;
  const edits = news.filter(({ id }) => characterById(before, id));
  const travelling = new Set(edits.filter(({ event }) => event.type === 'moved').map(({ id }) => id));
  const rolledFor = lastNewsPerCharacter(
    edits.filter(({ event }) => event.type === 'checked' || event.type === 'scheduled'),
  );
  const opened = newsRevealingFates(before, news);
  const seen = lastNewsPerCharacter(news.filter(isPublicNews)).length;
  const unseen = lastNewsPerCharacter(news).length - seen;
  return compact([
    seen > 0
      ? `The table will see one post about ${pluralise(seen, 'character')}, with their dice and any seals attached.`
      : 'The table will see nothing.',
    unseen > 0 && `Of ${pluralise(unseen, 'character')}, only the GMs are told.`,
    ...remarks,
    rolledFor.length > 0 && `The bot will roll the dice of fate checks for ${shortNameList(rolledFor)}.`,
    opened.length > 0 && fateRevealWarning(opened),
    ...edits.map((item) => previewOfEdit(campaign, item, travelling.has(item.id))),
    ...added.map((character) => previewOfNewcomer(change, character)),
  ]);
}

export function importedReply(
  table: TableView,
  news: readonly News<PublicEvent>[],
  fired: readonly PublicReminderFiring[],
): PublicReply {
  const added = news.filter(({ event }) => event.type === 'joined');
  const joining = new Set(added.map(({ id }) => id));
  const changed = lastNewsPerCharacter(news.filter(({ id }) => !joining.has(id)));

  const body = [
    ...factLines([
      [`${formatNumber(added.length)} added`, shortNameList(added)],
      [`${formatNumber(changed.length)} changed`, shortNameList(changed)],
    ]),
    ...datedNewsBlocks(table, [], fired),
    { note: 'The attached file has the details and the dice.' },
  ];
  return {
    ...publicReply(table, 'A roster is imported', body, 'life'),
    details: newsBlocks(table, news, fired, { inFull: true }),
  };
}
