import { listed } from '../format.js';
import { refuseUnknown } from '../input/name-lookup.js';
import { fold, foldNumbers, quoted } from '../input/normalise.js';
import { memoizeByObject } from '../memoize.js';
import { refuse } from '../refusal.js';
import { type Calendar, monthNames, namedLeapDays } from './calendar.js';
import type { Era, Leap } from './definition.js';
import { GREGORIAN } from './gregorian.js';

/** A month, or a leap day within one that has a name of its own. */
interface NamedDay {
  readonly month: number;
  readonly leap?: Leap;
}

/** What a typed date holds, before it is decided which number is which. */
export interface DateWords extends Partial<NamedDay> {
  readonly numbers: readonly string[];
  /** How many of the numbers stand before the month's name. */
  readonly before: number;
  /** The year has a label such as BC. */
  readonly countsBack: boolean;
  readonly era?: Era;
  readonly weekday?: string;
}

const RELATIVE_DAYS = ['today', 'now', 'tonight', 'tomorrow', 'yesterday'];
const SMALL_WORDS: readonly string[] = ['the', 'of', 'in', 'on', 'day', 'year'];
const FILLER: readonly string[] = [...SMALL_WORDS, ...(GREGORIAN.week?.names ?? []).map(fold)];
const LABELS: readonly string[] = ['ad', 'ce', 'cy', 'dr', 'ac', 'ar'];
/** The labels for years before 1, beside BC and BCE, under the label of the calendars that use each. */
const BACKWARD_OF: Readonly<Record<string, string>> = { ac: 'pc', cy: 'bcy', dr: 'bdr' };
const SHORTEST_ABBREVIATION = 3;

const ORDINALS =
  'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth'.split(
    ' ',
  );
const TENS = ['twent', 'thirt', 'fort'];

function isNumber(word: string): boolean {
  return /^-?\d/.test(word);
}

/** The number that a word such as "fifth" or "twentyfirst" stands for. */
function ordinalOf(word: string): number | undefined {
  const [, tens = '', rest = word] = /^(twent|thirt|fort)(?:ieth$|y)(.*)/.exec(word) ?? [];
  const units = ORDINALS.indexOf(rest) + 1;
  if (!tens) return units || undefined;
  return word.endsWith('ieth') || (units > 0 && units < 10) ? (TENS.indexOf(tens) + 2) * 10 + units : undefined;
}

function wordsOf(text: string): string[] {
  const plain = fold(text)
    .replace(/(?<=\d)(st|nd|rd|th)\b/g, '')
    .replace(/\b(twenty|thirty|forty)[- ]/g, '$1')
    .replace(/\b([a-z])\.(?=[a-z]\b)/g, '$1');
  return plain.match(/(?<![\p{L}\d.])-\d+|\d+|[\p{L}\p{M}]+/gu) ?? [];
}

/** Spacing does not count, except between numbers: "Month 1 1" is not "Month 11". */
function joinWords(words: readonly string[]): string {
  return words.map((word) => (isNumber(word) ? `${word}.` : word)).join('');
}

/** Things by their names, each of which may be typed without its "The". */
type Names<Meaning> = readonly { readonly key: string; readonly name: string; readonly meaning: Meaning }[];

function namesOf<Meaning>(meaning: Meaning, name: string, ...others: (string | undefined)[]): Names<Meaning> {
  const spellings = [name, ...others].flatMap((each) => (each ? [each, each.replace(/^the /i, '')] : []));
  return spellings
    .filter((each) => /\p{L}/u.test(each))
    .map((each) => ({ key: joinWords(wordsOf(each)), name, meaning }));
}

const vocabularyOf = memoizeByObject((calendar: Calendar) => {
  const { definition, months } = calendar;
  const { eras = [], datedEras = [] } = definition;
  const ofMonths = months.flatMap(({ name, aliases }, month) => namesOf<NamedDay>({ month }, name, ...aliases));
  const ofLeapDays = namedLeapDays(calendar).flatMap(({ name, month, leap }) => namesOf({ month, leap }, name));
  const own = [...eras, ...datedEras.flatMap(({ short }) => short ?? [])].flatMap(wordsOf);
  const ownBackward = own.flatMap((label) => (Object.hasOwn(BACKWARD_OF, label) && BACKWARD_OF[label]) || []);
  // Where eras have counts of their own, a label that the calendar does not know could be any of them.
  const isPlain = !datedEras.some(({ yearOne }) => yearOne !== undefined);
  return {
    months: [...ofMonths, ...ofLeapDays.filter(({ key }) => !ofMonths.some((month) => month.key === key))],
    eras: datedEras.flatMap((era) => namesOf(era, era.name, era.short)),
    weekdays: (definition.week?.names ?? [])
      .filter((name) => !SMALL_WORDS.includes(fold(name)))
      .flatMap((name) => namesOf(name, name)),
    labels: isPlain ? [...own, ...LABELS] : own,
    backward: ['bc', 'bce', ...ownBackward].filter((label) => !own.includes(label)),
  };
});

interface FoundName<Meaning> {
  readonly matches: Names<Meaning>;
  readonly at: number;
  readonly length: number;
}

/** The longest run of words that is one of these names. Of two such runs it is the first, or with `last` the later. */
function findName<Meaning>(
  names: Names<Meaning>,
  words: readonly string[],
  last: boolean = false,
): FoundName<Meaning> | undefined {
  let best: FoundName<Meaning> | undefined;
  let longest = 0;
  for (let at = 0; at < words.length; at++) {
    for (let length = 1; at + length <= words.length; length++) {
      const typed = joinWords(words.slice(at, at + length));
      if (!names.some(({ key }) => key.startsWith(typed))) break;
      const matches = names.filter(({ key }) => key === typed);
      if (matches.length > 0 && typed.length + Number(last) > longest)
        [best, longest] = [{ matches, at, length }, typed.length];
    }
  }
  return best;
}

/** The first word that begins one of these names. */
function findAbbreviated<Meaning>(
  names: Names<Meaning>,
  words: readonly string[],
  isIgnored: (word: string) => boolean,
): FoundName<Meaning> | undefined {
  const begun = (word: string): Names<Meaning> =>
    word.length < SHORTEST_ABBREVIATION || isIgnored(word) ? [] : names.filter(({ key }) => key.startsWith(word));
  const at = words.findIndex((word) => begun(word).length > 0);
  return at < 0 ? undefined : { matches: begun(words[at] ?? ''), at, length: 1 };
}

function without(words: readonly string[], found: FoundName<unknown> | undefined): readonly string[] {
  return found ? words.toSpliced(found.at, found.length) : words;
}

/** The name that some calendars give each year, as in "1358 DR, Year of Shadows". */
const YEAR_NAME = /(?<=\d\D*)\s*[,(;–—]\s*(the )?year of \D+$/i;

export function readDateWords(calendar: Calendar, text: string): DateWords {
  const { months, eras, weekdays, labels, backward } = vocabularyOf(calendar);
  const yearName = YEAR_NAME.exec(text);
  const dated = yearName && !findName(eras, wordsOf(yearName[0])) ? text.slice(0, yearName.index) : text;
  let words: readonly string[] = wordsOf(foldNumbers(dated));

  /** Takes a name out of the words, unless the month's name would go with it. */
  const take = <Meaning>(found: FoundName<Meaning> | undefined): Meaning | undefined => {
    const rest = without(words, found);
    if (findName(months, words) && !findName(months, rest)) return undefined;
    words = rest;
    return found?.matches[0]?.meaning;
  };
  const era = take(findName(eras, words, true));
  const weekday = take(findName(weekdays, words));

  const isIgnored = (word: string): boolean =>
    isNumber(word) || ordinalOf(word) !== undefined || [...FILLER, ...labels, ...backward].includes(word);
  const found = findName(months, words) ?? findAbbreviated(months, words, isIgnored);
  const meant = [...new Set(found?.matches.map(({ name }) => name))];
  if (meant.length > 1) refuse(`The month in ${quoted(text)} could be ${listed(meant, 'or')}. Write its name in full.`);

  const numbered = (some: readonly string[]): string[] =>
    some.map((word) => String(ordinalOf(word) ?? word)).filter(isNumber);
  const shortWeekday = weekday ? undefined : findAbbreviated(weekdays, without(words, found), isIgnored);
  const rest = without(without(words, found), shortWeekday);
  const strays = rest.filter((word) => !isIgnored(word));
  if (strays[0] && RELATIVE_DAYS.includes(strays[0]))
    refuse(`Write the date itself, and not ${quoted(strays[0])}. In a campaign, /time show gives today's.`);
  if (strays[0] && !found) refuseUnknown('month', strays[0], monthNames(calendar));
  if (strays[0]) {
    const stray = quoted(rest.filter((word) => strays.includes(word) || ordinalOf(word)).join(' '));
    refuse(
      `${stray} is not an era or a weekday of this calendar. Write the year as the bot shows it, with a minus if it is before year 1.`,
    );
  }
  const shortWeekdays = [...new Set(shortWeekday?.matches.map(({ name }) => name))];
  return {
    ...found?.matches[0]?.meaning,
    numbers: numbered(rest),
    before: numbered(words.slice(0, found?.at)).length,
    countsBack: rest.some((word) => backward.includes(word)),
    era,
    weekday: weekday ?? (shortWeekdays.length === 1 ? shortWeekdays[0] : undefined),
  };
}
