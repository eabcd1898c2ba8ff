import { announceFor } from '../../src/announce/announce.js';
import { toGms } from '../../src/announce/secrets.js';
import { parseDate } from '../../src/calendar/parse-date.js';
import { changeOne } from '../../src/campaign/change.js';
import { diceIn } from '../../src/campaign/events.js';
import { setPendingCheck } from '../../src/campaign/mortality/due-check.js';
import { setFate } from '../../src/campaign/mortality/set-fate.js';
import { LIMITS } from '../../src/limits.js';
import { readDayOfYear } from '../../src/options/character-fields.js';
import { changeCharacter, characterOption } from '../../src/options/characters.js';
import { dateOption } from '../../src/options/dates.js';
import { diceOption, lineOption } from '../../src/options/rules.js';
import { readField, refuse } from '../../src/refusal.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { integer, required, secret } from '../../src/toolkit/options.js';
import { fateJson } from '../../src/views/fates.js';

export const set: Command = defineCommand({
  name: 'fate set',
  description: "Set a character's secret fate, or their pending check",
  access: 'gm',
  example: 'character:Aldric day:31 October',
  options: {
    character: required(characterOption('The character')),
    age: secret(integer('The secret death age', 1, LIMITS.age)),
    day: secret(dateOption('The secret day of death, such as 31 October')),
    dice: secret(diceOption('Or your own faces for the death-age roll, such as 72 2 3 73')),
    line: lineOption("The pending check's line"),
    date: dateOption("The pending check's date"),
  },
  run: ({ age, day, dice, line, date, ...args }, context) =>
    changeCharacter(context, args.character, (before, character) => {
      const setsFate = (age ?? day ?? dice) !== undefined;
      const setsCheck = (line ?? date) !== undefined;
      if (character.mortality.kind === 'fateChecks') {
        if (setsFate || !setsCheck)
          refuse('This campaign uses fate checks. Give line: or date:, and no age, day or dice.');
        const due = readField('date', date, (typed) => parseDate(before.calendar, typed));
        return announceFor(
          context,
          changeOne(before, character, 'setCheck', (draft) => setPendingCheck(draft, line, due)),
          character.name,
        );
      }
      if (setsCheck || !setsFate)
        refuse('This campaign uses a death age. Give age:, day: or dice:, and no line or date.');
      const change = setFate(before, character, { age, day: readDayOfYear(before, 'day', day) }, dice);
      const { campaign, news } = change;
      const fates = campaign.characters.filter(({ id }) => id === character.id).map((each) => fateJson(campaign, each));
      return {
        write: change,
        messages: toGms(context, campaign, news),
        result: { ...fates[0], fates },
        dice: diceIn(news.map(({ event }) => event)),
      };
    }),
});
