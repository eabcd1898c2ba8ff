import { about } from '../src/app/announce.js';
import type { Context } from '../src/app/context.js';
import { type Command, defineCommand } from '../src/app/define.js';
import { characterOption, raceOption, rulesOption, scoreOption } from '../src/app/game-options.js';
import { type Arguments, integer } from '../src/app/options.js';
import type { Outcome } from '../src/app/outcome.js';
import { secretOption, secretOrHere, UNREADABLE } from '../src/app/untracked.js';
import { CALENDARS } from '../src/calendar/built-in.js';
import type { World } from '../src/campaign/campaign.js';
import { ageOn, sheetOf } from '../src/campaign/character.js';
import { oddsForCharacter, oddsForConstitution } from '../src/campaign/odds.js';
import { findCharacter, labelOf } from '../src/campaign/roster.js';
import { raceOf } from '../src/campaign/scene.js';
import { formatNumber } from '../src/format.js';
import { LIMITS } from '../src/limits.js';
import { refuse } from '../src/refusal.js';
import { validateEnteredAge } from '../src/rules/fate-checks.js';
import { deathAgeOdds } from '../src/rules/odds/death-age-odds.js';
import type { Odds } from '../src/rules/odds/odds.js';
import { raceLabel } from '../src/rules/ruleset.js';
import { rulesetFor } from '../src/rules/rulesets/index.js';
import { oddsJson, oddsReply, type Subject } from '../src/views/odds.js';

const OPTIONS = {
  race: raceOption('For the odds of a death age: the race'),
  age: integer('The age already reached', 0, LIMITS.age),
  con: scoreOption('Constitution', 'For the odds of fate checks: Constitution at that age (default 61)'),
  rules: rulesOption("The ruleset (default: the campaign's, else the founding text's)"),
  character: characterOption('A tracked character, in place of the other options'),
  secret: secretOption,
} as const;

type Asked = Arguments<typeof OPTIONS>;

function forRace({ race: typed, age, rules }: Asked, world?: World): [Odds, Subject] {
  const ruleset = rulesetFor('deathAge', rules, world?.ruleset);
  if (!ruleset.deathAge) refuse(`${ruleset.name} uses fate checks, whose odds depend on Constitution. Add con:.`);
  if (typed === undefined) refuse('Whose odds? Give race: for a death age, con: for fate checks, or character:.');
  const race = ruleset.raceNames.get(typed);
  const name = age === undefined ? raceLabel(race) : `${raceLabel(race)}, at ${formatNumber(age)},`;
  return [deathAgeOdds(ruleset, race.livesAs, age), { name, ruleset, race: race.livesAs, age }];
}

async function forConstitution(con: number, asked: Asked, world?: World): Promise<[Odds, Subject]> {
  const ruleset = rulesetFor('fateChecks', asked.rules, world?.ruleset);
  if (!ruleset.fateChecks) refuse(`Constitution plays no part in ${ruleset.name}. Leave out con: and give race:.`);
  const age = asked.age ?? ruleset.fateChecks.firstAge;
  validateEnteredAge(ruleset, age);
  const race = ruleset.raceNames.get(asked.race ?? ruleset.raceNames.names[0] ?? '').livesAs;
  const odds = await oddsForConstitution(world?.calendar ?? CALENDARS.gregorian, ruleset, race, con, age);
  return [odds, { name: `Constitution ${con}, at ${formatNumber(age)},`, ruleset, race, age }];
}

async function forCharacter(typed: string, asked: Asked, context: Context): Promise<Outcome> {
  const extra = (['race', 'age', 'con', 'rules'] as const).find((name) => asked[name] !== undefined);
  if (extra) refuse(`A character brings their own ${extra}. Leave out ${extra}:, or leave out character:.`);
  const campaign = context.campaign();
  const character = findCharacter(campaign, context.caller.user, typed);
  const sheet = sheetOf(character);
  if (sheet.death) refuse(`${sheet.name} is dead, and has no odds until raised.`);
  const { age } = ageOn(campaign.calendar, sheet, campaign.today);
  const odds = await oddsForCharacter(campaign, sheet);
  const reply = await oddsReply(odds, {
    name: `${labelOf(sheet)}, at ${formatNumber(age)},`,
    ruleset: campaign.ruleset,
    race: raceOf(campaign, sheet),
    age,
    note: sheet.seal ? 'From the rule tables alone. The sealed fate plays no part.' : undefined,
  });
  return {
    messages: [sheet.hidden ? about(character, reply) : secretOrHere(asked.secret, reply)],
    result: oddsJson(odds),
  };
}

export const odds: Command = defineCommand({
  name: 'odds',
  description: 'How long have I got? Exact odds, with a chart',
  access: 'anywhere',
  example: 'race:human age:70',
  options: OPTIONS,
  run: async (asked, context) => {
    if (asked.character !== undefined) return forCharacter(asked.character, asked, context);
    const { world, unreadable } = context.surroundings();
    const [found, subject] =
      asked.con === undefined ? forRace(asked, world) : await forConstitution(asked.con, asked, world);
    const reply = await oddsReply(found, { ...subject, note: unreadable ? UNREADABLE : undefined });
    return { messages: [secretOrHere(asked.secret, reply)], result: oddsJson(found) };
  },
});
