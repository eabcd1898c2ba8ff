import { tickClock } from '../announce/running-clock.js';
import { NeedsWorker, Refusal, RefusalWithControls, StoreError } from '../common/index.js';
import { loadCampaign } from '../store/campaigns.js';
import { loadQuestion } from '../store/questions.js';
import { type Button, refuseStaleButton } from '../toolkit/button.js';
import type { Context } from '../toolkit/context.js';
import { type Answer, type Outcome, refusalOutcome } from '../toolkit/outcome.js';
import type { CommandRequest, RawOptions } from '../toolkit/request.js';
import type { App } from './app.js';
import type { RequestInput } from './input.js';
import {
  CHANGE_OPTIONS_BUTTON,
  CONFIRM_BUTTON,
  ConfirmationNeeded,
  inputWithChosenOffer,
  PendingQuestions,
  storeQuestion,
} from './questions.js';
import { memoizeLookups, runInWorker } from './run-in-worker.js';
import { contextFor, findCommand, type RequestScope, runCommand, runWithChecks } from './run-with-checks.js';

const UNEXPECTED_ERROR_MESSAGE =
  'Sorry, something went wrong inside the bot, and nothing was changed. Try again, or tell whoever hosts it.';

/** Logs an unexpected error, or the error that caused a refusal. Ordinary refusals are not logged. */
function reportUnlessRefusal({ report }: App, error: unknown, doing: string): void {
  if (error instanceof StoreError || !(error instanceof Refusal)) report(error, doing);
  else if (error.cause !== undefined) report(error.cause, doing);
}

/** Runs `work`, and turns any error that it throws into a private refusal. */
export async function refuseOnError(app: App, doing: string, work: () => Outcome | Promise<Outcome>): Promise<Outcome> {
  try {
    return await work();
  } catch (error) {
    reportUnlessRefusal(app, error, doing);
    if (error instanceof RefusalWithControls) return { type: 'refusal', message: error.message, ...error.controls };
    return refusalOutcome(error instanceof Refusal ? error.message : UNEXPECTED_ERROR_MESSAGE);
  }
}

function findButton({ commands }: App, name: string | undefined): Button | undefined {
  return commands.flatMap((command) => command.buttons ?? []).find((button) => button.name === name);
}

/** Returns the id that a posted button should have now, or undefined if it should be disabled. */
export function refreshedButtonId(app: App, id: string): string | undefined {
  const [name, campaignId, ...parts] = id.split(':');
  const refresh = findButton(app, name)?.refresh;
  if (!refresh) return id;
  const campaign = loadCampaign(app.db, Number(campaignId));
  return campaign && refresh(parts, campaign);
}

async function pressButton(
  app: App,
  request: CommandRequest,
  { id, values }: Extract<RequestInput, { type: 'button' }>,
  confirmation: PendingQuestions,
): Promise<Outcome> {
  const [name, campaign, ...parts] = id.split(':');
  const campaignId = Number(campaign) || 0;
  if (name === CONFIRM_BUTTON.name) {
    const { question } = CONFIRM_BUTTON.read(parts);
    const stored = loadQuestion(app.db, campaignId, question) ?? refuseStaleButton('it has been used, or is too old');
    const confirmed = new PendingQuestions({ ...stored, id: question });
    return runInput(app, request, stored.input, { campaignId, confirmation: confirmed });
  }
  if (name === CHANGE_OPTIONS_BUTTON.name) {
    const input = inputWithChosenOffer(app, campaignId, parts, values);
    const outcome = await runInput(app, request, input, { campaignId, confirmation });
    return outcome.type === 'question' ? { ...outcome, replaces: true } : outcome;
  }
  const { access, press } = findButton(app, name) ?? refuseStaleButton('the bot no longer knows it');
  return runWithChecks(app, request, { campaignId, confirmation }, access, (context) => press(parts, context, values));
}

async function runInput(app: App, request: CommandRequest, input: RequestInput, scope: RequestScope): Promise<Outcome> {
  try {
    if (input.type === 'tick') {
      const tick = (context: Context): Promise<Answer> => tickClock(context, input.clock, input.now);
      return await runWithChecks(app, request, { ...scope, campaignId: input.campaign }, 'member', tick);
    }
    if (input.type === 'button') return await pressButton(app, request, input, scope.confirmation);
    return await runCommand(app, request, scope, input.name, input.raw);
  } catch (error) {
    if (error instanceof ConfirmationNeeded && input.type !== 'tick') return storeQuestion(app, request, input, error);
    throw error;
  }
}

function nameInLog(input: RequestInput): string {
  if (input.type === 'tick') return 'the running clock';
  return input.type === 'command' ? input.name : `${input.id.split(':', 1)} button`;
}

/** Runs a command, a button press or a clock tick, moving it to the worker if it is heavy. It never throws. */
export function dispatch(app: App, request: CommandRequest, input: RequestInput): Promise<Outcome> {
  const { hasLeft, isBotGone, isForum, ...serialisable } = request;
  const lookedUp = new Map<string, boolean>();
  const memoized = { ...request, ...memoizeLookups(request, lookedUp) };
  return refuseOnError(app, nameInLog(input), async () => {
    try {
      return await app.queues.run(`light ${request.caller.user}`, () =>
        runInput(app, memoized, input, { confirmation: new PendingQuestions() }),
      );
    } catch (error) {
      if (!(error instanceof NeedsWorker && app.worker)) throw error;
      return runInWorker(app, app.worker, { request: serialisable, input, lookedUp }, error.campaign);
    }
  });
}

/** Discord rejects longer suggestions. */
const MAX_SUGGESTION_LENGTH = 100;
/** The most autocomplete requests that one user may have queued. Discord shows only the answer to the latest. */
const MAX_WAITING_SUGGESTIONS = 5;

/** Answers autocomplete. It checks the same authority as the command, so a user who would be refused gets nothing. */
export async function suggestValues(
  app: App,
  request: CommandRequest,
  name: string,
  option: string,
  raw: RawOptions,
): Promise<readonly string[]> {
  try {
    const { access, options } = findCommand(app, name);
    const typed = String(raw[option] ?? '').trimStart();
    const queueKey = `suggest ${request.caller.user}`;
    if (typed.length > MAX_SUGGESTION_LENGTH || app.queues.lengthOf(queueKey) >= MAX_WAITING_SUGGESTIONS) return [];
    const memoized = { ...request, ...memoizeLookups(request, new Map()) };
    const context = contextFor(app, memoized, { access, confirmation: new PendingQuestions() });
    return (await app.queues.run(queueKey, () => options[option]?.suggest?.(typed, context, raw))) ?? [];
  } catch (error) {
    reportUnlessRefusal(app, error, `${name} autocomplete`);
    return [];
  }
}
