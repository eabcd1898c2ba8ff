import { CALENDAR_IDS, CALENDARS, type CalendarId } from '../calendar/built-in.js';
import { suggestDate } from '../calendar/parse-date.js';
import { isGm } from '../campaign/campaign.js';
import type { Who } from '../campaign/cast.js';
import { ensureNoNamesake, knownTo, labelsOf, namesHidden } from '../campaign/cast.js';
import type { Character } from '../campaign/character.js';
import { refuseUnknown, suggest, suggestLast, typedFirst } from '../input/name-lookup.js';
import { keyOf } from '../input/normalise.js';
import { LIMITS } from '../limits.js';
import { refuseField } from '../refusal.js';
import { CLASS_SEPARATORS, classesFor } from '../rules/class-names.js';
import { type MortalityRules, mortalityLabel, RULESET_IDS, type Ruleset, type RulesetId } from '../rules/ruleset.js';
import { RULESETS } from '../rules/rulesets/index.js';
import { parseStrength, type Scores } from '../rules/scores.js';
import type { Listing } from '../store/listings.js';
import type { Context } from '../toolkit/context.js';
import type { RawValue } from '../toolkit/options.js';
import { type Arguments, Chosen, choice, integer, type Option, type RawOptions, text } from '../toolkit/options.js';
import { requireWorker } from '../workload.js';

export function rulesOption(description: string, only?: MortalityRules['kind']): Option<RulesetId> {
  const ids = RULESET_IDS.filter((id) => !only || RULESETS[id].mortality.kind === only);
  const option = choice(
    description,
    ids.map((id) => [id, `${RULESETS[id].name}: ${mortalityLabel(RULESETS[id])}`]),
  );
  const read = (raw: RawValue, name: string): RulesetId =>
    /^\s*osric/i.test(String(raw))
      ? refuseField(name, 'OSRIC is not built in. The nearest is 1e.')
      : option.read(raw, name);
  return { ...option, read };
}

export function calendarOption(description: string): Option<CalendarId> {
  return choice(
    description,
    CALENDAR_IDS.map((id) => [id, CALENDARS[id].name]),
  );
}

function rulesetInUse(context: Context, others: RawOptions): Ruleset {
  const asked = RULESET_IDS.find((id) => id === others.rules);
  return asked ? RULESETS[asked] : (context.nearby().world?.ruleset ?? RULESETS.myworld);
}

export function raceOption(description: string): Option<string> {
  return text(description, {
    suggest: (typed, context, others) => suggest(typed, rulesetInUse(context, others).raceNames.names),
  });
}

/** With `anyClass`, one that the rules lack will do as well. */
export function classOption(description: string, anyClass: boolean = false): Option<string> {
  return text(description, {
    suggest: (typed, context, others) => {
      const ruleset = rulesetInUse(context, others);
      const race = ruleset.raceNames.find(String(others.livesas ?? others.race ?? '').slice(0, 100));
      const found = suggestLast(typed, classesFor(ruleset, race), CLASS_SEPARATORS);
      const isBegun = found.some((name) => keyOf(name).startsWith(keyOf(typed)));
      return anyClass && !isBegun ? typedFirst(typed, found) : found;
    },
  });
}

/** A date or a day of the year. It is read by the handler, which knows the calendar. */
export function dateOption(description: string, useCampaign: boolean = true): Option<string> {
  return text(description, {
    suggest: (typed, context, others) => {
      const asked = CALENDAR_IDS.find((id) => id === others.calendar);
      const world = asked || !useCampaign ? undefined : context.nearby().world;
      return suggestDate(world?.calendar ?? CALENDARS[asked ?? 'gregorian'], typed, world?.today);
    },
  });
}

const LONGEST_LIST = 6000;
const LONGEST_LIGHT_LIST = 30;

/** `own` suggests only the characters that the caller may change; `several` also takes a list with commas. */
export function characterOption(description: string, which: 'any' | 'own' | 'several' = 'any'): Option<Who> {
  const option = text(description, {
    longest: which === 'several' ? LONGEST_LIST : undefined,
    suggest: async (typed, context) => {
      const campaign = await context.campaign();
      const { user } = context.caller;
      const gm = isGm(campaign, user);
      const known = knownTo(campaign, user);
      const names = labelsOf(which === 'any' || gm ? known : known.filter(({ player }) => player === user));
      return which === 'several' ? suggestLast(typed, names, /,/) : suggest(typed, names);
    },
  });
  return {
    ...option,
    isSecret: (who, campaign) => campaign !== undefined && namesHidden(campaign, who),
    ensureClear: (who, campaign, caller) => {
      const isTyped = typeof who === 'string';
      if ((isTyped ? who.split(',') : who).length > LONGEST_LIGHT_LIST) requireWorker();
      if (isTyped && isGm(campaign, caller.user) && !caller.frontEnd.runsScripts) ensureNoNamesake(campaign, who);
    },
  };
}

/** A button's value for a character option. */
export function chosenCharacters(...characters: readonly Pick<Character, 'id'>[]): Chosen {
  return new Chosen(characters.map(({ id }) => ({ id })) satisfies Who);
}

export function diceOption(
  description: string = 'Faces rolled at the table, in the order used, such as 11 3',
): Option<string> {
  return text(description, { longest: 2000 });
}

export function scoreOption(ability: string, description: string = ability): Option<number> {
  return integer(description, 1, LIMITS.score, `the ${ability} score, a whole number`);
}

export function lineOption(description: string): Option<number> {
  return integer(description, 1, 1000, 'a line');
}

export const SCORE_OPTIONS = {
  str: text('Strength, such as 16 or 18/76'),
  dex: scoreOption('Dexterity'),
  con: scoreOption('Constitution'),
  int: scoreOption('Intelligence'),
  wis: scoreOption('Wisdom'),
  cha: scoreOption('Charisma'),
} as const;

/** Just the scores that were given. */
export function scoresFrom({ str, dex, con, int, wis, cha }: Partial<Arguments<typeof SCORE_OPTIONS>>): Scores {
  const given = Object.entries({ dex, con, int, wis, cha }).filter(([, score]) => score !== undefined);
  return { ...(str === undefined ? {} : parseStrength(str)), ...Object.fromEntries(given) };
}

/** The request, about the campaign with this name. */
export function contextNamed(context: Context, candidates: readonly Listing[], typed: string): Context {
  const key = keyOf(typed);
  const chosen = candidates.find(({ name }) => keyOf(name) === key);
  return context.about(
    chosen?.id ??
      refuseUnknown(
        'campaign',
        typed,
        candidates.map(({ name }) => name),
      ),
  );
}
