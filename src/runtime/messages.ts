import type { Campaign } from '../campaign/campaign.js';
import type { UserId } from '../campaign/character.js';
import { compact, hasKey, memoizeByObject, requireWorker } from '../common/index.js';
import { type Reply, RULING_NOTE, withUserNames } from '../reply.js';
import type { Database } from '../store/database.js';
import { storedName } from '../store/members.js';
import { type Destination, enqueue, type OutboxEntry } from '../store/outbox.js';
import type { PendingWrite } from '../toolkit/context.js';
import type { Answer, Message, QueuedMessage } from '../toolkit/outcome.js';
import type { CommandRequest } from '../toolkit/request.js';
import { textFile } from '../views/plain-text.js';

/** A reply's body is cut to this many blocks, which is more than Discord can show. The full text goes in a file. */
const MAX_BLOCKS = 1000;

function withRulingInFooter(reply: Reply): Reply {
  const body = reply.body.filter((block) => !(hasKey(block, 'note') && block.note === RULING_NOTE));
  if (body.length === reply.body.length) return reply;
  return { ...reply, body, footer: compact([reply.footer, 'uses a ruling (/help topic:rulings)']).join(' · ') };
}

/** Fills in users' names, and renders a very long reply as a text file, so that sending it later is cheap. */
function withNamesAndTextFile<Kind extends Reply>(reply: Kind, nameOf: (user: UserId) => string | undefined): Kind {
  const body = withUserNames(reply.body, nameOf);
  const more = reply.details ?? reply.appendix;
  const full = more ? withUserNames(more, nameOf) : body;
  if (full.length > MAX_BLOCKS) requireWorker();
  else if (!more) return { ...reply, body };
  const whole = textFile({ ...reply, body: full });
  return { ...reply, body: body.slice(0, MAX_BLOCKS), details: undefined, appendix: undefined, whole };
}

export function withRepliesFinished(
  db: Database,
  { caller, names }: CommandRequest,
  campaign: number | undefined,
  answer: Answer,
): Answer {
  const { result: _result, dice: _dice, ...withoutJson } = answer;
  const nameOf = (user: UserId): string | undefined =>
    names?.[user] ?? (campaign === undefined ? undefined : storedName(db, campaign, user));
  // Only the terminal wants the JSON. Its user ids are already names and any length fits, so it skips the step that
  // fills in names and makes a text file.
  const { wantsJson } = caller.frontEnd;
  const prepare = memoizeByObject((reply: Reply) =>
    withRulingInFooter(wantsJson ? reply : withNamesAndTextFile(reply, nameOf)),
  );
  const messages = answer.messages.map((message) => ({ ...message, reply: prepare(message.reply) }) as Message);
  return { ...(wantsJson ? answer : withoutJson), messages };
}

/**
 * Puts a write's posts and DMs in the outbox, inside its transaction. The post for the caller's own channel is queued
 * too, with the interaction's token, but it is sent from the outbox only if the direct answer fails.
 */
export function queueMessages(
  db: Database,
  request: CommandRequest,
  campaign: Campaign,
  answer: Answer,
  write?: PendingWrite,
): Answer {
  const { caller, token = null } = request;
  if (!caller.frontEnd.hasChannels) return answer;
  const queued: QueuedMessage[] = [];
  const from = {
    campaign: write?.type === 'delete' ? null : campaign.id,
    server: campaign.server,
    actor: write?.type === 'leave' ? null : caller.user,
  };
  const send = (destination: Destination, reply: Reply, more: Partial<OutboxEntry> = {}): void => {
    queued.push({ id: enqueue(db, { ...from, destination, reply, forGm: false, token: null, ...more }), destination });
  };
  const messages = answer.messages.flatMap((message, index): Message[] => {
    if (message.to === 'table' && message.channel !== null) {
      const direct = index === 0 && message.channel === caller.channel;
      send(`channel:${message.channel}`, message.reply, direct ? { token } : {});
      return index === 0 ? [message] : [];
    }
    if (message.to === 'users' || message.to === 'gms') {
      for (const user of message.users) send(`user:${user}`, message.reply, { forGm: message.to === 'gms' });
      return [];
    }
    if (caller.server !== null || index === 0) return [message];
    // If a command in a DM has several replies, all but the first go through the outbox, which retries failures.
    send(`user:${caller.user}`, message.reply, { forGm: message.reply.tone === 'secret' });
    return [];
  });
  return { ...answer, messages, queued };
}
