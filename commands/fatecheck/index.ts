import { findCharacter } from '../../src/campaign/find-characters.js';
import { characterOption } from '../../src/options/characters.js';
import { dateOption } from '../../src/options/dates.js';
import { lineOption } from '../../src/options/rules.js';
import { scoreOption } from '../../src/options/scores.js';
import { ROLL_OPTIONS, rollUntracked } from '../../src/options/untracked-roll.js';
import { refuse } from '../../src/refusal.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { autoButton, checkButton, hasDueCheck, onlyDueCheck, rollTrackedCheck, withDueCheckNoted } from './tracked.js';
import { rollUntrackedCheck } from './untracked.js';

const UNTRACKED_ONLY = ['line', 'date', 'seed', 'secret', 'calendar'] as const;

export const fatecheck: Command = defineCommand({
  name: 'fatecheck',
  description: 'Roll a fate check: does old age take the character today?',
  access: 'anywhere',
  example: 'con:14 date:25 July 1653',
  options: {
    con: scoreOption('Constitution', 'Present Constitution. If your check is due, it must match the sheet'),
    line: lineOption('The line that set this check (default 1)'),
    date: dateOption("This check's date, so that the next can be dated"),
    character: characterOption('A tracked character whose check is due', 'own'),
    ...ROLL_OPTIONS,
  },
  buttons: [checkButton, autoButton],
  run: async (args, context) => {
    const { user } = context.caller;
    const untracked = UNTRACKED_ONLY.find((name) => args[name] !== undefined && args[name] !== false);
    const hasOwnFigures = args.con !== undefined && args.dice !== undefined;
    if (args.character === undefined && (untracked || hasOwnFigures || !(await hasDueCheck(context)))) {
      return withDueCheckNoted(
        context,
        rollUntracked('fateChecks', args, context, (setting) => rollUntrackedCheck(setting, args)),
      );
    }
    if (untracked) refuse(`A tracked check takes no ${untracked}: the campaign keeps all that. Leave it out.`);
    return context.change((campaign) => {
      const character = args.character ? findCharacter(campaign, user, args.character) : onlyDueCheck(campaign, user);
      return rollTrackedCheck(context, campaign, character, args);
    });
  },
});
