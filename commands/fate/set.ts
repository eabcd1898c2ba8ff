import { announceCharacterChange } from '../../src/announce/announce.js';
import { toGms } from '../../src/announce/secrets.js';
import { parseDate } from '../../src/calendar/parse-date.js';
import type { Campaign } from '../../src/campaign/campaign.js';
import { characterById } from '../../src/campaign/cast.js';
import { changeCharacters } from '../../src/campaign/change.js';
import type { Character } from '../../src/campaign/character.js';
import { findCharacter } from '../../src/campaign/characters/find.js';
import { diceInNews } from '../../src/campaign/events.js';
import { setFate } from '../../src/campaign/mortality/death-age.js';
import { setPendingCheck } from '../../src/campaign/mortality/fate-checks.js';
import { isFateHiddenFromGm } from '../../src/campaign/permissions.js';
import { compact, LIMITS, readField, refuse } from '../../src/common/index.js';
import { readDayOfYear } from '../../src/options/character-fields.js';
import { ONE_CHARACTER } from '../../src/options/characters.js';
import { dateOption } from '../../src/options/dates.js';
import { checkLineOption, diceOption } from '../../src/options/rules.js';
import { byWayOfDying } from '../../src/rules/way-of-dying.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import type { AnswerWithWrite, Context } from '../../src/toolkit/context.js';
import { type ArgumentsOf, integer, secret } from '../../src/toolkit/options.js';
import { toCaller } from '../../src/toolkit/outcome.js';
import { fateJson } from '../../src/views/characters/fates.js';
import { secretNewsReply } from '../../src/views/news/events.js';

const OPTIONS = {
  character: ONE_CHARACTER,
  age: secret(integer('The secret death age', 1, LIMITS.age)),
  day: secret(dateOption('The secret day of death, such as 31 October')),
  dice: secret(diceOption('Or your own dice for the death-age roll, such as 72 2 3 73')),
  line: checkLineOption('The number of the next fate check: 1 for the first'),
  date: dateOption('The date of the next fate check'),
} as const;

type Args = ArgumentsOf<typeof OPTIONS>;

function setCheck(context: Context, before: Campaign, character: Character, args: Args): AnswerWithWrite {
  const { age, day, dice, line, date } = args;
  if ((age ?? day ?? dice) !== undefined || (line ?? date) === undefined) {
    refuse('This campaign uses fate checks. Give line: or date:, and no age, day or dice.');
  }
  const due = readField('date', date, (typed) => parseDate(before.calendar, typed));
  const change = changeCharacters(before, [character], 'setCheck', (draft) => setPendingCheck(draft, line, due));
  return announceCharacterChange(context, change, character.name);
}

function setSealedFate(context: Context, before: Campaign, character: Character, args: Args): AnswerWithWrite {
  const { age, day, dice, line, date } = args;
  if ((line ?? date) !== undefined || (age ?? day ?? dice) === undefined) {
    refuse('This campaign uses a death age. Give age:, day: or dice:, and no line or date.');
  }
  const change = setFate(before, character, { age, day: readDayOfYear(before, 'day', day) }, dice);
  const { campaign, news } = change;
  const fate = fateJson(campaign, characterById(campaign, character.id) as Character);
  return {
    write: change,
    // A GM is not usually told their own character's fate, but a GM who sets that fate is shown the result.
    messages: compact([
      isFateHiddenFromGm(campaign, context.caller.user, character) &&
        toCaller(secretNewsReply(campaign, news, [], character.party)),
      ...toGms(context, campaign, news),
    ]),
    result: { fates: [fate] },
    dice: diceInNews(news),
  };
}

export const set: Command = defineCommand({
  name: 'fate set',
  description: "Set a character's secret fate, or their next fate check",
  access: 'gm',
  example: 'character:Aldric day:31 October',
  options: OPTIONS,
  change: (args, campaign, context) => {
    const character = findCharacter(campaign, context.caller.user, args.character);
    return byWayOfDying(character, {
      deathAge: () => setSealedFate(context, campaign, character, args),
      fateChecks: () => setCheck(context, campaign, character, args),
      never: () => refuse(`${character.name} does not die of age, and so has no fate or check to set.`),
    });
  },
});
