import type { Calendar } from '../calendar/calendar.js';
import { formatDate } from '../calendar/format.js';
import type { Entry, Happening, World } from '../campaign/campaign.js';
import type { PublicSheet } from '../campaign/character.js';
import { capitalised } from '../format.js';
import type { HistoryRecord } from '../store/history.js';
import { BLANK, type Block, bold, code, type Line, type PublicReply, type SecretReply } from './reply.js';

export function footerOf({ name, calendar, today, ruleset }: World): string {
  return `${name} · ${formatDate(calendar, today)} · ${ruleset.name}`;
}

export function proofBlocks({ seal, opening }: Pick<Entry, 'seal' | 'opening'>): Block[] {
  const blocks: Block[] = seal ? [['Seal: ', code(seal)]] : [];
  return opening
    ? [...blocks, ['Opening: ', code(opening)], { note: 'Anyone can check the two with /verify.' }]
    : blocks;
}

function entryBlocks(line: Line, entry: Entry): Block[] {
  const blocks: Block[] = entry.working?.length ? [line, { working: entry.working }] : [line];
  return entry.seal ? [...blocks, ...proofBlocks(entry)] : blocks;
}

function sentence({ name, entry }: Happening): Block[] {
  return entryBlocks([bold(name), `${entry.hidden ? ' (hidden)' : ''} ${entry.text}.`], entry);
}

export function happeningBlocks(happenings: readonly Happening[]): Block[] {
  return happenings.flatMap((happening, index) => (index > 0 ? [BLANK, ...sentence(happening)] : sentence(happening)));
}

/** The same, under a heading for each date. */
export function datedBlocks(calendar: Calendar, happenings: readonly Happening[]): Block[] {
  const blocks: Block[] = [];
  happenings.forEach((happening, index) => {
    const { day } = happening.entry;
    if (day !== happenings[index - 1]?.entry.day) blocks.push({ heading: formatDate(calendar, day) });
    blocks.push(...sentence(happening));
  });
  return blocks;
}

export function happeningsReply(world: World, title: string, happenings: readonly Happening[]): PublicReply {
  const died = happenings.some(({ entry }) => entry.kind === 'died');
  return { title, body: happeningBlocks(happenings), footer: footerOf(world), tone: died ? 'death' : 'life' };
}

export function secretReply(world: World, title: string, body: readonly Block[]): SecretReply {
  return { title, body, footer: footerOf(world), tone: 'secret' };
}

/** The latest change comes first, so that it is the oldest that spill into an attachment. */
export function historyBlocks(calendar: Calendar, records: readonly HistoryRecord[]): Block[] {
  return records.toReversed().flatMap(({ actor, entries }) =>
    entries.flatMap((entry, index): Block[] => {
      const told = entryBlocks(`${capitalised(entry.text)}.`, entry);
      if (entry.day === entries[index - 1]?.day) return told;
      return [
        BLANK,
        [bold(formatDate(calendar, entry.day)), ' · by ', actor === null ? 'someone who has left' : { user: actor }],
        ...told,
      ];
    }),
  );
}

export function historyReply(world: World, { name }: PublicSheet, records: readonly HistoryRecord[]): PublicReply {
  const body = [{ note: 'Latest change first.' }, ...historyBlocks(world.calendar, records)];
  return { title: `The history of ${name}`, body, footer: footerOf(world), tone: 'plain' };
}
