import type { Campaign } from '../campaign/campaign.js';
import { listed } from '../format.js';
import { refuseUnknown } from '../input/glossary.js';
import { quoted } from '../input/normalise.js';
import { Refusal, refuse } from '../refusal.js';
import { StoreFault } from '../store/fault.js';
import { loadQuestion, saveQuestion } from '../store/questions.js';
import { refuseStale } from './button.js';
import type { Command } from './command.js';
import { createContext, type Run } from './context.js';
import type { RawOptions } from './options.js';
import { type Outcome, refused } from './outcome.js';
import { type Asked, CONFIRM, termsOf, Unconfirmed } from './question.js';
import { type App, type CommandRequest, type Input, inTerminal } from './request.js';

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

async function runCommand(
  app: App,
  request: CommandRequest,
  name: string,
  raw: RawOptions,
  pinned: Pinned,
): Promise<Outcome> {
  const { access, options, run } = findCommand(app, name);
  const given = Object.entries(raw).map(([key, value]) => {
    const option = Object.hasOwn(options, key) && options[key];
    if (!option) refuse(`/${name} has no option ${quoted(key)}. It takes ${listed(Object.keys(options)) || 'none'}.`);
    return { key, value, option };
  });
  const gmOptions = given.filter(({ option }) => option.forGm).map(({ key }) => key);
  let before: Campaign | undefined;
  const onRead = (campaign: Campaign): void => {
    before = campaign;
  };
  const answer = await run(raw, createContext(app, request, { ...pinned, access, gmOptions, onRead }));
  const secretOptions = given.some(({ key, value, option }) => option.isSecret?.(option.read(value, key), before));
  return { type: 'done', secretOptions, ...answer };
}

async function pressButton(app: App, request: CommandRequest, id: string, { agreement }: Pinned): Promise<Outcome> {
  const [name, campaign, ...parts] = id.split(':');
  const campaignId = Number(campaign) || 0;
  if (name === CONFIRM.name) {
    const { question } = CONFIRM.read(parts);
    const asked = loadQuestion<Asked>(app.db, campaignId, question) ?? refuseStale('it has been used, or is too old');
    return runInput(app, request, asked.input, { campaignId, agreement: { ...asked, id: question } });
  }
  const buttons = app.commands.flatMap((command) => command.buttons ?? []);
  const { access, press } = buttons.find((each) => each.name === name) ?? refuseStale('the bot no longer knows it');
  const answer = await press(parts, createContext(app, request, { access, campaignId, agreement }));
  return { type: 'done', secretOptions: false, ...answer };
}

async function ask(
  { db }: App,
  { caller }: CommandRequest,
  input: Input,
  { campaign, question }: Unconfirmed,
): Promise<Outcome> {
  const { title, text, label } = question;
  if (inTerminal(caller)) return { type: 'question', title, text };
  const asked: Asked = { input, ...termsOf(question) };
  const id = await db.write(() => saveQuestion(db, campaign, caller.user, asked));
  return {
    type: 'question',
    title,
    text,
    button: { id: CONFIRM.id({ id: campaign }, { question: id }), label, style: 'danger' },
  };
}

async function runInput(app: App, request: CommandRequest, input: Input, pinned: Pinned): Promise<Outcome> {
  try {
    if (input.type === 'button') return await pressButton(app, request, input.id, pinned);
    return await runCommand(app, request, input.name, input.raw, pinned);
  } catch (error) {
    if (error instanceof Unconfirmed) return ask(app, request, input, error);
    throw error;
  }
}

/** The one way in for whatever a user types or presses. It never throws. */
export function dispatch(app: App, request: CommandRequest, input: Input): Promise<Outcome> {
  const doing = input.type === 'command' ? input.name : `${input.id.split(':', 1)} button`;
  return guarded(app, doing, () => runInput(app, request, input, {}));
}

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
    return (await options[option]?.suggest?.(typed, createContext(app, request, { access }), raw)) ?? [];
  } catch (error) {
    if (!(error instanceof Refusal)) app.report(error, `${name} autocomplete`);
    return [];
  }
}
