import { announce } from '../../src/announce/announce.js';
import { secretMessagesOf } from '../../src/announce/secrets.js';
import type { Campaign } from '../../src/campaign/campaign.js';
import { capitalised, compact, formatList, pluralise } from '../../src/common/index.js';
import { chosenClock } from '../../src/options/parties.js';
import { notes } from '../../src/reply.js';
import { HeadingsRefusal } from '../../src/roster/header.js';
import { importRoster, type RosterImport } from '../../src/roster/import.js';
import { type Roster, readRoster } from '../../src/roster/read-roster.js';
import type { RowDefaults } from '../../src/roster/row.js';
import { describeRowErrors } from '../../src/roster/row-errors.js';
import type { Context } from '../../src/toolkit/context.js';
import { type Answer, type Message, type Question, toCaller } from '../../src/toolkit/outcome.js';
import { readUpload, type Upload } from '../../src/toolkit/upload.js';
import { warningsForUnhiding } from '../../src/views/characters/unhiding.js';
import { importedReply, previewLines } from '../../src/views/news/roster.js';
import { secretReply } from '../../src/views/replies.js';
import { columnMappingChoice, columnMenus, errorMenus, type ImportMappings, kindMenu, statusMenu } from './offers.js';

async function readFile(context: Context, upload: Upload, { columns, values }: ImportMappings): Promise<Roster> {
  const campaign = await context.campaign();
  try {
    return await readRoster(await readUpload(upload), columns, values);
  } catch (error) {
    if (!(error instanceof HeadingsRefusal)) throw error;
    const choices = error.answers.map((answer) => columnMappingChoice(columns, answer.label, answer.columns));
    const menus = [{ placeholder: error.question, choices }];
    return context.refuseWithOffers(campaign, { title: 'Nothing was imported', text: error.message, menus });
  }
}

/** Builds the question that lists the bad rows and offers ways to fix them. */
function errorsQuestion(
  campaign: Campaign,
  roster: Roster,
  { errors }: RosterImport,
  mappings: ImportMappings,
): Question {
  const goodRows = roster.rows.length - errors.length;
  const lines = compact([
    `Nothing has been imported. Fix the roster and send it again${goodRows > 0 ? ', or add skip:true to import the good rows now' : ''}.`,
    ...describeRowErrors(roster.headings, errors),
    ...roster.remarks,
  ]);
  return {
    title: `${pluralise(goodRows, 'row is', 'rows are')} ready, and ${pluralise(errors.length, 'needs', 'need')} fixing`,
    text: lines.join('\n'),
    menus: [
      ...errorMenus(campaign, errors, mappings),
      ...statusMenu(roster, mappings),
      ...columnMenus(roster, mappings),
    ],
    buttons: goodRows > 0 ? [{ label: `Go on with ${pluralise(goodRows, 'good row')}`, options: { skip: true } }] : [],
  };
}

async function skippedRowsMessages(campaign: Campaign, roster: Roster, imported: RosterImport): Promise<Message[]> {
  if (imported.errors.length === 0) return [];
  const body = [
    'The attached file has these rows, and says what is wrong with each. Fix them, and send it with /roster import.',
    ...describeRowErrors(roster.headings, imported.errors),
  ];
  const reply = secretReply(campaign, `${pluralise(imported.errors.length, 'row')} skipped`, body);
  return [toCaller({ ...reply, file: { name: 'skipped.csv', bytes: await imported.skippedCsv() } })];
}

interface ImportArguments extends Omit<RowDefaults, 'party'>, ImportMappings {
  readonly file: Upload;
  readonly skip?: boolean;
}

/** Reads a roster, shows the GM a preview, and imports it once they agree. */
export async function runImport(
  { file: upload, columns, values, skip = false, ...defaults }: ImportArguments,
  context: Context,
): Promise<Answer> {
  const mappings = { columns, values };
  const roster = await readFile(context, upload, mappings);
  return context.change(async (before) => {
    const imported = importRoster(before, roster, {
      defaults: { ...defaults, party: chosenClock(before, context.caller).id },
      knowsUsersByName: context.caller.frontEnd.isTrusted,
      skip,
    });
    const { change } = imported;
    const skipped = imported.errors.length;
    if (!change) return context.refuseWithOffers(before, errorsQuestion(before, roster, imported, mappings));

    const result = { added: change.added.length, changed: change.changed.length, skipped };
    const remarks = compact([
      skipped > 0 && `You will get ${pluralise(skipped, 'skipped row')} back in a file, to fix.`,
      ...roster.remarks,
      ...change.guesses,
    ]);
    if (change.news.length === 0) {
      const body = ['The roster matches the campaign already.', ...notes(...remarks)];
      const message = toCaller(secretReply(before, 'Nothing to change', body));
      return { messages: [message, ...(await skippedRowsMessages(before, roster, imported))], result };
    }
    const actions = compact([
      result.added > 0 && `add ${pluralise(result.added, 'character')}`,
      (result.changed > 0 || result.added === 0) && `change ${pluralise(result.changed, 'character')}`,
    ]);
    context.confirm({
      title: `${capitalised(formatList(actions))}?`,
      text: [...previewLines(before, change, remarks), ...warningsForUnhiding(change)].join('\n'),
      label: 'Import',
      subject: before.revision,
      menus: [
        ...(result.added > 0 && !defaults.kind ? kindMenu(roster) : []),
        ...statusMenu(roster, mappings),
        ...columnMenus(roster, mappings),
      ],
    });
    const answer = change.secret
      ? { write: change, messages: secretMessagesOf(context, change) }
      : announce(context, change, importedReply);
    const messages = [...answer.messages, ...(await skippedRowsMessages(before, roster, imported))];
    return { ...answer, messages, result };
  });
}
