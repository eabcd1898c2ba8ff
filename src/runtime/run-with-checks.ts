import { type Campaign, isGm } from '../campaign/campaign.js';
import { formatList, namesOf, refuse } from '../common/index.js';
import { refuseUnknown } from '../input/name-lookup.js';
import { quoted } from '../input/normalise.js';
import type { Command } from '../toolkit/command.js';
import type { Context } from '../toolkit/context.js';
import { type Option, readOptions, refuseGmOption } from '../toolkit/options.js';
import type { Answer, DoneOutcome } from '../toolkit/outcome.js';
import type { Access, CommandRequest, OptionValues } from '../toolkit/request.js';
import type { App } from './app.js';
import { type ContextSettings, createContext } from './create-context.js';
import { withRepliesFinished } from './messages.js';

export function findCommand({ commands }: App, name: string): Command {
  return commands.find((each) => each.name === name) ?? refuseUnknown('command', name, namesOf(commands));
}

export type RequestScope = Pick<ContextSettings, 'campaignId' | 'confirmation'>;

interface ParsedOption {
  readonly name: string;
  readonly value: unknown;
  readonly option: Option;
}

/** Creates a context whose `run` method goes through `runCommand`, and so through all the checks. */
export function contextFor(app: App, request: CommandRequest, run: Omit<ContextSettings, 'runCommand'>): Context {
  const scope = { campaignId: run.campaignId, confirmation: run.confirmation };
  return createContext(app, request, {
    runCommand: (name, options, how) => runCommand(app, { ...request, ...how }, scope, name, options),
    ...run,
  });
}

/** Runs a command's or button's handler, checking the caller's access and options whenever it reads a campaign. */
export async function runWithChecks(
  app: App,
  request: CommandRequest,
  scope: RequestScope,
  access: Access,
  body: (context: Context) => Answer | Promise<Answer>,
  parsedOptions: readonly ParsedOption[] = [],
): Promise<DoneOutcome> {
  const { caller } = request;
  let before: Campaign | undefined;
  const onRead = (campaign: Campaign): void => {
    const gmOption = parsedOptions.find(({ option }) => option.forGm);
    if (gmOption && !isGm(campaign, caller.user)) refuseGmOption(gmOption.name);
    before = campaign;
    request.precondition?.(campaign);
    for (const { value, option } of parsedOptions) option.ensureUnambiguous?.(value, campaign, caller);
  };

  const answer = await body(contextFor(app, request, { access, onRead, ...scope }));

  const campaign = before?.id ?? answer.campaign;
  const hasSecretOption = parsedOptions.some(({ value, option }) => option.isSecret?.(value, before, caller));
  const finished = answer.queued ? answer : withRepliesFinished(app.db, request, campaign, answer);
  return { ...finished, type: 'done', secretOptions: hasSecretOption || answer.secretOptions === true, campaign };
}

/** Parses a command's options and runs it. Typed commands and buttons that run a command both come through here. */
export function runCommand(
  app: App,
  request: CommandRequest,
  scope: RequestScope,
  name: string,
  values: OptionValues,
): Promise<DoneOutcome> {
  const { access, options, run } = findCommand(app, name);
  const names = Object.keys(values).filter((each) => values[each] !== undefined);
  const unknown = names.find((each) => !Object.hasOwn(options, each));
  if (unknown !== undefined) {
    refuse(`/${name} has no option ${quoted(unknown)}. It takes ${formatList(Object.keys(options)) || 'none'}.`);
  }
  const args = readOptions(options, values);
  const parsedOptions = names.map((each) => ({ name: each, value: args[each], option: options[each] as Option }));
  return runWithChecks(app, request, scope, access, (context) => run(args as never, context), parsedOptions);
}
