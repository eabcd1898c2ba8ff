import { formatDate } from '../calendar/format.js';
import type { World } from '../campaign/campaign.js';
import { type Clock, clockOf, MAIN } from '../campaign/clocks.js';
import type { TableView } from '../campaign/table-view.js';
import type { Block, PublicReply, SecretBlocks, SecretReply } from '../reply.js';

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
  clock: string = MAIN,
): SecretReply {
  const body = parts.flatMap((part): readonly Block[] =>
    typeof part === 'object' && 'secret' in part ? part.secret : [part],
  );
  return { title, body, footer: footerOf(world, clockOf(world, clock)), tone: 'secret' };
}
