import { CALENDARS } from '../src/calendar/built-in.js';
import type { World } from '../src/campaign/campaign.js';
import { type CharacterRefs, findCharacter } from '../src/campaign/characters/find.js';
import { wayOfDying } from '../src/campaign/mortality/index.js';
import { isVisible, sheetOf, tableView } from '../src/campaign/table-view.js';
import { formatNumber, LIMITS, refuse, requireWorker } from '../src/common/index.js';
import { scoreOption } from '../src/options/character-fields.js';
import { characterOption } from '../src/options/characters.js';
import { raceOption, rulesetForRace, rulesOption } from '../src/options/rules.js';
import { rollMessage, secretOption, UNREADABLE_CAMPAIGN_NOTE } from '../src/options/untracked-roll.js';
import { refuseAgeless } from '../src/rules/death-age.js';
import { validateEnteredAge } from '../src/rules/fate-checks.js';
import { fateCheckOdds, subjectWithConstitution } from '../src/rules/odds/fate-check-odds.js';
import { deathAgeOdds, type Odds } from '../src/rules/odds/odds.js';
import { raceLabel } from '../src/rules/ruleset.js';
import { rulesetFor } from '../src/rules/rulesets/index.js';
import { byWayOfDying, findFateCheckRules } from '../src/rules/way-of-dying.js';
import { type Command, defineCommand } from '../src/toolkit/command.js';
import type { Context } from '../src/toolkit/context.js';
import { type ArgumentsOf, integer } from '../src/toolkit/options.js';
import { type Answer, toCaller } from '../src/toolkit/outcome.js';
import { type OddsSubject, oddsJson, oddsReply, sheetOddsReply } from '../src/views/pictures/odds.js';

const OPTIONS = {
  race: raceOption('For the odds of a death age: the race'),
  age: integer('The age already reached', 0, LIMITS.age),
  con: scoreOption('Constitution', 'For the odds of fate checks: Constitution at that age (default 61)'),
  rules: rulesOption("The ruleset (default: the campaign's, else MyWorld or Tao of D&D)"),
  character: characterOption('A character in the campaign, in place of the other options'),
  secret: secretOption,
} as const;

type OddsArguments = ArgumentsOf<typeof OPTIONS>;

function oddsForRace({ race: typed, age, rules }: OddsArguments, world?: World): [Odds, OddsSubject] {
  const ruleset = rulesetForRace('odds', 'deathAge', { race: typed, rules }, world);
  byWayOfDying(ruleset, {
    deathAge: () => undefined,
    fateChecks: () => refuse(`${ruleset.name} uses fate checks, whose odds depend on Constitution. Add con:.`),
  });
  if (typed === undefined) refuse('Whose odds? Give race: for a death age, con: for fate checks, or character:.');
  const race = ruleset.raceNames.get(typed);
  const name = age === undefined ? raceLabel(race) : `${raceLabel(race)}, at ${formatNumber(age)},`;
  requireWorker();
  return [deathAgeOdds(ruleset, race.livesAs, age), { name, ruleset, race: race.livesAs, age }];
}

function oddsForConstitution(con: number, asked: OddsArguments, world?: World): [Odds, OddsSubject] {
  const ruleset = rulesetFor('fateChecks', asked.rules, world?.ruleset);
  const rules = findFateCheckRules(ruleset);
  if (!rules) refuse(`Constitution plays no part in ${ruleset.name}. Leave out con: and give race:.`);
  const age = asked.age ?? rules.firstAge;
  const race = ruleset.raceNames.get(asked.race ?? ruleset.raceNames.names[0] ?? '').livesAs;
  if (race.ageless) refuseAgeless(race);
  // The odds assume that checks are made, even if this campaign has turned old age off.
  validateEnteredAge({ ...ruleset, oldAge: true }, race, age);
  const calendar = world?.calendar ?? CALENDARS.gregorian;
  requireWorker();
  const odds = fateCheckOdds(calendar, rules, subjectWithConstitution(calendar, ruleset, race, con, age));
  return [odds, { name: `Someone of ${formatNumber(age)} with Constitution ${con}`, ruleset, race, age }];
}

async function answerForCharacter(who: CharacterRefs, asked: OddsArguments, context: Context): Promise<Answer> {
  const extra = (['race', 'age', 'con', 'rules'] as const).find((name) => asked[name] !== undefined);
  if (extra) refuse(`The bot already knows that character's ${extra}. Leave out ${extra}:, or leave out character:.`);
  const campaign = await context.campaign();
  const table = tableView(campaign);
  const sheet = sheetOf(findCharacter(campaign, context.caller.user, who));
  if (sheet.death) refuse(`${sheet.name} is dead, and has no odds until raised.`);
  requireWorker();
  const odds = wayOfDying(sheet).odds(table, sheet);
  const message = isVisible(sheet)
    ? rollMessage(asked.secret, await sheetOddsReply(table, sheet, odds))
    : toCaller(await sheetOddsReply(table, sheet, odds));
  return { messages: [message], result: oddsJson(odds) };
}

export const odds: Command = defineCommand({
  name: 'odds',
  description: 'How long have I got? Exact odds, with a chart',
  access: 'anywhere',
  example: 'race:human age:70',
  options: OPTIONS,
  run: async (asked, context) => {
    if (asked.character !== undefined) return answerForCharacter(asked.character, asked, context);
    const { world, unreadable } = context.currentWorld();
    const [found, subject] =
      asked.con === undefined ? oddsForRace(asked, world) : oddsForConstitution(asked.con, asked, world);
    const reply = await oddsReply(found, { ...subject, note: unreadable ? UNREADABLE_CAMPAIGN_NOTE : undefined });
    return { messages: [rollMessage(asked.secret, reply)], result: oddsJson(found) };
  },
});
