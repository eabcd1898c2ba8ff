import { announceCharacterChange } from '../../src/announce/announce.js';
import { formatCalendarDate } from '../../src/calendar/format.js';
import { type Campaign, isGm, raceOf, type World } from '../../src/campaign/campaign.js';
import { characterById } from '../../src/campaign/cast.js';
import type { Change } from '../../src/campaign/change.js';
import { type Character, isAgeing, type UserId } from '../../src/campaign/character.js';
import { type Edits, editCharacters } from '../../src/campaign/characters/edit.js';
import { findCharacters } from '../../src/campaign/characters/find.js';
import { isPublicNews } from '../../src/campaign/event-types.js';
import { lastNewsPerCharacter } from '../../src/campaign/events.js';
import { birthDateOf } from '../../src/campaign/lifetime.js';
import { charactersResealed } from '../../src/campaign/mortality/fate.js';
import { ensureMayChange, ensureNotDodgingChecks, ensurePlayerOrGm } from '../../src/campaign/permissions.js';
import { sealOfSheet, sheetOf } from '../../src/campaign/table-view.js';
import { formatSigned, LIMITS, refuse, refuseField, shortNameList } from '../../src/common/index.js';
import {
  CHARACTER_OPTIONS,
  kindOption,
  readCharacterFields,
  SCORE_OPTIONS,
  scoresFrom,
  tagOption,
} from '../../src/options/character-fields.js';
import { SEVERAL_CHARACTERS } from '../../src/options/characters.js';
import { dateOption } from '../../src/options/dates.js';
import { raceOption } from '../../src/options/rules.js';
import { type Block, notes } from '../../src/reply.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import type { AnswerWithWrite, Context } from '../../src/toolkit/context.js';
import {
  type ArgumentsOf,
  flag,
  forGm,
  freeText,
  integer,
  refuseGmOption,
  required,
  secret,
} from '../../src/toolkit/options.js';
import { warningsForUnhiding } from '../../src/views/characters/unhiding.js';
import { approveButton, requestRaceChange } from './ask-race.js';

/** Explains the side effects of a corrected age, in case the GM meant to take back some magic instead. */
function notesOnCorrectedAge({ calendar }: World, before: Character, after: Character): Block[] {
  const [from, to] = [before, after].map((each) => formatCalendarDate(calendar, birthDateOf(each)));
  const isMagicInTheWay = before.magicYears !== 0 && after.birthYear !== before.birthYear;
  const isMagicCut = after.magicYears !== before.magicYears;
  return notes(
    isMagicInTheWay &&
      `The date of birth moves from ${from} to ${to}, because an age includes its ${formatSigned(before.magicYears)} of magic.`,
    isMagicCut && `That is more magic than age, so it is cut to ${formatSigned(after.magicYears)}.`,
    isMagicInTheWay &&
      isAgeing(after) &&
      `To take back the magic instead, use /campaign undo and then /character magic years:${-before.magicYears}.`,
  );
}

const OPTIONS = {
  character: required(SEVERAL_CHARACTERS),
  name: freeText('The new name'),
  ...SCORE_OPTIONS,
  kind: kindOption('A player character, a henchman or an NPC'),
  tags: tagOption('The new tags, with commas; - clears them'),
  auto: flag('The bot rolls their checks, and the clock does not stop for them'),
  note: CHARACTER_OPTIONS.note,
  player: CHARACTER_OPTIONS.player,
  race: raceOption("The new race. A player's change needs a GM's approval"),
  livesas: forGm(CHARACTER_OPTIONS.livesas),
  class: forGm(CHARACTER_OPTIONS.class),
  age: forGm(integer('The right age. For the dead, the age at death', 0, LIMITS.age)),
  birthday: forGm(dateOption('The birthday, such as 11 March')),
  hidden: secret(forGm(flag('Whether the character exists only for GMs'))),
  potions: CHARACTER_OPTIONS.potions,
  adjusted: forGm(flag('The scores already suit the corrected age or race, so leave them alone')),
  unassign: forGm(flag('Take the player off, so that the GM runs the character')),
} as const;

type Args = ArgumentsOf<typeof OPTIONS>;

function optionsGiven({ character: _character, ...others }: Args): string[] {
  return Object.entries(others).flatMap(([name, value]) => (value === undefined ? [] : name));
}

function ensureMayEdit(campaign: Campaign, user: UserId, character: Character, args: Args): void {
  // An NPC's fate is revealed at death without asking the GM, so a player could see theirs by making them an NPC.
  if (args.kind === 'npc' && character.kind !== 'npc' && !isGm(campaign, user))
    refuseField('kind', 'Only a GM can make a character an NPC.');
  // A player may change `auto` alone even while a check is due, since the check is rolled with the same scores.
  if (optionsGiven(args).every((name) => name === 'auto')) ensurePlayerOrGm(campaign, user, character);
  else ensureMayChange(campaign, user, character, Object.keys(scoresFrom(args)).length > 0);
  if ((args.con ?? 0) > (character.scores.con ?? 0))
    ensureNotDodgingChecks(campaign, user, character, 'raise their Constitution');
}

function editsFromOptions(campaign: Campaign, character: Character, args: Args): Edits {
  const { name, player, age, hidden, potions, kind, auto, adjusted, unassign } = args;
  if (unassign && player !== undefined) refuse('Give player: or unassign:, not both.');
  if (adjusted && (age ?? args.birthday ?? args.race ?? args.livesas) === undefined) {
    refuseField('adjusted', 'goes with a corrected age:, birthday: or race:.');
  }
  const playedBy = unassign ? { player: null, playerLabel: null } : { player };
  const fields = readCharacterFields(campaign, args, character);
  return { name, age, hidden, potions, kind, auto, adjusted, ...playedBy, ...fields };
}

function confirmNewFates(context: Context, before: Campaign, change: Change): void {
  const resealed = charactersResealed(before, change);
  const [first] = resealed;
  const after = first && characterById(change.campaign, first.id);
  if (!after) return;
  const isNewLifespan = raceOf(before, after) !== raceOf(before, first);
  const again = resealed.length === 1 ? `${first.race} again` : 'what they were again';
  context.confirm({
    title: `Replace the fate of ${shortNameList(resealed, 3)}?`,
    text: isNewLifespan
      ? `${after.race} has a different lifespan, so they get a new fate and a new seal. The present fate comes back if they become ${again}.`
      : 'They get the fate that they would have had by joining at the right age, which may be the same one. Either way, it gets a new seal. A fate that a GM chose keeps its age and day.',
    label: 'Replace it',
    subject: resealed.map((each) => sealOfSheet(sheetOf(each))).join(),
  });
}

function confirmUnhiding(context: Context, change: Change): void {
  const text = warningsForUnhiding(change).join('\n');
  if (text) context.confirm({ title: 'Show the table all this?', text, label: 'Show them', stakes: text });
}

function announceEdit(context: Context, before: Campaign, change: Change, args: Args): AnswerWithWrite {
  const { action, campaign, news } = change;
  const [only, another] = lastNewsPerCharacter(change.secret ? news : news.filter(isPublicNews));
  const [old, edited] = [before, campaign].map((each) => only && characterById(each, only.id));
  // If this edit hides or shows the character, the new age is kept from the players, and so are the notes on it.
  const isAgeTold = !another && args.age !== undefined && old && edited?.hidden === old.hidden;
  const title = action.type === 'edit' ? action.name : '';
  return announceCharacterChange(context, change, title, isAgeTold ? notesOnCorrectedAge(before, old, edited) : []);
}

export const edit: Command = defineCommand({
  name: 'character edit',
  description: "Change your character's name, scores, kind, tags or auto; a GM can change the rest",
  access: 'member',
  example: 'character:Aldric con:13',
  options: OPTIONS,
  buttons: [approveButton],
  change: (args, campaign, context) => {
    const { user, frontEnd } = context.caller;
    const characters = findCharacters(campaign, user, args.character);
    const [first, second] = characters;
    if (second && args.name !== undefined)
      refuseField('name', 'cannot be given to several characters. Rename one character at a time.');
    if (first && args.race !== undefined && !isGm(campaign, user)) {
      if (!frontEnd.hasButtons || second || optionsGiven(args).length > 1) refuseGmOption('race');
      return requestRaceChange(context, campaign, first, args.race);
    }
    for (const character of characters) ensureMayEdit(campaign, user, character, args);
    const change = editCharacters(campaign, characters, (each) => editsFromOptions(campaign, each, args));
    confirmUnhiding(context, change);
    confirmNewFates(context, campaign, change);
    return announceEdit(context, campaign, change, args);
  },
});
