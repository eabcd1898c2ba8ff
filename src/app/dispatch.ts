import type { Campaign } from '../campaign/campaign.js';
import { listed } from '../format.js';
import { refuseUnknown } from '../input/glossary.js';
import { quoted } from '../input/normalise.js';
import { Refusal, refuse } from '../refusal.js';
import { loadCampaign } from '../store/campaigns.js';
import { StoreFault } from '../store/fault.js';
import { noteMember } from '../store/members.js';
import type { Asked } from '../store/questions.js';
import { loadQuestion, saveQuestion } from '../store/questions.js';
import { TooHeavy } from '../workload.js';
import type { Button } from './button.js';
import { refuseStale } from './button.js';
import type { Command } from './command.js';
import { type Context, createContext, type Run } from './context.js';
import { recalling, runHeavy } from './heavy.js';
import { finishAnswer } from './messages.js';
import type { Option, RawOptions, RawValue } from './options.js';
import { type Answer, type Outcome, refused } from './outcome.js';
import { CONFIRM, termsOf, Unconfirmed } from './question.js';
import type { UserInput } from './request.js';
import { type App, type CommandRequest, type Input, inTerminal } from './request.js';
import { tick } from './running-clock.js';
import { withUploadsRead } from './upload.js';

const APOLOGY =
  'Sorry, something went wrong inside the bot, and nothing was changed. Try again, or tell whoever hosts it.';

/** The one exit for every failure: it becomes a private refusal. */
export async function guarded(app: App, doing: string, work: () => Outcome | Promise<Outcome>): Promise<Outcome> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof StoreFault || !(error instanceof Refusal)) app.report(error, doing);
    return refused(error instanceof Refusal ? error.message : APOLOGY);
  }
}

function findCommand({ commands }: App, name: string): Command {
  return (
    commands.find((command) => command.name === name) ??
    refuseUnknown(
      'command',
      name,
      commands.map((each) => each.name),
    )
  );
}

type Pinned = Pick<Run, 'campaignId' | 'agreement'>;

type Given = readonly { readonly key: string; readonly value: RawValue; readonly option: Option }[];

/** Runs a command or a button, with the checks that follow from the options given to it. */
async function answered(
  app: App,
  request: CommandRequest,
  run: Run,
  given: Given,
  work: (context: Context) => Answer | Promise<Answer>,
): Promise<Outcome> {
  let before: Campaign | undefined;
  const onRead = (campaign: Campaign): void => {
    before = campaign;
    for (const { key, value, option } of given) option.ensureClear?.(option.read(value, key), campaign, request.caller);
  };
  const gmOptions = given.filter(({ option }) => option.forGm).map(({ key }) => key);
  const answer = await work(createContext(app, request, { ...run, gmOptions, onRead }));
  const secretOptions = given.some(({ key, value, option }) =>
    option.isSecret?.(option.read(value, key), before, request.caller),
  );
  const finished = answer.queued ? answer : finishAnswer(app.db, request, before?.id, answer);
  return {
    ...finished,
    type: 'done',
    secretOptions: secretOptions || answer.secretOptions === true,
    campaign: before?.id,
  };
}

function runCommand(
  app: App,
  request: CommandRequest,
  name: string,
  raw: RawOptions,
  pinned: Pinned,
): Promise<Outcome> {
  const { access, options, run } = findCommand(app, name);
  const given = Object.entries(raw).map(([key, value = '']) => {
    const option = Object.hasOwn(options, key) && options[key];
    if (!option) refuse(`/${name} has no option ${quoted(key)}. It takes ${listed(Object.keys(options)) || 'none'}.`);
    return { key, value, option };
  });
  return answered(app, request, { ...pinned, access }, given, (context) => run(raw, context));
}

function buttonNamed({ commands }: App, name: string | undefined): Button | undefined {
  return commands.flatMap((command) => command.buttons ?? []).find((button) => button.name === name);
}

export function isSpent(app: App, id: string): boolean {
  const [name, campaignId, ...parts] = id.split(':');
  const test = buttonNamed(app, name)?.isSpent;
  const campaign = test && loadCampaign(app.db, Number(campaignId));
  return test !== undefined && (!campaign || test(parts, campaign));
}

async function pressButton(
  app: App,
  request: CommandRequest,
  { id, values }: Extract<Input, { type: 'button' }>,
  { agreement }: Pinned,
): Promise<Outcome> {
  const [name, campaign, ...parts] = id.split(':');
  const campaignId = Number(campaign) || 0;
  if (name === CONFIRM.name) {
    const { question } = CONFIRM.read(parts);
    const asked = loadQuestion(app.db, campaignId, question) ?? refuseStale('it has been used, or is too old');
    return runInput(app, request, asked.input, { campaignId, agreement: { ...asked, id: question } });
  }
  const { access, press } = buttonNamed(app, name) ?? refuseStale('the bot no longer knows it');
  return answered(app, request, { access, campaignId, agreement }, [], (context) => press(parts, context, values));
}

async function ask(
  { db }: App,
  { caller }: CommandRequest,
  input: UserInput,
  { campaign, question }: Unconfirmed,
): Promise<Outcome> {
  const { title, text, label } = question;
  if (inTerminal(caller)) return { type: 'question', title, text };
  const asked: Asked = { input: await withUploadsRead(input), ...termsOf(question) };
  const id = await db.write(() => {
    noteMember(db, campaign, caller.user);
    return saveQuestion(db, campaign, caller.user, asked);
  });
  return {
    type: 'question',
    title,
    text,
    button: { id: CONFIRM.id({ id: campaign }, { question: id }), label, style: 'danger' },
  };
}

async function runInput(app: App, request: CommandRequest, input: Input, pinned: Pinned): Promise<Outcome> {
  try {
    if (input.type === 'tick') {
      return await answered(app, request, { access: 'member', campaignId: input.campaign }, [], (context) =>
        tick(app, context, input.clock, input.now),
      );
    }
    if (input.type === 'button') return await pressButton(app, request, input, pinned);
    return await runCommand(app, request, input.name, input.raw, pinned);
  } catch (error) {
    if (error instanceof Unconfirmed && input.type !== 'tick') return ask(app, request, input, error);
    throw error;
  }
}

/** The one way in for whatever a user types or presses. It never throws. */
export function dispatch(app: App, request: CommandRequest, input: Input): Promise<Outcome> {
  const doing =
    input.type === 'tick'
      ? 'the running clock'
      : input.type === 'command'
        ? input.name
        : `${input.id.split(':', 1)} button`;
  const { hasLeft, isForum, ...plain } = request;
  const lookedUp = new Map<string, boolean>();
  const recalled = { ...plain, ...recalling({ hasLeft, isForum }, lookedUp) };
  return guarded(app, doing, async () => {
    try {
      return await app.turns.take(`light ${request.caller.user}`, () => runInput(app, recalled, input, {}));
    } catch (error) {
      if (!(error instanceof TooHeavy && app.worker)) throw error;
      return runHeavy(app, app.worker, { request: plain, input, lookedUp }, error.campaign);
    }
  });
}

/** Discord takes no longer suggestion, and shows only the answer to the latest keystroke. */
const LONGEST_SUGGESTED = 100;
const MOST_WAITING_SUGGESTIONS = 5;

/** Suggestions come through the same authority as the command, so one who would be refused gets none. */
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
    const line = `suggest ${request.caller.user}`;
    if (typed.length > LONGEST_SUGGESTED || app.turns.lengthOf(line) >= MOST_WAITING_SUGGESTIONS) return [];
    const context = createContext(app, { ...request, ...recalling(request, new Map()) }, { access });
    return (await app.turns.take(line, () => options[option]?.suggest?.(typed, context, raw))) ?? [];
  } catch (error) {
    if (!(error instanceof Refusal)) app.report(error, `${name} autocomplete`);
    return [];
  }
}
