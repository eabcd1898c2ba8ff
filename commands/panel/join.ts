import { ensureMayAdd } from '../../src/app/authority.js';
import type { Button } from '../../src/app/button.js';
import { defineForm } from '../../src/app/button.js';
import { JOIN } from '../../src/app/panel.js';
import { parsePartDate } from '../../src/calendar/parse-date.js';
import type { World } from '../../src/campaign/campaign.js';
import type { Form } from '../../src/form.js';
import { inField, Refusal, refuseField } from '../../src/refusal.js';
import type { AgeRange } from '../../src/rules/age-range.js';
import { parseAge } from '../../src/rules/age-range.js';
import type { Race } from '../../src/rules/ruleset.js';
import { add, addFromForm } from '../character/add.js';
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
      hint: 'Such as 25, mid 40s, or a date. Leave it empty to have it rolled.',
    },
    SCORES_BOX,
  ],
};

/** A bare number is an age. "Born 1590", a year with its era, and anything with a month are birthdays. */
function ageOrBirthday(world: World, race: Race, typed: string): { age?: AgeRange; birthday?: string } {
  const born = typed.replace(/^(born|b\.) ?/i, '');
  const faults: string[] = [];
  const readings = [
    () => born === typed && { age: parseAge(world.ruleset, race, typed) },
    () => parsePartDate(world.calendar, born, world.today) && { birthday: born },
  ];
  for (const read of readings) {
    try {
      const found = read();
      if (found) return found;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      faults.push(error.message);
    }
  }
  return refuseField('age', faults.join(' As a birthday: '));
}

export const joinForm: Button = defineForm(
  JOIN,
  add,
  async (_state, context) => {
    const campaign = await context.campaign();
    ensureMayAdd(campaign, context.caller);
    const needsCon = campaign.ruleset.mortality.kind === 'fateChecks';
    return {
      ...FORM,
      fields: FORM.fields.map((field) => (field === SCORES_BOX ? { ...field, required: needsCon } : field)),
    };
  },
  async (_state, context, { name, race, class: classes, age: typed, scores }) => {
    const campaign = await context.campaign();
    const { livesAs } = inField('race', () => campaign.ruleset.raceNames.get(String(race ?? '')));
    const { age, birthday } = typed ? ageOrBirthday(campaign, livesAs, String(typed)) : {};
    return addFromForm(context, { name, race, class: classes, birthday, ...splitScores(scores) }, age);
  },
);
