import { pluralise, refuseField, withRefusalsInField } from '../../src/common/index.js';
import { type FormField, textField } from '../../src/form.js';
import { foldNumbers, quoted } from '../../src/input/normalise.js';
import { ABILITIES, type AbilityName } from '../../src/rules/ruleset.js';
import type { RawValue } from '../../src/toolkit/request.js';

const HINT = 'Name each, as in Str 16 Con 14; or give all six as Str Dex Con Int Wis Cha.';
export const SCORES_BOX: FormField = textField('scores', 'Scores', HINT);

const SCORE = String.raw`\d+(?:\/\d+%?|\(\d+\))?`;
const NAME_THEN_SCORE = new RegExp(String.raw`([a-z]+)[\s.:=]*(${SCORE})`, 'g');
const SCORE_THEN_NAME = new RegExp(String.raw`(${SCORE})\s*([a-z]+)`, 'g');
const ABILITY_NAMES = ['strength', 'dexterity', 'constitution', 'intelligence', 'wisdom', 'charisma'];

function abilityCalled(word: string): AbilityName {
  const [only, another] = ABILITIES.filter((_, index) =>
    ABILITY_NAMES[index]?.startsWith(word.replace(/^chr$/, 'cha')),
  );
  return only && !another
    ? only
    : refuseField('scores', `${quoted(word)} is not one ability. Use Str, Dex, Con, Int, Wis and Cha.`);
}

/** Splits the text of the scores box into the six score options, which are then parsed as usual. */
export function splitScores(box: RawValue | undefined): Partial<Record<AbilityName, string>> {
  if (box === undefined) return {};
  const plain = withRefusalsInField('scores', () => foldNumbers(String(box))).replace(/\(\s*[+-]\d\)/g, '');
  // If the text also has "Ch" for Charisma, a bare "C" can only mean Constitution.
  const text = /\bch/.test(plain) ? plain.replace(/\bc(?![a-z])/, 'con') : plain;
  const isNameFirst = /^\W*[a-z]/.test(text);
  const pattern = isNameFirst ? NAME_THEN_SCORE : SCORE_THEN_NAME;
  if (/[a-z]/.test(text)) {
    const pairs = [...text.matchAll(pattern)].map(([, first = '', second = '']) =>
      isNameFirst ? [abilityCalled(first), second] : [abilityCalled(second), first],
    );
    const scores = Object.fromEntries(pairs);
    const isWhole = !/\w/.test(text.replace(pattern, '')) && Object.keys(scores).length === pairs.length;
    return isWhole ? scores : refuseField('scores', 'Give each ability once, with its score, as in Str 16 Con 14.');
  }
  const bySpaces = text.split(/[\s,;]+/).filter((part) => /\d/.test(part));
  const numbers = bySpaces.length === 1 ? text.split(/[/-]/) : bySpaces;
  if (numbers.length !== ABILITIES.length) {
    refuseField(
      'scores',
      `has ${pluralise(numbers.length, 'number')}. Give all six, as Str Dex Con Int Wis Cha, or name each, as in Con 14.`,
    );
  }
  return Object.fromEntries(ABILITIES.map((ability, index) => [ability, numbers[index]]));
}
