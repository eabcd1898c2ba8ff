import { JOIN } from '../../src/announce/panel.js';
import { parsePartDate } from '../../src/calendar/parse-date.js';
import type { World } from '../../src/campaign/campaign.js';
import type { Form } from '../../src/form.js';
import { ensureMayAdd } from '../../src/options/joining.js';
import { inField, isAccepted, Refusal, refuse, refuseField } from '../../src/refusal.js';
import { type AgeRange, parseAge } from '../../src/rules/age-range.js';
import type { NamedRace, Race } from '../../src/rules/ruleset.js';
import { hasFateChecks } from '../../src/rules/way-of-dying.js';
import { type Button, defineForm } from '../../src/toolkit/button.js';
import { Chosen } from '../../src/toolkit/options.js';
import { SCORES_BOX, splitScores } from './scores-box.js';

const FORM: Form = {
  title: 'Add my character',
  fields: [
    { type: 'text', name: 'name', label: 'Name', required: true },
    { type: 'text', name: 'race', label: 'Race', hint: 'Such as human, gray elf or half-orc', required: true },
    { type: 'text', name: 'class', label: 'Class', hint: 'Such as fighter, or fighter/mage' },
    {
      type: 'text',
      name: 'age',
      label: 'Age or birthday',
      hint: 'Such as 25, mid 40s, a date, or 25 born 3 March. Leave it empty to have it rolled.',
    },
    SCORES_BOX,
  ],
};

/** Whether a bare number is as likely to be a year of birth as an age. */
function couldBeYear({ calendar, today }: World, typed: string): boolean {
  const { year } = calendar.yearOn(today);
  return /^\d{3,}$/.test(typed) && Number(typed) <= year && Number(typed) > year / 2;
}

/** Reads the form's box for an age or a birthday: "25", "3 March 1625", "born 1625", or "25, born 3 March". */
function ageAndBirthday(world: World, race: Race, typed: string): { age?: AgeRange; birthday?: string } {
  const readAge = (text: string): AgeRange => parseAge(world.ruleset, race, text);
  const [, age, birthday] = /^(.*?)[\s,;(]*\b(?:born\b|b\.)(?: on| in)? ?(.+?)\)?$/i.exec(typed) ?? [];
  if (birthday) return { age: age ? readAge(age) : undefined, birthday };
  if (couldBeYear(world, typed))
    refuse(`${typed} could be a year or an age. Write “born ${typed}” or “aged ${typed}”.`);
  const isDate = isAccepted(() => parsePartDate(world.calendar, typed, world.today)) || /\d\D+\d/.test(typed);
  return isDate && !isAccepted(() => readAge(typed)) ? { birthday: typed } : { age: readAge(typed) };
}

function raceTyped({ ruleset }: World, typed: string): NamedRace {
  try {
    return ruleset.raceNames.get(typed);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return refuseField('race', `${error.message} For a race that the rules lack, use /character add with livesas:.`);
  }
}

export const joinForm: Button = defineForm(
  JOIN,
  'member',
  async (_state, context) => {
    const campaign = await context.campaign();
    ensureMayAdd(campaign, context.caller);
    const needsCon = hasFateChecks(campaign.ruleset);
    return {
      ...FORM,
      fields: FORM.fields.map((field) =>
        field === SCORES_BOX
          ? { ...field, required: needsCon, label: needsCon ? 'Scores (Con at least)' : field.label }
          : field,
      ),
    };
  },
  async (_state, context, { name, race, class: classes, age: typed, scores }) => {
    const campaign = await context.campaign();
    const { livesAs, startsAs } = raceTyped(campaign, String(race ?? ''));
    if (!typed && !classes && !startsAs.startingAge)
      refuseField('age', 'is empty. Give an age, or a class to roll one from.');
    const { age, birthday } = typed ? inField('age', () => ageAndBirthday(campaign, livesAs, String(typed))) : {};
    return context.run('character add', {
      name,
      race,
      class: classes,
      age: age && new Chosen(age),
      birthday,
      ...splitScores(scores),
    });
  },
);
