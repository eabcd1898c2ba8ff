import { announce } from '../../src/announce/announce.js';
import { withCheckPings } from '../../src/announce/buttons.js';
import type { Campaign } from '../../src/campaign/campaign.js';
import type { Change } from '../../src/campaign/change.js';
import { stopsClock } from '../../src/campaign/character.js';
import { changeRules } from '../../src/campaign/characters/change-rules.js';
import { charactersResealed } from '../../src/campaign/mortality/fate.js';
import { type TableView, tableView } from '../../src/campaign/table-view.js';
import { compact, formatList, LIMITS, refuse, refuseField, shortNameList } from '../../src/common/index.js';
import { raceOption } from '../../src/options/rules.js';
import { type Block, notes, withBackticksAsCode } from '../../src/reply.js';
import { ageChangesScores } from '../../src/rules/categories.js';
import { lostHouseRules } from '../../src/rules/compare-rules.js';
import { canonicalRaceName, withCheckLines, withOnOffRules, withRace } from '../../src/rules/edit-house-rules.js';
import { emptyScoresPaths, houseRulesFile, readHouseRules } from '../../src/rules/house-rules.js';
import type { Ruleset } from '../../src/rules/ruleset.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { type ArgumentsOf, file, flag, freeText, integer, text } from '../../src/toolkit/options.js';
import { type Answer, toCaller } from '../../src/toolkit/outcome.js';
import { readUpload } from '../../src/toolkit/upload.js';
import { campaignJson, ruleChangeLines } from '../../src/views/campaign.js';
import { newsBlocks } from '../../src/views/news/events.js';
import { publicReply } from '../../src/views/replies.js';
import { lifespanLine } from '../../src/views/rule-pages.js';

function rulesFileAnswer(table: TableView): Answer {
  const { ruleset } = table;
  const advice = withBackticksAsCode(
    'Edit the attached file, and send it back with `/campaign rules file:`. It will replace any earlier house rules. You do not need a file just to add a race: give race: and lifespan: instead.',
  );
  const reply = publicReply(table, 'The rules, as a file to edit', [advice]);
  const attached = { name: 'lifethread-house-rules.json', bytes: Buffer.from(houseRulesFile(ruleset)) };
  return { messages: [toCaller({ ...reply, file: attached })], result: campaignJson(table) };
}

const OPTIONS = {
  lines: text('The dice for the months before each fate check, such as 5d12 5d10 4d12 1d4', { maxLength: 2000 }),
  file: file('A house-rules file'),
  shock: flag('Magic that adds years calls for a system shock roll'),
  raising: flag('A raising calls for a survival roll, and costs 1 Constitution'),
  scores: flag('Whether age changes ability scores from now on'),
  oldage: flag('Whether anyone dies of old age'),
  race: freeText('The name of a race to add or change. Give its lifespan too'),
  lifespan: raceOption("That race's usual life in years, or a race to copy, or ageless"),
  adult: integer('The age at which that race is adult (default: 18, or less for a short life)', 1, LIMITS.age),
} as const;

type Args = ArgumentsOf<typeof OPTIONS>;

function editedRuleset(base: Ruleset, args: Args): Ruleset {
  const { lines, race, lifespan, adult } = args;
  let ruleset = base;
  if (lines !== undefined) ruleset = withCheckLines(ruleset, lines);
  if ((race ?? lifespan ?? adult) !== undefined) {
    if (race === undefined) refuseField('race', 'is missing. Give the name of the race that has that lifespan.');
    if (lifespan === undefined)
      refuseField('lifespan', 'is missing. Give a number of years, a race to copy, or ageless.');
    ruleset = withRace(ruleset, canonicalRaceName(ruleset, race), lifespan, adult);
  }
  return withOnOffRules(ruleset, args);
}

const MAX_RULE_WARNINGS = 10;

function ruleChangeWarnings(before: Campaign, change: Change): string[] {
  const resealed = charactersResealed(before, change);
  const changingRace = change.news.filter(({ event }) => event.type === 'edited');
  return compact([
    changingRace.length > 0 &&
      `${shortNameList(changingRace)} will stop living as another race, now that the rules have their own.`,
    resealed.length > 0 &&
      `The dice for a death age change, so there will be a new fate and a new seal for ${shortNameList(resealed)}. A fate that a GM chose keeps its age and day.`,
  ]);
}

function notesOnRules(old: Ruleset, ruleset: Ruleset, args: Args): Block[] {
  const race =
    args.race === undefined ? undefined : ruleset.raceNames.get(canonicalRaceName(ruleset, args.race)).livesAs;
  const empty = args.file ? emptyScoresPaths(ruleset) : [];
  return [
    ...compact([race && lifespanLine(ruleset, race)]),
    ...notes(
      race?.note,
      empty.length > 0 && `The empty ${formatList(empty)} changed nothing. To remove a change to a score, set it to 0.`,
      args.scores &&
        !ageChangesScores(ruleset) &&
        'Age changes no score in this ruleset. You can add score changes in a house-rules file.',
      !old.oldAge && ruleset.oldAge && 'Old age kills again, from today on.',
      !ruleset.oldAge && 'Everyone keeps their fate or their next check, in case you turn old age on again.',
    ),
  ];
}

export const rules: Command = defineCommand({
  name: 'campaign rules',
  description: 'Add a race, turn old age or its score changes off, or set other house rules',
  access: 'gm',
  example: 'race:Mousefolk lifespan:40',
  options: OPTIONS,
  run: async (args, context) => {
    const current = tableView(await context.campaign());
    if (Object.values(args).every((value) => value === undefined)) return rulesFileAnswer(current);
    if (args.file && args.lines !== undefined) refuse('Give lines: or file:, not both. A file can hold the lines too.');
    const bytes = args.file && (await readUpload(args.file));

    return context.change((before) => {
      const uploaded = bytes && readHouseRules(before.ruleset.id, bytes);
      const ruleset = editedRuleset(uploaded?.ruleset ?? before.ruleset, args);
      const change = changeRules(before, ruleset);
      const lost = uploaded ? lostHouseRules(before.ruleset, ruleset) : [];
      const warnings = compact([
        lost.length > 0 &&
          `A file replaces all earlier house rules, so these would go: ${formatList(lost)}. To keep them, run /campaign rules with no option, and edit the file that it gives you.`,
        ...(uploaded?.doubts ?? []).slice(0, MAX_RULE_WARNINGS),
        ...ruleChangeWarnings(before, change),
      ]);
      const text = warnings.join('\n');
      if (text) context.confirm({ title: 'Change the house rules?', text, label: 'Change them', stakes: warnings });
      const answer = announce(context, change, (table, news) => {
        const body = [
          ...ruleChangeLines(before.ruleset, ruleset),
          ...notesOnRules(before.ruleset, ruleset, args),
          ...newsBlocks(table, news),
        ];
        const mortalAgain = table.sheets.filter((sheet) => stopsClock(sheet) && !before.ruleset.oldAge);
        return withCheckPings(change.campaign, mortalAgain, publicReply(table, 'The house rules have changed', body));
      });
      return { ...answer, result: campaignJson(tableView(change.campaign)) };
    });
  },
});
