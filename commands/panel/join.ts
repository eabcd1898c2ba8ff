import { JOIN_BUTTON } from '../../src/announce/panel.js';
import { parsePartialDate } from '../../src/calendar/partial-dates.js';
import { isGm, type World } from '../../src/campaign/campaign.js';
import {
  formatNumber,
  groupBy,
  isAccepted,
  Refusal,
  RefusalWithControls,
  refuse,
  refuseField,
  withRefusalsInField,
} from '../../src/common/index.js';
import { type FormField, requiredField, textField } from '../../src/form.js';
import { MAX_SUGGESTIONS } from '../../src/input/name-lookup.js';
import { ensureMayAddCharacter } from '../../src/options/characters.js';
import { type AgeRange, parseAge } from '../../src/rules/age-range.js';
import { categoryBoundaries } from '../../src/rules/categories.js';
import { AGELESS } from '../../src/rules/lifespan.js';
import type { NamedRace, Race, Ruleset } from '../../src/rules/ruleset.js';
import { hasFateChecks } from '../../src/rules/way-of-dying.js';
import { type Button, defineForm } from '../../src/toolkit/button.js';
import { ResolvedValue } from '../../src/toolkit/request.js';
import { SCORES_BOX, splitScores } from './scores-box.js';

const FIELDS: readonly FormField[] = [
  requiredField(textField('name', 'Name')),
  requiredField(textField('race', 'Race', 'Such as human, wood elf or halfling')),
  textField('class', 'Class', 'Such as fighter, or fighter/cleric'),
  textField(
    'age',
    'Age or birthday',
    'Such as 25, mid 40s, a date, or 25 born 3 March. Leave it empty to have it rolled.',
  ),
];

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
  const isDate = isAccepted(() => parsePartialDate(world.calendar, typed, world.today)) || /\d\D+\d/.test(typed);
  return isDate && !isAccepted(() => readAge(typed)) ? { birthday: typed } : { age: readAge(typed) };
}

/** Lists the lifespans for a menu. If there are too many, races with the same ages are offered only once. */
function lifespansOffered({ races }: Ruleset): Race[] {
  const mortal = races.filter(({ ageless }) => !ageless);
  const distinct = [...groupBy(mortal, (race) => categoryBoundaries(race).join()).values()].map(
    ([first]) => first as Race,
  );
  return [...(mortal.length < MAX_SUGGESTIONS ? mortal : distinct).slice(0, MAX_SUGGESTIONS - 1), AGELESS];
}

function parseRace(world: World, typed: string): NamedRace {
  const { ruleset } = world;
  try {
    return ruleset.raceNames.get(typed);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const options = lifespansOffered(ruleset).map(({ name, old }) => ({
      value: name,
      label: old ? `${name} (${ruleset.categories.old.name} at ${formatNumber(old.from)})` : name,
    }));
    // The menu needs a suffix, because the Try again button has the form's id and a message's ids must all differ.
    const menu = { id: `${JOIN_BUTTON.id(world, {})}:livesas`, placeholder: 'It lives as…', options };
    throw new RefusalWithControls(
      `race: ${error.message} To keep it as typed, choose below the race whose ages it has.`,
      { menu },
    );
  }
}

export const joinForm: Button = defineForm(
  JOIN_BUTTON,
  'member',
  (_state, campaign, context) => {
    ensureMayAddCharacter(campaign, context.caller);
    const needsCon = hasFateChecks(campaign.ruleset) && campaign.ruleset.oldAge;
    const scores = { ...SCORES_BOX, required: needsCon, label: needsCon ? 'Scores (Con at least)' : SCORES_BOX.label };
    return { title: 'Add my character', fields: [...FIELDS, scores] };
  },
  (_state, campaign, context, { name, race, class: classes, age: typed, scores, choice: livesas }) => {
    const { user } = context.caller;
    const { livesAs, startsAs } = parseRace(campaign, String(livesas ?? race ?? ''));
    if (!typed && livesAs.ageless)
      refuseField('age', 'is empty. The ageless have no starting age to roll, so give one.');
    if (!typed && !classes && !startsAs.startingAge)
      refuseField('age', 'is empty. Give an age, or a class to roll one from.');
    const { age, birthday } = typed
      ? withRefusalsInField('age', () => ageAndBirthday(campaign, livesAs, String(typed)))
      : {};
    return context.run('character add', {
      name,
      race,
      livesas,
      class: classes,
      age: age && new ResolvedValue(age),
      birthday,
      // A GM becomes the player of a character that they add here, but only if another GM can keep its fate from them.
      player: isGm(campaign, user) && campaign.gms.length > 1 ? user : undefined,
      ...splitScores(scores),
    });
  },
);
