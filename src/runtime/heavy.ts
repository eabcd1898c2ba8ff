import { randomBytes } from 'node:crypto';
import { LIMITS } from '../limits.js';
import { refuse } from '../refusal.js';
import { wasHandled } from '../store/interactions.js';
import { type Outcome, refusalOutcome } from '../toolkit/outcome.js';
import type { DiscordLookups } from '../toolkit/request.js';
import type { App } from './app.js';
import { withUploadsRead } from './input.js';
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
    isBotGone: (server) => recall(`${server}/bot`, (discord) => discord.isBotGone(server)),
    isForum: (channel) => recall(channel, (discord) => discord.isForum(channel)),
  };
}

const BUSY = 'The bot is busy with other heavy work, so nothing was done. Try again in a minute.';

function explainWorkerExit({ db }: App, reason: WorkerEnd, interactionId: string): Outcome {
  if (!wasHandled(db, interactionId)) return refusalOutcome(`${WHY_IT_ENDED[reason]}. Nothing was changed.`);
  return refusalOutcome('That was done, but its answer was lost. /time show tells how things stand.');
}

/**
 * Runs a request in the worker, in its turn. A user has one request at a time in their server's queue, and a server has
 * one in the worker's, so nobody's many requests stand in front of another's one. All DMs count as one server. Changes to
 * the same campaign wait for the request, so it is worked out only once. One that has waited too long is refused.
 */
export function runHeavy(
  app: App,
  worker: Worker,
  { request, input, lookedUp }: Job,
  campaign?: number,
): Promise<Outcome> {
  const { queues } = app;
  const { user, server } = request.caller;
  if (queues.lengthOf(`heavy ${user}`) >= LIMITS.commandsPerWindow)
    refuse('Your earlier requests are still being worked on. Wait for those, and try again.');

  return new Promise((resolve, reject) => {
    let isTooLate = false;
    const patience = setTimeout(() => {
      isTooLate = true;
      resolve(refusalOutcome(BUSY));
    }, LIMITS.secondsInQueue * 1000);
    const id = request.id ?? randomBytes(12).toString('hex');
    const inUsersTurn = async (): Promise<void> => {
      if (isTooLate) return;
      const read = input.type === 'tick' ? input : await withUploadsRead(input);
      const run = async (): Promise<void> => {
        if (isTooLate) return;
        clearTimeout(patience);
        const result = await worker.run({ request: { ...request, id }, input: read, lookedUp });
        resolve(typeof result === 'string' ? explainWorkerExit(app, result, id) : result);
      };
      const inWorkersTurn = (): Promise<void> => (campaign === undefined ? run() : queues.take(campaign, run));
      await queues.take(`server ${server}`, () => queues.take('worker', inWorkersTurn));
    };
    queues
      .take(`heavy ${user}`, inUsersTurn)
      .catch(reject)
      .finally(() => clearTimeout(patience));
  });
}
