import { announce } from '../../src/announce/announce.js';
import { changeRules } from '../../src/campaign/change-rules.js';
import { type TableView, tableView } from '../../src/campaign/table-view.js';
import { listed } from '../../src/format.js';
import { refuse } from '../../src/refusal.js';
import { BLANK, code, notes } from '../../src/reply.js';
import {
  emptyScoresIn,
  houseRulesFile,
  readHouseRules,
  withLines,
  withOptionalRolls,
} from '../../src/rules/house-rules.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { file, flag, text } from '../../src/toolkit/options.js';
import { type Answer, toCaller } from '../../src/toolkit/outcome.js';
import { readUpload } from '../../src/toolkit/upload.js';
import { campaignJson, rulesLines } from '../../src/views/campaign.js';
import { newsBlocks } from '../../src/views/events.js';
import { publicReply } from '../../src/views/frames.js';

function rulesFileAnswer(table: TableView): Answer {
  const { ruleset } = table;
  const advice = [
    'Edit the file, then send it back with ',
    code('/campaign rules file:'),
    '. It replaces any earlier house rules.',
  ];
  const reply = publicReply(table, 'The rules, as a file to edit', [...rulesLines(ruleset), BLANK, advice]);
  const attached = { name: 'lifethread-house-rules.json', bytes: Buffer.from(houseRulesFile(ruleset)) };
  return { messages: [toCaller({ ...reply, file: attached })], result: campaignJson(table) };
}

export const rules: Command = defineCommand({
  name: 'campaign rules',
  description: 'Set house rules, or get the rules as a file to edit',
  access: 'gm',
  example: 'lines:5d12 5d10 4d12 3d12 2d12 1d12 1d4',
  options: {
    lines: text('Replaces the fate-check lines, such as 5d12 5d10 4d12 1d4', { longest: 2000 }),
    file: file('A house-rules file'),
    shock: flag('Magic that adds years calls for a system shock roll'),
    raising: flag('A raising calls for a survival roll, and costs 1 Constitution'),
  },
  run: async (args, context) => {
    const seen = tableView(await context.campaign());
    if (Object.values(args).every((value) => value === undefined)) return rulesFileAnswer(seen);
    if (args.file && args.lines !== undefined) refuse('Give lines: or file:, not both. A file can hold the lines too.');
    const bytes = args.file && (await readUpload(args.file));
    return context.change((before) => {
      const base = bytes ? readHouseRules(before.ruleset.id, bytes) : before.ruleset;
      const ruleset = withOptionalRolls(args.lines === undefined ? base : withLines(base, args.lines), args);
      const change = changeRules(before, ruleset);
      const stands = { note: 'Sealed fates and pending checks stand. /campaign undo takes this back.' };
      const empty = bytes ? emptyScoresIn(ruleset) : [];
      const remarks = notes(
        empty.length > 0 &&
          `The empty ${listed(empty)} changed nothing, because scores merge key by key. To take away a change to a score, set it to 0.`,
      );
      const answer = announce(context, change, (table, news) =>
        publicReply(table, 'The house rules change', [
          ...rulesLines(ruleset),
          ...remarks,
          stands,
          ...newsBlocks(table, news),
        ]),
      );
      return { ...answer, result: campaignJson(tableView(change.campaign)) };
    });
  },
});
