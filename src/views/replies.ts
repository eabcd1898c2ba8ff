import { formatDate } from '../calendar/format.js';
import type { Clock, World } from '../campaign/campaign.js';
import type { Sheet, VisibleSheet } from '../campaign/character-fields.js';
import type { TableView } from '../campaign/table-view.js';
import { clockOf, MAIN_CLOCK } from '../campaign/time/clocks.js';
import { hasKey, truncate } from '../common/index.js';
import type { Block, Chart, PublicReply, SecretBlocks, SecretReply } from '../reply.js';

function footerOf(world: World, { name, today }: Clock): string {
  const whose = world.parties.length > 0 ? `${name}: ` : '';
  return `${world.name} · ${whose}${formatDate(world.calendar, today)} · ${world.ruleset.name}`;
}

export function publicReply(
  table: TableView,
  title: string,
  body: readonly Block[],
  tone: PublicReply['tone'] = 'plain',
): PublicReply {
  return { title, body, footer: footerOf(table, table.clock), tone };
}

export function secretReply(
  world: World,
  title: string,
  parts: readonly (Block | SecretBlocks)[],
  clock: string = MAIN_CLOCK,
): SecretReply {
  const body = parts.flatMap((part): readonly Block[] => (hasKey(part, 'secret') ? part.secret : [part]));
  return { title, body, footer: footerOf(world, clockOf(world, clock)), tone: 'secret' };
}

/** A reply about one character is public only if their sheet is known to be visible. */
export type ReplyAbout<AnySheet extends Sheet> = AnySheet extends VisibleSheet ? PublicReply : SecretReply;

export function replyAbout<AnySheet extends Sheet>({ hidden }: AnySheet, reply: PublicReply): ReplyAbout<AnySheet> {
  return (hidden ? { ...reply, tone: 'secret' } : reply) as ReplyAbout<AnySheet>;
}

export function chartFile(subject: string, bytes: Uint8Array, alt: string, text: readonly string[] = []): Chart {
  return { name: `lifethread-${subject}.png`, bytes, alt: truncate(alt, 1000), text };
}
