import { randomBytes } from 'node:crypto';
import { LIMITS, refuse } from '../common/index.js';
import { wasHandled } from '../store/interactions.js';
import { type Outcome, refusalOutcome } from '../toolkit/outcome.js';
import type { DiscordLookups } from '../toolkit/request.js';
import type { App } from './app.js';
import { withUploadsLoaded } from './input.js';
import type { Worker, WorkerExitReason, WorkerJob } from './worker.js';

const EXIT_EXPLANATIONS: Readonly<Record<WorkerExitReason, string>> = {
  time: `That took more than the ${LIMITS.workerSeconds} seconds that one request may have`,
  memory: 'That is too large: it needed more memory than one request may have',
  crash: 'Something went wrong inside the bot. Try again, or tell whoever hosts it',
};

/** Caches Discord's answers in `lookedUp`. The worker has no `source`, so it refuses a lookup that is not cached. */
export function memoizeLookups(source: DiscordLookups | undefined, lookedUp: Map<string, boolean>): DiscordLookups {
  const cached = async (key: string, ask: (source: DiscordLookups) => Promise<boolean>): Promise<boolean> => {
    const answer =
      lookedUp.get(key) ?? (await ask(source ?? refuse('The campaign changed while that was waiting. Try again.')));
    lookedUp.set(key, answer);
    return answer;
  };
  return {
    hasLeft: (server, user) => cached(`${server}/${user}`, (discord) => discord.hasLeft(server, user)),
    isBotGone: (server) => cached(`${server}/bot`, (discord) => discord.isBotGone(server)),
    isForum: (channel) => cached(channel, (discord) => discord.isForum(channel)),
  };
}

const BUSY_MESSAGE = 'The bot is busy with other heavy work, so nothing was done. Try again in a minute.';

function explainWorkerExit({ db }: App, reason: WorkerExitReason, interactionId: string): Outcome {
  if (!wasHandled(db, interactionId)) return refusalOutcome(`${EXIT_EXPLANATIONS[reason]}. Nothing was changed.`);
  return refusalOutcome('That was done, but its answer was lost. You can see the result with /time show.');
}

/**
 * Queues a request for the worker. Each user has at most one request in their server's queue, and each server at most
 * one in the worker's, so that nobody can crowd out others. All DMs count as one server. Other changes to the campaign
 * wait for the request, so that they cannot force it to start again. A request that waits too long is refused.
 */
export function runInWorker(
  app: App,
  worker: Worker,
  { request, input, lookedUp }: WorkerJob,
  campaign?: number,
): Promise<Outcome> {
  const { queues } = app;
  const { user, server } = request.caller;
  if (queues.lengthOf(`heavy ${user}`) >= LIMITS.commandsPerWindow)
    refuse('Your earlier requests are still being worked on. Wait for those, and try again.');

  return new Promise((resolve, reject) => {
    let hasTimedOut = false;
    const queueTimer = setTimeout(() => {
      hasTimedOut = true;
      resolve(refusalOutcome(BUSY_MESSAGE));
    }, LIMITS.secondsInQueue * 1000);
    const id = request.id ?? randomBytes(12).toString('hex');
    const runInUserQueue = async (): Promise<void> => {
      if (hasTimedOut) return;
      const loadedInput = input.type === 'tick' ? input : await withUploadsLoaded(input);
      const run = async (): Promise<void> => {
        if (hasTimedOut) return;
        clearTimeout(queueTimer);
        const result = await worker.run({ request: { ...request, id }, input: loadedInput, lookedUp });
        resolve(typeof result === 'string' ? explainWorkerExit(app, result, id) : result);
      };
      const runInCampaignQueue = (): Promise<void> => (campaign === undefined ? run() : queues.run(campaign, run));
      await queues.run(`server ${server}`, () => queues.run('worker', runInCampaignQueue));
    };
    queues
      .run(`heavy ${user}`, runInUserQueue)
      .catch(reject)
      .finally(() => clearTimeout(queueTimer));
  });
}
