import { formatList, refuse } from '../common/index.js';
import { refuseUnknown } from '../input/name-lookup.js';
import { lookupKey, normaliseUserName, quoted } from '../input/normalise.js';
import { type Command, exampleOf } from '../toolkit/command.js';
import { flag, type Option } from '../toolkit/options.js';
import type { RawOptions, RawValue } from '../toolkit/request.js';
import { localFileUpload } from './files.js';

/** A line, or the arguments that a shell has already split it into. */
export type CommandLine = string | readonly string[];

interface ParsedLine {
  readonly name: string;
  readonly raw: RawOptions;
  /** The line has `confirm:true`, which stands for the button that Discord would ask the user to press. */
  readonly confirm: boolean;
}

/** Matches `option:`, and also its value if the whole value is in quotes. */
const OPTION = /(?<=^|\s)([a-z]+):(?!\/\/)(?:\s*(?:"([^"]*)"|“([^”]*)”)(?=\s*$|\s+[a-z]+:))?/gi;

function splitCommand(commands: readonly Command[], line: string): [Command, rest: string] {
  const [, first = '', second = ''] = /^\/?(\S*)(\s+\S+)?/.exec(line) ?? [];
  const named = (words: string): Command | undefined =>
    commands.find(({ name }) => lookupKey(name) === lookupKey(words));
  const after = (words: string): string => line.replace(/^\//, '').slice(words.length);
  const twoWordCommand = named(first + second);
  if (twoWordCommand && lookupKey(twoWordCommand.name) !== lookupKey(first))
    return [twoWordCommand, after(first + second)];
  const oneWordCommand = named(first);
  if (oneWordCommand) return [oneWordCommand, after(first)];
  const inGroup = commands
    .filter(({ name }) => name.startsWith(`${lookupKey(first)} `))
    .map(({ name }) => name.split(' ')[1] ?? '');
  if (inGroup.length > 0) refuse(`/${lookupKey(first)} is followed by ${formatList(inGroup, 'or')}.`);
  const names = commands.map(({ name }) => `/${name}`);
  return refuseUnknown('command', first, names);
}

function rawValue(option: Option | undefined, text: string): RawValue {
  if (option?.kind === 'file') return localFileUpload(text);
  return option?.kind === 'user' ? normaliseUserName(text) : text;
}

function findOptionStarts(command: Command, rest: string): RegExpExecArray[] {
  // An unknown word with a colon starts an option only if it is in lower case and has a value. So "name:Ann: the Bold"
  // is one value, but the misspelt "sede:1" is read as an option, and is refused later.
  return [...rest.matchAll(OPTION)].filter(({ 0: whole, 1: word = '', index }) => {
    const name = word.toLowerCase();
    const hasValue = whole.length > word.length + 1 || /\S/.test(rest.charAt(index + whole.length));
    return name === 'confirm' || Object.hasOwn(command.options, name) || (word === name && hasValue);
  });
}

/**
 * Returns a function that says whether an index in `rest` is inside a free-text option that was quoted in the shell.
 * The shell removes the quotes from `label:"for luck dice:1"`, but passes it as one argument.
 */
function createShellQuoteCheck(
  { options }: Command,
  args: readonly string[],
  rest: string,
): (index: number) => boolean {
  let end = rest.length - args.join(' ').trimEnd().length - 1;
  const spans = args.flatMap((arg) => {
    const start = end + 1;
    end = start + arg.length;
    const name = /^([a-z]+):(?!\s*["“])/i.exec(arg)?.[1]?.toLowerCase();
    return name && options[name]?.freeText ? [{ start, end }] : [];
  });
  return (index) => spans.some((span) => index > span.start && index < span.end);
}

/** Splits a line into a command and its options. A value runs to the next `option:`. */
export function parseLine(commands: readonly Command[], typed: CommandLine): ParsedLine {
  const args = typeof typed === 'string' ? [typed] : typed;
  const [command, rest] = splitCommand(commands, args.join(' ').trim());
  const allStarts = findOptionStarts(command, rest);
  const isQuoted = createShellQuoteCheck(command, args, rest);
  const unquotedStarts = allStarts.filter(({ index }) => !isQuoted(index));
  // A quoted argument such as `'label:Ann race:elf'` is one value, unless that would leave a required option missing.
  const hasAllRequired = Object.entries(command.options).every(
    ([name, { required }]) => !required || unquotedStarts.some((start) => start[1]?.toLowerCase() === name),
  );
  const starts = hasAllRequired ? unquotedStarts : allStarts;
  // `'name:Spy hidden:true'` could be a name or two options. It is refused, as a wrong guess would reveal the spy.
  const quotedOption = allStarts.find((start) => !starts.includes(start));
  const enclosingOption =
    quotedOption && starts.findLast(({ index }) => index < quotedOption.index)?.[1]?.toLowerCase();
  if (quotedOption && (enclosingOption === 'name' || enclosingOption === 'cause')) {
    refuse(
      `${enclosingOption}: has ${quotedOption[1]}: inside its quotes. Give each option as an argument of its own. If it is all one ${enclosingOption}, write '${enclosingOption}:"…"'.`,
    );
  }
  const stray = rest.slice(0, starts[0]?.index).trim();
  if (stray) refuse(`${quoted(stray)} needs an option's name before it, as in ${exampleOf(command)}`);

  const values = new Map<string, RawValue>();
  starts.forEach(({ 0: whole, 1: word = '', 2: straight, 3: curly, index }, position) => {
    const name = word.toLowerCase();
    if (values.has(name)) refuse(`${name}: is given twice. Give it once.`);
    const text = straight ?? curly ?? rest.slice(index + whole.length, starts[position + 1]?.index).trim();
    values.set(name, rawValue(command.options[name], text));
  });
  const confirm = values.has('confirm') && flag('').read(values.get('confirm') ?? '', 'confirm');
  values.delete('confirm');
  return { name: command.name, raw: Object.fromEntries(values), confirm };
}
