import { BLANK, type Block, withBackticksAsCode } from '../reply.js';

function paragraphs(...texts: string[]): Block[] {
  return texts.flatMap((text) => [BLANK, withBackticksAsCode(text)]).slice(1);
}

export const WELCOME: readonly Block[] = [
  'How old is a character, and when does old age take them? Every die is shown.',
  { heading: 'Roll now' },
  withBackticksAsCode('`/deathage race:gray elf` rolls the age and the day at which a character will die of old age.'),
  withBackticksAsCode('`/fatecheck con:14` rolls whether an old character with Constitution 14 survives for now.'),
  withBackticksAsCode('To keep a roll to yourself, add `secret:true` or roll in a DM with the bot.'),
  { heading: 'Run a campaign' },
  withBackticksAsCode('A GM types `/campaign start` in the game channel, and each player joins with `/character add`.'),
  withBackticksAsCode(
    'The GM moves time on with `/time advance`. The bot keeps everyone’s age, and says when old age comes.',
  ),
  { heading: 'More' },
  withBackticksAsCode(
    'Try `/help topic:playing` or `/help topic:mistakes`, or give the name of any command as the topic.',
  ),
  { note: "The rules are from M. J. Young's “Date of Death” and Alexis Smolensk's “Aging”." },
];

/** Our decisions where the sources are silent or disagree. docs/rules.md has them all. */
const RULINGS: readonly string[] = [
  'A plain Elf lives as a High Elf.',
  'Young gives two rules for what a die is worth to dwarves, Old drow and Old half-elves. MyWorld follows his list of races, and 1e follows the length of the age category. MyWorld always subtracts the die for single years.',
  'Smolensk gives the dice for only the first three fate checks and the last. We worked out numbers 4 to 24 from their pattern. His score changes are taken to be those of 1e.',
  'A d100 of 100 always fails a fate check.',
  'Someone who joins after 61 counts as having passed their earlier checks. Someone whom magic ages past 61 starts at the first check.',
  'A child has the scores of a Young adult, and there is no category after Venerable.',
  'Exceptional Strength becomes 19 on a gain, unless the rules stop at 18. Middle age halves its percentage, and Old age makes it 17.',
  'Someone who is raised keeps their fate, and dies again when its day next comes.',
  "In 2e, a limited wish costs a year for each century of the race's average life. Apart from that and wish, 2e uses the magical ageing of 1e.",
  'No book gives dice for the ages of 5e, or of a race that a GM adds by its lifespan, so those dice are ours. In 5e, ageing by a ghost or by wild magic is from the 2014 rules.',
  'In Pathfinder, the aasimar and the tiefling follow the errata, so many start in Middle age. The dhampir follows the first printing.',
];

/** The help topics that are the same under any rules. */
export const TEXT_PAGES: Readonly<Record<string, readonly Block[]>> = {
  playing: paragraphs(
    'Join with `/character add name:Wren race:half-elf class:thief con:12`, or press Add my character on the pinned panel. Give either your age, or a class to roll it from. Scores are optional, except that fate checks need Constitution.',
    'See your age and scores with `/character show character:Wren`. If a spell ages you, record it with `/character magic`.',
    'Old age comes in one of two ways, depending on the rules. Under most, the bot rolls your fate in secret, and you need do nothing. Under Tao of D&D, it tells you when a fate check is due, and you roll it with `/fatecheck`.',
    'If you get something wrong, change it with `/character edit`, or ask your GM to undo it.',
  ),
  seals: paragraphs(
    'A fate is the age and the day at which a character will die of old age. The bot rolls it when they join, and tells only the GM.',
    'The table is given a seal. It is a code that is calculated from the fate, but gives nothing away. Posts show its first half, and a character’s sheet shows all of it.',
    'When old age takes the character, the bot reveals the fate. Press Verify under that post to check that it is the one that was sealed. If the GM chose another fate, the post shows both.',
    'To check it later, get the seal and the opening, which is the fate written out, from `/character show`, and give them to `/verify`.',
  ),
  mistakes: paragraphs(
    'A GM can take back the last change with `/campaign undo`. Use it again to go further back.',
    'For an older mistake, type `/campaign log` and pick the change. Later play is kept, and the bot tells you first if anything would be lost.',
    'If only the date is wrong, use `/time back`. To correct an age, a name or a score, use `/character edit`.',
    'None of these rerolls anything. If you do the same thing again, the dice come out the same.',
  ),
  calendars: paragraphs(
    'Choose a calendar when you use `/campaign start`. The bot has the Gregorian calendar, and those of Greyhawk, the Forgotten Realms (Harptos), Krynn, Golarion, Exandria, Eberron, Barovia and Mystara.',
    'For your own, attach its JSON export from Fantasy-Calendar, Simple Calendar, Calendarium, Calendaria, Seasons & Stars or donjon. A campaign cannot switch to another calendar later.',
    'Type dates as you would say them, such as 25 July 1653 or Midsummer 1372, and lengths of time such as 3 years 2 months.',
    '`/time show` gives the date and the moons, and `/time month` draws the month.',
  ),
  'house rules': paragraphs(
    'A GM can add a race with `/campaign rules race:Mousefolk lifespan:40`.',
    '`/campaign rules oldage:false` stops anyone from dying of old age, and `/campaign rules scores:false` stops age from changing scores.',
    '`/campaign rules shock:true raising:true` adds the rolls to survive magical ageing and being raised from the dead.',
    'For anything else, type `/campaign rules` alone. Edit the file that it gives you, and send it back with `/campaign rules file:`.',
  ),
  rulings: [
    'A ruling is a choice that we made where the source rules are silent or disagree.',
    ...RULINGS.map((ruling) => `• ${ruling}`),
  ],
  privacy: paragraphs(
    'A roll that is not for a character in a campaign stores nothing. A campaign stores its server and channel ids, the user ids and display names of its GMs and players, its characters and their history.',
    'Sealed fates and hidden characters are shown only to GMs. Whoever hosts the bot can read everything.',
    '`/campaign leave` erases your id and name from a campaign, and `/campaign delete` erases the campaign. For anything else, or to report a problem, ask whoever hosts the bot.',
  ),
};
