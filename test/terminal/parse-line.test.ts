import { expect, test } from 'vitest';
import { commands } from '../../commands/index.js';
import { normaliseToken } from '../../src/settings.js';
import { parseInvocation } from '../../src/terminal/invocation.js';
import { parseLine } from '../../src/terminal/parse-line.js';

test.each([
  ['/deathage race:gray elf rules:1e', 'deathage', { race: 'gray elf', rules: '1e' }],
  ['  DeathAge  Race: gray elf ', 'deathage', { race: 'gray elf' }],
  ['/deathage label:"dice:1 to be safe" race:elf', 'deathage', { label: 'dice:1 to be safe', race: 'elf' }],
  ['/deathage race:“elf”', 'deathage', { race: 'elf' }],
  ['time advance to:1 Needfest -24', 'time advance', { to: '1 Needfest -24' }],
  ['/character add name:Ann the bold: a tale race:elf', 'character add', { name: 'Ann the bold: a tale', race: 'elf' }],
  ['/character add name:see http://b race:elf', 'character add', { name: 'see http://b', race: 'elf' }],
  ['/deathage race:elf sede:1', 'deathage', { race: 'elf', sede: '1' }],
  ['/help', 'help', {}],
])('%j', (line, name, raw) => {
  expect(parseLine(commands, line)).toEqual({ name, raw, confirm: false });
});

test.each([
  ['/dethage race:elf', /Nearest: \/deathage/],
  ['/time', /show, month, advance/],
  ['/deathage gray elf', /as in \/deathage race:/],
  ['/deathage race:elf race:orc', /given twice/],
])('%j is refused', (line, reason) => {
  expect(() => parseLine(commands, line)).toThrow(reason);
});

test('flags may stand anywhere, and a negative number is not one', () => {
  expect(parseInvocation(['/nextcheck', '--as', 'Alice', 'from:1', 'May', '-24', '--json'])).toEqual({
    user: 'alice',
    json: true,
    wantsHelp: false,
    wantsVersion: false,
    words: ['/nextcheck', 'from:1', 'May', '-24'],
  });
  expect(() => parseInvocation(['--jsno'])).toThrow(/no flag/);
});

test.each([
  [['/deathage', 'race:elf', 'label:for luck dice:1'], { race: 'elf', label: 'for luck dice:1' }],
  [['/fatecheck', 'label:for luck dice:1', 'con:9'], { label: 'for luck dice:1', con: '9' }],
  [['/fatecheck', 'label:for', 'luck', 'dice:1'], { label: 'for luck', dice: '1' }],
  [['/deathage', 'race:elf rules:1e'], { race: 'elf', rules: '1e' }],
  [['/deathage race:elf label:a dice:1'], { race: 'elf', label: 'a', dice: '1' }],
  [['/deathage', 'label:Ann race:elf'], { label: 'Ann', race: 'elf' }],
])('from a shell, %j', (args, raw) => {
  expect(parseLine(commands, args).raw).toEqual(raw);
});

test('from a shell, a name that has another option inside its quotes is refused', () => {
  expect(() => parseLine(commands, ['/character', 'add', 'name:Spy hidden:true', 'race:elf'])).toThrow(
    'name: has hidden: inside its quotes',
  );
});

test.each(['a.b-c', '"a.b-c"', "'a.b-c'", '“a.b-c”', ' Bot a.b-c ', '"Bot a.b-c"'])(
  'the token in %s is a.b-c',
  (typed) => {
    expect(normaliseToken(typed)).toBe('a.b-c');
  },
);
