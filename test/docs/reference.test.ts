import { expect, test } from 'vitest';
import { commands } from '../../commands/index.js';
import { ROLL_OPTIONS } from '../../src/options/untracked-roll.js';
import { type Command, exampleOf } from '../../src/toolkit/command.js';

const WHO = {
  anywhere: ' It needs no campaign.',
  member: '',
  anyoneStored: ' It works even after you leave the server.',
  gm: ' GMs only.',
  mayDelete: ' GMs only, or anyone with Manage Server once no GM is left.',
  gmOrManager: ' GMs only, or anyone with Manage Server once no GM is left.',
};

const codeList = (names: string[]) => names.map((name) => `\`${name}\``).join(', ');

const INTRODUCTION = `# Commands

<!-- Generated. To update it: npx vitest run test/docs -u -->

These run in a server with the bot, in a DM with it, and [in the terminal](terminal.md). Case, spacing and punctuation do
not matter in a name. Only you see a refusal. Required options are in bold.

## Roll options

- \`secret\` makes the reply private, and sends a copy to your DMs. Its **Show the table** button posts the roll, once. From a
  DM, that goes to your campaign's channel.
- \`dice\` takes dice that you rolled yourself, in the order that the rule uses them. \`00\` is 100, and \`0\` is the top face
  of a d10, d20 or d100. You can give a total for several dice, if it could not be a single face. The bot rolls any that
  are missing, and marks yours as entered.
- \`seed\` repeats the roll that has that seed in its footer. A seed gives the same dice in every release.
- \`label\` says what the roll is for.
- \`calendar\` chooses a [built-in calendar](calendars.md). The default is the campaign's, or else the Gregorian.
`;

function section(command: Command) {
  const own = Object.entries(command.options).filter(
    ([name, option]) => !(command.options.seed && ROLL_OPTIONS[name] === option),
  );
  const lines = own.map(([name, { description, required, choices, range }]) => {
    const values = choices ? codeList(choices.map(({ value }) => value)) : range?.join('–');
    return `- ${required ? `**\`${name}\`**` : `\`${name}\``}: ${description}${values ? ` [${values}]` : ''}\n`;
  });
  if (command.options.seed) lines.push('- The [roll options](#roll-options)\n');
  const stop = command.description.endsWith('?') ? '' : '.';
  const example = exampleOf(command) === `/${command.name}` ? '' : ` Example: \`${exampleOf(command)}\``;
  const summary = `${command.description}${stop}${command.needsChannel ? ' It does not work in a DM.' : WHO[command.access]}`;
  return `\n## /${command.name}\n\n${summary}${example}\n${lines.length > 0 ? '\n' : ''}${lines.join('')}`;
}

test('docs/commands.md is what the declarations say', async () => {
  await expect(INTRODUCTION + commands.map(section).join('')).toMatchFileSnapshot('../../docs/commands.md');
});

test('required options come first, as Discord demands', () => {
  const outOfOrder = commands.filter(({ options }) =>
    Object.values(options).some((option, index, all) => index > 0 && option.required && !all[index - 1].required),
  );
  expect(outOfOrder.map(({ name }) => name)).toEqual([]);
});
