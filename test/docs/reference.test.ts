import { expect, test } from 'vitest';
import { commands } from '../../commands/index.js';
import { type Command, exampleOf } from '../../src/toolkit/command.js';

const WHO = {
  anywhere: 'Anyone, anywhere.',
  member: 'Anyone, in a server with the bot or a DM with it.',
  anyoneStored: 'Anyone, even after leaving the server.',
  gm: 'GMs.',
  mayDelete: 'GMs, even after the bot has left the server. Once no GM is left, anyone with Manage Server.',
  gmOrManager: 'GMs, and anyone with Manage Server.',
};

const INTRODUCTION = `# Commands

<!-- Written from the declarations by test/docs/reference.test.ts. To update it: npx vitest run test/docs -u -->

The same commands run on Discord and [in the terminal](terminal.md). The [GM's guide](gm-guide.md) shows them in use.

Names match whatever their case, spacing or punctuation, and races, classes and causes their plural too. An unknown one
is refused with the nearest matches. Every refusal is private.

Four options are shared by the untracked rolls:

- \`secret\` makes the reply private and sends a copy to your DMs. **Show the table** posts that same message once, where
  it was rolled. A roll that is made in a DM has the button too, and goes to your campaign's channel.
- \`dice\` takes faces rolled at the table, in the order that the rule uses them. \`00\` is 100, and \`0\` is the top face
  of a d10, d20 or d100. A total will do for several dice, where the numbers cannot be single faces. The bot rolls any that
  are missing, and marks the ones entered.
- \`seed\` replays the roll whose footer shows that seed, marked as a replay. A seed gives the same dice in every release.
- \`label\` says what the roll is for.
`;

function section(command: Command) {
  const rows = Object.entries(command.options).map(([name, { description, required, choices, range }]) => {
    const values = choices?.map(({ value }) => `\`${value}\``).join(', ') ?? range?.join(' to ') ?? '';
    return `| \`${name}\`${required ? ' (required)' : ''} | ${description} | ${values} |\n`;
  });
  const table = rows.length > 0 ? `\n| Option | Meaning | Values |\n|---|---|---|\n${rows.join('')}` : '';
  const stop = command.description.endsWith('?') ? '' : '.';
  return `\n## /${command.name}\n\n${command.description}${stop} ${command.needsChannel ? 'Anyone, in a server with the bot.' : WHO[command.access]}\n\n\`${exampleOf(command)}\`\n${table}`;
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
