import { z } from 'zod';
import { formatList, formatNumber, hasKey, LIMITS, refuse, truncate } from '../common/index.js';
import { hasNoncharacter, lookupKey, quoted, sanitiseText } from './normalise.js';

export type JsonPath = readonly PropertyKey[];

/** Refuses a file, naming the JSON path of the problem: `races[2].old: "from" is after "to"`. */
export function refuseAtPath(path: JsonPath, problem: string): never {
  const parts = path.map((key) =>
    typeof key === 'number' ? `[${key}]` : `.${sanitiseText(truncate(String(key), 60))}`,
  );
  return refuse(`${parts.join('').replace(/^\./, '') || 'The file'}: ${problem}`);
}

const TYPE_DESCRIPTIONS: Readonly<Record<string, string>> = {
  string: 'text in double quotes',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list in [ ]',
  object: 'an object in { }',
  record: 'an object in { }',
};

function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return `${issue.input === undefined ? 'is missing; it ' : ''}must be ${TYPE_DESCRIPTIONS[issue.expected] ?? issue.expected}`;
    case 'too_small':
      return issue.origin === 'number' ? `must be at least ${issue.minimum}` : 'must not be empty';
    case 'too_big':
      return `must be at most ${issue.maximum}${issue.origin === 'string' ? ' characters' : ''}`;
    case 'invalid_value':
      return `must be ${formatList(
        issue.values.map((value) => JSON.stringify(value)),
        'or',
      )}`;
    case 'unrecognized_keys': {
      const known = issue.inst instanceof z.ZodObject ? `; use ${formatList(Object.keys(issue.inst.shape), 'or')}` : '';
      return `${quoted(issue.keys[0] ?? '')} is not a key here${known}`;
    }
    default:
      return undefined;
  }
}

z.config({ customError: describeIssue });

export function validate<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  path: JsonPath = [],
): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  return refuseAtPath([...path, ...(issue?.path ?? [])], `${issue?.message}.`);
}

/** Builds a list schema that checks the length first and stops at the first error, so a huge list stays cheap. */
export function listOf<Item extends z.ZodType>(item: Item, max: number): z.ZodType<z.output<Item>[]> {
  const list = z.custom<unknown[]>(Array.isArray, {
    error: ({ input }) => `${input === undefined ? 'is missing; it ' : ''}must be a list in [ ]`,
  });
  return list.transform((values, context) => {
    const fail = (message?: string, path: PropertyKey[] = []): never => {
      context.issues.push({ code: 'custom', input: values, message, path });
      return z.NEVER;
    };
    if (values.length > max) return fail(`has more than ${formatNumber(max)} entries`);
    const items: z.output<Item>[] = [];
    for (const value of values) {
      const result = item.safeParse(value);
      const issue = result.error?.issues[0];
      if (!result.success) return fail(issue?.message, [items.length, ...(issue?.path ?? [])]);
      items.push(result.data);
    }
    return items;
  });
}

/** Builds a record schema that checks the number and length of the keys before it validates the values. */
export function recordOf<Value extends z.ZodType>(
  maxKeyLength: number,
  value: Value,
  max: number,
): z.ZodType<Record<string, z.output<Value>>> {
  const isBounded = (keys: readonly string[]): boolean =>
    keys.length <= max && keys.every((key) => key.replace(/[\s\p{P}]+/gu, '').length <= maxKeyLength);
  return z
    .unknown()
    .refine(
      (input) => typeof input !== 'object' || isBounded(Object.keys(input ?? {})),
      `may have ${max} keys, of up to ${maxKeyLength} characters`,
    )
    .pipe(z.record(z.string(), value));
}

export function hasNewerVersion(file: unknown, version: number): boolean {
  return hasKey(file, 'version') && typeof file.version !== 'object' && Number(file.version) > version;
}

/** Accepts an integer even in quotes, because people and calendar programs sometimes write numbers as strings. */
export function wholeNumber(min: number = -1e6, max: number = 1e6): z.ZodType<number> {
  const fromText = (value: unknown): unknown =>
    typeof value === 'string' && /^\s*[-+]?\d+\s*$/.test(value) ? Number(value) : value;
  return z.preprocess(fromText, z.int().min(min).max(max));
}

const MAX_WORD_LENGTH = 100;
export const UNNAMED = 'Unnamed';

/** Builds a schema that accepts one of a few words, ignoring case and spacing. */
export function oneOf<const Word extends string>(words: readonly Word[]): z.ZodType<Word> {
  const matched = (value: unknown): unknown =>
    (typeof value !== 'object' &&
      String(value).length <= MAX_WORD_LENGTH &&
      words.find((word) => lookupKey(word) === lookupKey(String(value)))) ||
    value;
  return z.preprocess(matched, z.enum(words));
}

export const nameSchema: z.ZodType<string> = z
  .string()
  .max(1000)
  // Stored format 1 allowed a name made only of invisible letters, and format 2 one made only of noncharacters.
  // Cleaning would leave such a name empty, so it gets a placeholder.
  .transform((name) => sanitiseText(name) || (/\p{L}/u.test(name) || hasNoncharacter(name) ? UNNAMED : ''))
  .refine((name) => lookupKey(name) !== '', 'must not be empty')
  .refine((name) => [...name].length <= LIMITS.nameLength, `must be at most ${LIMITS.nameLength} characters`);
