import { listed } from '../format.js';
import { refuseUnknown } from '../input/glossary.js';
import { quoted } from '../input/normalise.js';
import { Refusal, refuse } from '../refusal.js';
import { StoreFault } from '../store/fault.js';
import { type App, createContext, type Request } from './context.js';
import { type Command, refuseStale } from './define.js';
import type { RawOptions } from './options.js';
import { type Outcome, refused } from './outcome.js';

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

export function runCommand(app: App, request: Request, name: string, raw: RawOptions): Promise<Outcome> {
  return guarded(app, name, () => {
    const command = findCommand(app, name);
    const given = Object.keys(raw);
    const unknown = given.find((option) => !Object.hasOwn(command.options, option));
    if (unknown) {
      refuse(`/${name} has no option ${quoted(unknown)}. It takes ${listed(Object.keys(command.options)) || 'none'}.`);
    }
    const gmOptions = given.filter((option) => command.options[option]?.forGm);
    return command.run(raw, createContext(app, request, { access: command.access, gmOptions }));
  });
}

export function pressButton(app: App, request: Request, id: string): Promise<Outcome> {
  const [name = '', campaignId, ...state] = id.split(':');
  return guarded(app, `${name} button`, () => {
    const buttons = app.commands.flatMap((command) => command.buttons ?? []);
    const button = buttons.find((each) => each.name === name) ?? refuseStale('the bot no longer knows it');
    return button.press(
      state,
      createContext(app, request, { access: button.access, campaignId: Number(campaignId) || 0 }),
    );
  });
}

/** Suggestions come through the same authority as the command, so one who would be refused gets none. */
export function suggestValues(
  app: App,
  request: Request,
  name: string,
  option: string,
  raw: RawOptions,
): readonly string[] {
  try {
    const { access, options } = findCommand(app, name);
    const typed = String(raw[option] ?? '').trimStart();
    return options[option]?.suggest?.(typed, createContext(app, request, { access }), raw) ?? [];
  } catch (error) {
    if (!(error instanceof Refusal)) app.report(error, `${name} autocomplete`);
    return [];
  }
}
