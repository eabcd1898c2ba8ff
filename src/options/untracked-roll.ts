import { CALENDARS } from '../calendar/built-in.js';
import { compact } from '../common/index.js';
import { enteredDice } from '../dice/entered.js';
import { type DiceRoll, type Roller, randomSeed, seededRoller } from '../dice/roller.js';
import { notes, type PublicReply } from '../reply.js';
import type { RulesetId } from '../rules/ruleset.js';
import type { RuleKind } from '../rules/rulesets/index.js';
import type { Context } from '../toolkit/context.js';
import { type ArgumentsOf, flag, freeText, text } from '../toolkit/options.js';
import type { Answer, Message } from '../toolkit/outcome.js';
import type { CalendarAndRules } from '../views/roll-steps.js';
import { oldAgeOffNote } from '../views/rolls.js';
import { calendarOption } from './dates.js';
import { diceOption, rulesetForRace } from './rules.js';

export const secretOption = flag('Only you see it, with a copy in your DMs and a button to show the table');

export const ROLL_OPTIONS = {
  label: freeText('A few words on what the roll is for', { maxLength: 100 }),
  secret: secretOption,
  dice: diceOption(),
  seed: text('Replays the roll that has this seed in its footer', { maxLength: 100 }),
  calendar: calendarOption("The calendar for dates (default: the campaign's, else Gregorian)"),
} as const;

export interface RollContext extends CalendarAndRules {
  readonly roller: Roller;
}

export interface UntrackedResult {
  readonly reply: PublicReply;
  readonly result: object;
}

export const UNREADABLE_CAMPAIGN_NOTE =
  "The campaign's records cannot be read just now, so its rules and calendar were not used.";

export function rollMessage(secret: boolean | undefined, reply: PublicReply): Message {
  return secret ? { to: 'roller', reply } : { to: 'here', reply, isRoll: true };
}

/** Reads a typed seed. If it was copied from a footer it may start with "seed ", and a phone may capitalise it. */
function seedFrom(typed: string): string {
  return /^(?:seed )?`?([0-9a-f]{12})`?$/i.exec(typed)?.[1]?.toLowerCase() ?? typed;
}

/** Rolls something that no campaign records, with the dice, seed, label and secrecy that all such rolls share. */
export function rollUntracked(
  rule: RuleKind,
  args: ArgumentsOf<typeof ROLL_OPTIONS> & { readonly rules?: RulesetId; readonly race?: string },
  context: Context,
  roll: (setting: RollContext) => UntrackedResult,
): Answer {
  const { world, unreadable } = context.currentWorld();
  const ruleset = rulesetForRace(rule.toLowerCase(), rule, args, world);
  const calendar = args.calendar ? CALENDARS[args.calendar] : (world?.calendar ?? CALENDARS.gregorian);
  const replay = args.seed !== undefined;
  const seed = args.seed === undefined ? randomSeed() : seedFrom(args.seed);
  const entered = enteredDice(args.dice);
  const source = entered.before(seededRoller(seed));
  const dice: DiceRoll[] = [];
  const roller: Roller = (count, sides) => {
    const thrown = source(count, sides);
    dice.push(thrown);
    return thrown;
  };

  const { reply, result } = roll({ roller, ruleset, calendar });
  entered.finish();
  const footer = [ruleset.name, `${replay ? 'replay of ' : ''}seed ${seed}`, world && 'does not affect the campaign'];
  const shown: PublicReply = {
    ...reply,
    title: replay ? `Replay: ${reply.title}` : reply.title,
    body: [
      ...compact([args.label && `For: ${args.label}`]),
      ...reply.body,
      ...notes(
        replay && 'This repeats an earlier roll from its seed. It is not a new roll.',
        unreadable && UNREADABLE_CAMPAIGN_NOTE,
        rule !== 'startingAge' && oldAgeOffNote(ruleset),
      ),
    ],
    footer: footer.filter(Boolean).join(' · '),
  };
  return { messages: [rollMessage(args.secret, shown)], result: { ...result, seed, rules: ruleset.id }, dice };
}
