import { kindOption } from '../../src/options/character-fields.js';
import { raceOption } from '../../src/options/rules.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { file, flag, required, secret, text } from '../../src/toolkit/options.js';

export const importRoster: Command = defineCommand({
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
