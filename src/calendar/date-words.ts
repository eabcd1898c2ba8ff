import { formatList, memoizeByObject, refuse } from '../common/index.js';
import { refuseUnknown } from '../input/name-lookup.js';
import { foldNumbers, foldText, quoted } from '../input/normalise.js';
import { GREGORIAN } from './built-in-definitions.js';
import { type Calendar, monthNames, namedLeapDays } from './calendar.js';
import type { Era, Leap } from './definition.js';

/** What a name in a date refers to: a month, or a named leap day within that month. */
interface MonthOrLeapDay {
  readonly month: number;
  readonly leap?: Leap;
}

/** The parts of a typed date, before the parser decides which number is the day, the month or the year. */
export interface DateWords extends Partial<MonthOrLeapDay> {
  readonly numbers: readonly string[];
  readonly numbersBeforeMonth: number;
  /** True if the year has a label, such as BC, that counts backwards. */
  readonly isBackward: boolean;
  readonly era?: Era;
  readonly weekday?: string;
}

const RELATIVE_DAYS = ['today', 'now', 'tonight', 'tomorrow', 'yesterday'];
const FILLER_WORDS: readonly string[] = ['the', 'of', 'in', 'on', 'day', 'year'];
const IGNORED_WORDS: readonly string[] = [...FILLER_WORDS, ...(GREGORIAN.week?.names ?? []).map(foldText)];
const ERA_LABELS: readonly string[] = ['ad', 'ce', 'cy', 'dr', 'ac', 'ar'];
/** Maps an era label to the label for years before 1. A calendar that uses DR accepts BDR, as well as BC and BCE. */
const BACKWARD_LABELS = new Map(Object.entries({ ac: 'pc', cy: 'bcy', dr: 'bdr' }));
const MIN_ABBREVIATION_LENGTH = 3;

const ORDINALS =
  'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth'.split(
    ' ',
  );
const TENS = ['twent', 'thirt', 'fort'];

function isNumber(word: string): boolean {
  return /^-?\d/.test(word);
}

/** Converts a word such as "fifth" or "twentyfirst" to its number. */
function parseOrdinal(word: string): number | undefined {
  const [, tens = '', rest = word] = /^(twent|thirt|fort)(?:ieth$|y)(.*)/.exec(word) ?? [];
  const units = ORDINALS.indexOf(rest) + 1;
  if (!tens) return units || undefined;
  return word.endsWith('ieth') || (units > 0 && units < 10) ? (TENS.indexOf(tens) + 2) * 10 + units : undefined;
}

function splitWords(text: string): string[] {
  const plain = foldText(text)
    .replace(/(?<=\d)(st|nd|rd|th)\b/g, '')
    .replace(/\b(twenty|thirty|forty)[- ]/g, '$1')
    .replace(/\b([a-z])\.(?=[a-z]\b)/g, '$1');
  return plain.match(/(?<![\p{L}\d.])-\d+|\d+|[\p{L}\p{M}]+/gu) ?? [];
}

/** Joins words into a key that ignores spaces, except between numbers: "Month 1 1" must not match "Month 11". */
function joinWords(words: readonly string[]): string {
  return words.map((word) => (isNumber(word) ? `${word}.` : word)).join('');
}

/** A lookup list with one entry for each spelling of a name, with and without a leading "The". */
type NameEntries<Meaning> = readonly { readonly key: string; readonly name: string; readonly meaning: Meaning }[];

function nameEntries<Meaning>(meaning: Meaning, name: string, ...others: (string | undefined)[]): NameEntries<Meaning> {
  const spellings = [name, ...others].flatMap((each) => (each ? [each, each.replace(/^the /i, '')] : []));
  return spellings
    .filter((each) => /\p{L}/u.test(each))
    .map((each) => ({ key: joinWords(splitWords(each)), name, meaning }));
}

const vocabularyOf = memoizeByObject((calendar: Calendar) => {
  const { definition, months } = calendar;
  const { eras = [], datedEras = [] } = definition;
  const monthEntries = months.flatMap(({ name, aliases }, month) =>
    nameEntries<MonthOrLeapDay>({ month }, name, ...aliases),
  );
  const leapDayEntries = namedLeapDays(calendar).flatMap(({ name, month, leap }) => nameEntries({ month, leap }, name));
  const ownLabels = [...eras, ...datedEras.flatMap(({ short }) => short ?? [])].flatMap(splitWords);
  const ownBackward = ownLabels.flatMap((label) => BACKWARD_LABELS.get(label) ?? []);
  // If eras restart the year count, a generic label such as AD is ambiguous, so it is not accepted.
  const hasOneYearCount = !datedEras.some(({ yearOne }) => yearOne !== undefined);
  return {
    months: [...monthEntries, ...leapDayEntries.filter(({ key }) => !monthEntries.some((month) => month.key === key))],
    eras: datedEras.flatMap((era) => nameEntries(era, era.name, era.short)),
    weekdays: (definition.week?.names ?? [])
      .filter((name) => !FILLER_WORDS.includes(foldText(name)))
      .flatMap((name) => nameEntries(name, name)),
    labels: hasOneYearCount ? [...ownLabels, ...ERA_LABELS] : ownLabels,
    backward: ['bc', 'bce', ...ownBackward].filter((label) => !ownLabels.includes(label)),
  };
});

interface FoundName<Meaning> {
  readonly matches: NameEntries<Meaning>;
  readonly at: number;
  readonly length: number;
}

/** Finds the longest run of words that matches a name. On a tie the first wins, unless `preferLast` is set. */
function findName<Meaning>(
  names: NameEntries<Meaning>,
  words: readonly string[],
  preferLast: boolean = false,
): FoundName<Meaning> | undefined {
  let best: FoundName<Meaning> | undefined;
  let longest = 0;
  for (let at = 0; at < words.length; at++) {
    for (let length = 1; at + length <= words.length; length++) {
      const typed = joinWords(words.slice(at, at + length));
      if (!names.some(({ key }) => key.startsWith(typed))) break;
      const matches = names.filter(({ key }) => key === typed);
      if (matches.length > 0 && typed.length + Number(preferLast) > longest)
        [best, longest] = [{ matches, at, length }, typed.length];
    }
  }
  return best;
}

function findAbbreviated<Meaning>(
  names: NameEntries<Meaning>,
  words: readonly string[],
  isIgnored: (word: string) => boolean,
): FoundName<Meaning> | undefined {
  const namesStartingWith = (word: string): NameEntries<Meaning> =>
    word.length < MIN_ABBREVIATION_LENGTH || isIgnored(word) ? [] : names.filter(({ key }) => key.startsWith(word));
  const at = words.findIndex((word) => namesStartingWith(word).length > 0);
  return at < 0 ? undefined : { matches: namesStartingWith(words[at] ?? ''), at, length: 1 };
}

function withoutName(words: readonly string[], found: FoundName<unknown> | undefined): readonly string[] {
  return found ? words.toSpliced(found.at, found.length) : words;
}

/** Matches the name that some calendars give each year, as in "1358 DR, Year of Shadows". */
const YEAR_NAME = /(?<=\d\D*)\s*[,(;–—]\s*(the )?year of \D+$/i;

export function readDateWords(calendar: Calendar, text: string): DateWords {
  const { months, eras, weekdays, labels, backward } = vocabularyOf(calendar);
  const yearName = YEAR_NAME.exec(text);
  const withoutYearName = yearName && !findName(eras, splitWords(yearName[0])) ? text.slice(0, yearName.index) : text;
  let words: readonly string[] = splitWords(foldNumbers(withoutYearName));

  /** Takes an era or a weekday out of `words` and returns it, unless the month's name needs the same words. */
  const extractName = <Meaning>(found: FoundName<Meaning> | undefined): Meaning | undefined => {
    const rest = withoutName(words, found);
    if (findName(months, words) && !findName(months, rest)) return undefined;
    words = rest;
    return found?.matches[0]?.meaning;
  };
  const era = extractName(findName(eras, words, true));
  const weekday = extractName(findName(weekdays, words));

  const isIgnored = (word: string): boolean =>
    isNumber(word) || parseOrdinal(word) !== undefined || [...IGNORED_WORDS, ...labels, ...backward].includes(word);
  const found = findName(months, words) ?? findAbbreviated(months, words, isIgnored);
  const candidates = [...new Set(found?.matches.map(({ name }) => name))];
  if (candidates.length > 1)
    refuse(`The month in ${quoted(text)} could be ${formatList(candidates, 'or')}. Write its name in full.`);

  const numbersIn = (tokens: readonly string[]): string[] =>
    tokens.map((word) => String(parseOrdinal(word) ?? word)).filter(isNumber);
  const shortWeekday = weekday ? undefined : findAbbreviated(weekdays, withoutName(words, found), isIgnored);
  const rest = withoutName(withoutName(words, found), shortWeekday);
  const unknownWords = rest.filter((word) => !isIgnored(word));
  if (unknownWords[0] && RELATIVE_DAYS.includes(unknownWords[0]))
    refuse(`Write the date itself, and not ${quoted(unknownWords[0])}. In a campaign, /time show gives today's.`);
  if (unknownWords[0] && !found) refuseUnknown('month', unknownWords[0], monthNames(calendar));
  if (unknownWords[0]) {
    const unknownText = quoted(rest.filter((word) => unknownWords.includes(word) || parseOrdinal(word)).join(' '));
    refuse(
      `${unknownText} is not an era or a weekday of this calendar. Write the year as the bot shows it, with a minus if it is before year 1.`,
    );
  }
  const shortWeekdays = [...new Set(shortWeekday?.matches.map(({ name }) => name))];
  return {
    ...found?.matches[0]?.meaning,
    numbers: numbersIn(rest),
    numbersBeforeMonth: numbersIn(words.slice(0, found?.at)).length,
    isBackward: rest.some((word) => backward.includes(word)),
    era,
    weekday: weekday ?? (shortWeekdays.length === 1 ? shortWeekdays[0] : undefined),
  };
}
