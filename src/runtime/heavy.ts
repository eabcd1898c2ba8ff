import { randomBytes } from 'node:crypto';
import { LIMITS } from '../limits.js';
import { refuse } from '../refusal.js';
import { wasHandled } from '../store/interactions.js';
import { type Outcome, refusalOutcome } from '../toolkit/outcome.js';
import type { DiscordLookups } from '../toolkit/request.js';
import type { App } from './app.js';
import { withUploadsRead } from './read-uploads.js';
import type { Job, Worker, WorkerEnd } from './worker.js';

const WHY_IT_ENDED: Readonly<Record<WorkerEnd, string>> = {
  time: `That took more than the ${LIMITS.workerSeconds} seconds that one request may have`,
  memory: 'That is too large: it needed more memory than one request may have',
  crash: 'Something went wrong inside the bot. Try again, or tell whoever hosts it',
};

/** Asks each question of Discord once, and keeps the answers in `lookedUp`. */
export function memoizeLookups(source: DiscordLookups | undefined, lookedUp: Map<string, boolean>): DiscordLookups {
  const recall = async (key: string, ask: (source: DiscordLookups) => Promise<boolean>): Promise<boolean> => {
    const answer =
      lookedUp.get(key) ?? (await ask(source ?? refuse('The campaign changed while that was waiting. Try again.')));
    lookedUp.set(key, answer);
    return answer;
  };
  return {
    hasLeft: (server, user) => recall(`${server}/${user}`, (discord) => discord.hasLeft(server, user)),
    isForum: (channel) => recall(channel, (discord) => discord.isForum(channel)),
  };
}

/**
 * Runs a request in the worker. Each user has one request at a time in the line for it, so the rest of theirs wait behind
 * each other and not in front of other people's. Changes to the same campaign wait for it, so it is worked out only once.
 */
export function runHeavy(
  { db, queues }: App,
  worker: Worker,
  { request, input, lookedUp }: Job,
  campaign?: number,
): Promise<Outcome> {
  const { user } = request.caller;
  if (queues.lengthOf(`heavy ${user}`) >= LIMITS.commandsPerWindow)
    refuse('Your earlier requests are still being worked on. Wait for those, and try again.');
  return queues.take(`heavy ${user}`, async () => {
    const id = request.id ?? randomBytes(12).toString('hex');
    const job = {
      request: { ...request, id },
      input: input.type === 'tick' ? input : await withUploadsRead(input),
      lookedUp,
    };
    const result = await queues.take('worker', () =>
      campaign === undefined ? worker.run(job) : queues.take(campaign, () => worker.run(job)),
    );
    if (typeof result !== 'string') return result;
    return refusalOutcome(
      wasHandled(db, id)
        ? 'That was done, but its answer was lost. /time show tells how things stand.'
        : `${WHY_IT_ENDED[result]}. Nothing was changed.`,
    );
  });
}
