import { announce, announceCharacterChange } from '../../src/announce/announce.js';
import { type Campaign, isGm } from '../../src/campaign/campaign.js';
import { charactersIn, charactersVisibleTo } from '../../src/campaign/cast.js';
import { ChangeBuilder } from '../../src/campaign/change.js';
import { applyEdits } from '../../src/campaign/characters/edit.js';
import { isPublicNews } from '../../src/campaign/event-types.js';
import { sheetOf } from '../../src/campaign/table-view.js';
import { LIMITS, pluralise, refuse, requireWorker, shortNameList } from '../../src/common/index.js';
import { refuseUnknown, suggest } from '../../src/input/name-lookup.js';
import { lookupKey } from '../../src/input/normalise.js';
import { kindOption } from '../../src/options/character-fields.js';
import { raceOption } from '../../src/options/rules.js';
import { notes, withBackticksAsCode } from '../../src/reply.js';
import type { ExportAudience } from '../../src/roster/columns.js';
import { rosterCsv } from '../../src/roster/export.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { file, flag, forGm, freeText, required, secret, text, user } from '../../src/toolkit/options.js';
import { toCaller } from '../../src/toolkit/outcome.js';
import { sheetJson } from '../../src/views/characters/sheet.js';
import { publicReply, secretReply } from '../../src/views/replies.js';

function playerLabelsIn({ characters }: Campaign): string[] {
  return [...new Set(characters.flatMap(({ playerLabel }) => playerLabel ?? []))].sort();
}

const link: Command = defineCommand({
  name: 'roster link',
  description: 'Give a user every character whose roster row named that player',
  access: 'gm',
  example: 'name:Sam user:@Sam',
  options: {
    name: required(
      freeText('The player, as the roster wrote it', {
        suggest: async (typed, context) => suggest(typed, playerLabelsIn(await context.campaign())),
      }),
    ),
    user: required(user('Who that is')),
  },
  change: ({ name, user: player }, campaign, context) => {
    const theirs = campaign.characters.filter(
      ({ playerLabel }) => playerLabel && lookupKey(playerLabel) === lookupKey(name),
    );
    if (theirs.length === 0) refuseUnknown('player in the roster', name, playerLabelsIn(campaign));
    const builder = new ChangeBuilder(campaign);
    // Passing `kind` stops an NPC from becoming a PC, since a roster usually lists the GM as an NPC's player.
    for (const character of theirs) applyEdits(builder.draft(character), { player, kind: character.kind });
    if (builder.news.length === 0) refuse('That user has those characters already.');
    const change = builder.finish({ type: 'link' }, !builder.news.some(isPublicNews));
    if (change.secret) return announceCharacterChange(context, change, 'Linked');
    const answer = announce(context, change, (table, news) =>
      publicReply(table, 'Linked', [[{ user: player }, ` now plays ${shortNameList(news)}.`]]),
    );
    const linked = charactersIn(change.campaign, theirs);
    const characters = linked.map((each) => sheetJson(change.campaign, sheetOf(each), context.caller.user));
    return { ...answer, result: { characters } };
  },
});

const exportRoster: Command = defineCommand({
  name: 'roster export',
  description: 'Get the cast as a spreadsheet, in private',
  access: 'member',
  options: { fates: forGm(flag('Include the sealed fates')) },
  show: async ({ fates }, campaign, context) => {
    const { user } = context.caller;
    const known = charactersVisibleTo(campaign, user);
    if (known.length > LIMITS.lightEvents) requireWorker();
    let audience: ExportAudience = isGm(campaign, user) ? 'gm' : 'player';
    if (audience === 'gm' && fates) audience = 'fates';
    const file = { name: 'lifethread-roster.csv', bytes: await rosterCsv(campaign, known, audience, user) };
    const body = [
      withBackticksAsCode(
        'A GM can fill it in or edit it, and send it back with `/roster import`. Do not change the stamp column.',
      ),
      ...notes(
        audience !== 'player' &&
          `It has your notes and hidden characters${fates ? ', and the fates that you may know' : ''}. Keep it from your players.`,
      ),
    ];
    const reply = secretReply(campaign, `The roster: ${pluralise(known.length, 'character')}`, body);
    return { messages: [toCaller({ ...reply, file })] };
  },
});

const importRoster: Command = defineCommand({
  name: 'roster import',
  description: 'Add or update many characters from a spreadsheet, after a preview',
  access: 'gm',
  example: 'file:cast.xlsx',
  options: {
    file: required(secret(file('A CSV, TSV or xlsx file with a row for each character'))),
    race: raceOption('The race of new characters whose cell is empty'),
    hidden: flag('Hide new characters whose cell is empty'),
    kind: kindOption('The kind of new characters with no player, whose cell is empty'),
    age: text('The age of those with no age, birth, class or relative with a date, such as 30, 20-50 or Mature'),
    livesas: raceOption('For races that the rules lack: the race whose ages they have, or ageless'),
    columns: text('What some headings mean, such as Class/Lvl=class, Group=party, Level=ignore', { maxLength: 2000 }),
    values: text('What some races or statuses mean, such as Halfing=Halfling, Lost at sea=dead', { maxLength: 2000 }),
    skip: flag('Import the good rows, and get the bad ones back as a file to fix'),
  },
  // The code that reads rosters is large, so it is loaded on first use.
  run: async (args, context) => (await import('./run-import.js')).runImport(args, context),
});

export const roster: readonly Command[] = [importRoster, exportRoster, link];
