import type { Campaign } from '../campaign/campaign.js';
import { formatList, formatNumber, mapValues, refuse, refuseField, withRefusalsInField } from '../common/index.js';
import { createNameLookup } from '../input/name-lookup.js';
import { foldNumbers, lookupKey, quoted, sanitiseText, stripThousandsSeparators } from '../input/normalise.js';
import type { Context } from './context.js';
import { type Caller, type OptionValues, type RawOptions, type RawValue, ResolvedValue } from './request.js';
import type { Upload } from './upload.js';

type AutocompleteHandler = (
  typed: string,
  context: Context,
  others: RawOptions,
) => readonly string[] | Promise<readonly string[]>;

export interface Option<Value = unknown> {
  readonly kind: 'text' | 'integer' | 'flag' | 'user' | 'channel' | 'file';
  readonly description: string;
  readonly required?: boolean;
  readonly forGm?: boolean;
  readonly choices?: readonly { readonly value: string; readonly label: string }[];
  readonly range?: readonly [min: number, max: number];
  readonly suggest?: AutocompleteHandler;
  /** In the terminal, a value that is quoted for the shell is kept whole, even if it contains something like `age:`. */
  readonly freeText?: boolean;
  /** Whether the players must not see the value. `campaign` is as it was before the command, if it was loaded. */
  isSecret?(value: Value, campaign: Campaign | undefined, caller: Caller): boolean;
  /** Refuses a value that could mean two things in this campaign. */
  ensureUnambiguous?(value: Value, campaign: Campaign, caller: Caller): void;
  read(raw: RawValue, name: string): Value;
}

export type Options = Readonly<Record<string, Option>>;

/** The handler's arguments, inferred from the options. */
export type ArgumentsOf<Declared extends Options> = {
  readonly [Name in keyof Declared]: Declared[Name] extends Option<infer Value>
    ? Declared[Name] extends { required: true }
      ? Value
      : Value | undefined
    : never;
};

const DEFAULT_MAX_LENGTH = 200;

export function required<Value>(option: Option<Value>): Option<Value> & { required: true } {
  return { ...option, required: true };
}

export function forGm<Value>(option: Option<Value>): Option<Value> {
  return { ...option, forGm: true, description: `GM: ${option.description}` };
}

/** Marks an option as secret whenever it is given, unless it is a flag that is set to false. */
export function secret<Value>(option: Option<Value>): Option<Value> {
  return { ...option, isSecret: (value) => value !== false };
}

function readText(raw: RawValue, name: string, maxLength: number = DEFAULT_MAX_LENGTH): string {
  const value = sanitiseText(String(raw));
  if (value === '') refuseField(name, 'is empty. Give it a value, or leave it out.');
  if (value.length > maxLength) {
    const lengths = `It has ${formatNumber(value.length)} characters, and the most is ${formatNumber(maxLength)}.`;
    refuseField(name, `is too long. ${lengths}`);
  }
  return value;
}

export function text(
  description: string,
  more: { suggest?: AutocompleteHandler; maxLength?: number } = {},
): Option<string> {
  return { kind: 'text', description, suggest: more.suggest, read: (raw, name) => readText(raw, name, more.maxLength) };
}

export function freeText(...args: Parameters<typeof text>): Option<string> {
  return { ...text(...args), freeText: true };
}

export function integer(
  description: string,
  min: number,
  max: number,
  noun: string = 'a whole number',
): Option<number> {
  const read = (raw: RawValue, name: string): number => {
    const digits = stripThousandsSeparators(withRefusalsInField(name, () => foldNumbers(readText(raw, name))));
    const value = /^[-+]?\d+$/.test(digits) ? Number(digits) : Number.NaN;
    if (value >= min && value <= max) return value;
    const range = `from ${formatNumber(min)} to ${formatNumber(max)}`;
    return refuseField(name, `must be ${noun} ${range}, and ${quoted(String(raw))} is not.`);
  };
  return { kind: 'integer', description, range: [min, max], read };
}

export function flag(description: string): Option<boolean> {
  const read = (raw: RawValue, name: string): boolean => {
    const word = lookupKey(readText(raw, name));
    if (/^(true|yes|y|on|1)$/.test(word)) return true;
    if (/^(false|no|n|off|0)$/.test(word)) return false;
    return refuseField(name, `must be true or false, and ${quoted(String(raw))} is neither.`);
  };
  return { kind: 'flag', description, read };
}

export function choice<const Value extends string>(
  description: string,
  labels: readonly (readonly [Value, string])[],
): Option<Value> {
  const choices = labels.map(([value, label]) => ({ value, label }));
  const lookup = createNameLookup(
    'choice',
    labels.flatMap(([value, label]) => [[value, value] as const, [label, value] as const]),
  );
  const values = labels.map(([value]) => value);
  const read = (raw: RawValue, name: string): Value =>
    lookup.find(readText(raw, name)) ??
    refuseField(name, `cannot be ${quoted(String(raw))} here. Choose ${formatList(values, 'or')}.`);
  return { kind: 'text', description, choices, read };
}

export function user(description: string): Option<string> {
  return { kind: 'user', description, read: readText };
}

export function channel(description: string): Option<string> {
  return { kind: 'channel', description, read: readText };
}

export function file(description: string): Option<Upload> {
  return {
    kind: 'file',
    description,
    read: (raw, name) =>
      typeof raw === 'object' || typeof raw === 'function' ? raw : refuseField(name, 'must be a file.'),
  };
}

export function readOptions<Declared extends Options>(options: Declared, inputs: OptionValues): ArgumentsOf<Declared> {
  const values = mapValues(options, (option, name) => {
    const value = inputs[name];
    if (value instanceof ResolvedValue) return value.value;
    if (value !== undefined) return option.read(value, name);
    if (option.required) refuseField(name, `is missing. ${option.description}.`);
    return undefined;
  });
  return values as ArgumentsOf<Declared>;
}

export function refuseGmOption(name: string): never {
  return refuse(`Only a GM can give ${name}: here. Leave it out.`);
}
