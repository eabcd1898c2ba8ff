import { announceFor, diceIn, toGms } from '../../src/app/announce.js';
import { type Command, defineCommand } from '../../src/app/define.js';
import { characterOption, dateOption, diceOption, lineOption } from '../../src/app/game-options.js';
import { integer, required } from '../../src/app/options.js';
import { parseDate, parseDayOfYear } from '../../src/calendar/parse-date.js';
import { setPendingCheck } from '../../src/campaign/checks.js';
import { findCharacter } from '../../src/campaign/roster.js';
import { setFate } from '../../src/campaign/set-fate.js';
import { LIMITS } from '../../src/limits.js';
import { refuse } from '../../src/refusal.js';
import { fateJson } from '../../src/views/fates.js';

export const set: Command = defineCommand({
  name: 'fate set',
  description: "Set a character's secret fate, or their pending check",
  access: 'gm',
  example: 'character:Aldric day:31 October',
  options: {
    character: required(characterOption('The character')),
    age: integer('The secret death age', 1, LIMITS.age),
    day: dateOption('The secret day of death, such as 31 October'),
    dice: diceOption('Or your own faces for the death-age roll, such as 72 2 3 73'),
    line: lineOption("The pending check's line"),
    date: dateOption("The pending check's date"),
  },
  run: ({ age, day, dice, line, date, ...args }, context) =>
    context.change((campaign) => {
      const { calendar } = campaign;
      const character = findCharacter(campaign, context.caller.user, args.character);
      const setsFate = (age ?? day ?? dice) !== undefined;
      const setsCheck = (line ?? date) !== undefined;
      if (character.fate && (setsCheck || !setsFate))
        refuse('This campaign uses a death age. Give age:, day: or dice:, and no line or date.');
      if (character.checks && (setsFate || !setsCheck))
        refuse('This campaign uses fate checks. Give line: or date:, and no age, day or dice.');

      if (setsCheck) {
        const change = setPendingCheck(
          campaign,
          character,
          line,
          date === undefined ? undefined : parseDate(calendar, date),
        );
        return announceFor(context, change, [character.id], character.name);
      }
      const change = setFate(
        campaign,
        character,
        { age, day: day === undefined ? undefined : parseDayOfYear(calendar, day) },
        dice,
      );
      const fates = change.campaign.characters
        .filter(({ id }) => id === character.id)
        .map((each) => fateJson(change.campaign, each));
      return {
        change,
        messages: toGms(context, change.campaign, change.happenings),
        result: { ...fates[0], fates },
        dice: diceIn(change.happenings.map(({ entry }) => entry)),
      };
    }),
});
