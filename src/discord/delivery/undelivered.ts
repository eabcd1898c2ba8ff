import { ChannelType } from 'discord-api-types/v10';
import type { UserId } from '../../campaign/character.js';
import { formatList, namesOf, pluralise } from '../../common/index.js';
import { type Line, type Reply, withUserNames } from '../../reply.js';
import { loadGms, loadWorld } from '../../store/campaigns.js';
import type { Database } from '../../store/database.js';
import { storedName } from '../../store/members.js';
import {
  type Destination,
  dequeue,
  enqueue,
  type FailureReason,
  holdUntilNextCommand,
  isEntryWaiting,
  parseDestination,
  type QueuedEntry,
  recordUndelivered,
  type Undelivered,
} from '../../store/outbox.js';
import { permissionsToPostIn } from '../permissions.js';
import { BOT_NOT_IN_SERVER, botMessageLine } from '../servers.js';

function permissionsNeededIn(type: ChannelType): string {
  return `The bot needs ${formatList(namesOf(permissionsToPostIn({ type })))} there.`;
}

const EXPLANATIONS: Readonly<Record<Undelivered['reason'], string>> = {
  // This covers every kind of channel, because Discord does not give the kind of a channel that the bot cannot see.
  refused: `${permissionsNeededIn(ChannelType.GuildText)} A thread needs Send Messages in Threads, and a voice channel needs Connect. If the channel is gone, a GM can pick another with /campaign edit.`,
  refusedInThread: permissionsNeededIn(ChannelType.PublicThread),
  refusedInVoice: permissionsNeededIn(ChannelType.GuildVoice),
  locked: 'That thread is locked. Unlock it, or a GM can pick another channel with /campaign edit.',
  noBot: BOT_NOT_IN_SERVER,
  expired: 'Discord kept failing for a whole day.',
  mayNotPin: 'The bot needs Pin Messages there. You can also pin it yourself.',
  pinsFull: 'That channel has all the pins that Discord allows. Unpin one, and pin the panel.',
};

function isPinFailure({ destination }: Pick<Undelivered, 'destination'>): boolean {
  return destination.startsWith('pins:');
}

function describeFailure(failure: Omit<Undelivered, 'last'>, applicationId: string, gms: readonly UserId[]): Line[] {
  const { destination, reason, count } = failure;
  const to = parseDestination(destination);
  const cause = botMessageLine(EXPLANATIONS[reason], applicationId);
  if ('user' in to) {
    const ending = gms.includes(to.user) ? '. They see it in private with their next command instead.' : '.';
    return [['No DM could be sent to ', to, ending], reason === 'refused' ? 'Their DMs may be closed.' : cause];
  }
  if (isPinFailure(failure)) return [['The panel is in ', to, ', but Discord would not pin it.'], cause];
  const what = count === 1 ? 'it' : pluralise(count, 'message');
  return [[`The change stands, but ${what} could not be posted in `, to, '.'], cause];
}

/** Builds a notice that says where messages failed to arrive. It does not reveal what they said. */
export function undeliveredReply(
  db: Database,
  campaign: number,
  all: readonly Omit<Undelivered, 'last'>[],
  applicationId: string,
): Reply {
  const lines = all.flatMap((each) => describeFailure(each, applicationId, loadGms(db, campaign)));
  const body = withUserNames(lines, (user) => storedName(db, campaign, user));
  const title = all.every(isPinFailure) ? 'The panel is not pinned' : 'A message did not arrive';
  return { title, body, footer: loadWorld(db, campaign)?.name, tone: 'refusal' };
}

/**
 * Gives up on sending an entry. A message for a GM is held until their next command, and any other is dropped. The
 * first failure at a destination is reported to the GMs by DM, and all are shown to the next GM who uses the campaign.
 * Returns the destinations of the DMs that it queued.
 */
export function abandonEntry(
  db: Database,
  entry: QueuedEntry,
  reason: FailureReason,
  applicationId: string,
  actorIsWaiting: boolean,
): Destination[] {
  const { id, campaign, server, destination, actor } = entry;
  if (!isEntryWaiting(db, id)) return [];
  // A failure notice is not held, because the next GM is shown every failure anyway.
  if (entry.forGm && entry.reply.tone !== 'refusal') holdUntilNextCommand(db, id);
  else dequeue(db, id);
  if (campaign === null || !recordUndelivered(db, campaign, entry, reason) || reason === 'noBot') return [];
  const reply = undeliveredReply(db, campaign, [{ destination, reason, count: 1 }], applicationId);
  const gms = loadGms(db, campaign).filter((gm) => !(actorIsWaiting && gm === actor));
  const others = gms.map((gm): Destination => `user:${gm}`).filter((other) => other !== destination);
  for (const other of others)
    enqueue(db, { campaign, server, destination: other, actor: null, forGm: true, token: null, reply });
  return others;
}
