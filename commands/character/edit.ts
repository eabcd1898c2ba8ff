import { announceFor } from '../../src/announce/announce.js';
import { formatCalendarDate } from '../../src/calendar/format.js';
import { isGm, type World } from '../../src/campaign/campaign.js';
import { characterById } from '../../src/campaign/cast.js';
import { type Character, isAgeing } from '../../src/campaign/character.js';
import { editCharacter } from '../../src/campaign/edit.js';
import { birthDateOf } from '../../src/campaign/lifetime.js';
import { ensureMayChange, ensurePlays } from '../../src/campaign/permissions.js';
import { sealOn, sheetOf } from '../../src/campaign/table-view.js';
import { formatNumber, signed } from '../../src/format.js';
import { LIMITS } from '../../src/limits.js';
import { CHARACTER_OPTIONS, kindOption, readCharacterFields, tagOption } from '../../src/options/character-fields.js';
import { changeCharacter, characterOption } from '../../src/options/characters.js';
import { dateOption } from '../../src/options/dates.js';
import { raceOption } from '../../src/options/rules.js';
import { SCORE_OPTIONS, scoresFrom } from '../../src/options/scores.js';
import { refuseField } from '../../src/refusal.js';
import { type Block, notes } from '../../src/reply.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { flag, forGm, freeText, integer, refuseGmOption, required, secret } from '../../src/toolkit/options.js';
import { approveButton, askForRace } from './ask-race.js';

/** What else a corrected age has moved. A GM may have meant to take back magic, or to give the age at death. */
function remarksOnAge({ calendar }: World, before: Character, after: Character): Block[] {
  const [from, to] = [before, after].map((each) => formatCalendarDate(calendar, birthDateOf(each)));
  const isMagicInTheWay = before.magicYears !== 0 && after.birthYear !== before.birthYear;
  const isMagicCut = after.magicYears !== before.magicYears;
  const ageAtDeath = after.death?.age === before.death?.age ? undefined : after.death?.age;
  return notes(
    isMagicInTheWay &&
      `The date of birth moves from ${from} to ${to}, because an age includes its ${signed(before.magicYears)} of magic.`,
    isMagicCut && `That is more magic than age, so it is cut to ${signed(after.magicYears)}.`,
    isMagicInTheWay &&
      isAgeing(after) &&
      `To take back the magic instead, use /campaign undo and then /character magic years:${-before.magicYears}.`,
    ageAtDeath !== undefined && `An age counts to today, so the age at death is now ${formatNumber(ageAtDeath)}.`,
  );
}

export const edit: Command = defineCommand({
  name: 'character edit',
  description: "Change your character's name, scores, kind, tags or auto; a GM can change the rest",
  access: 'member',
  example: 'character:Aldric con:13',
  options: {
    character: required(characterOption('The character', 'own')),
    name: freeText('The new name'),
    ...SCORE_OPTIONS,
    kind: kindOption('A player character, a henchman or an NPC'),
    tags: tagOption('The new tags, with commas; - clears them'),
    auto: flag('The bot rolls their checks, and the clock does not stop for them'),
    note: CHARACTER_OPTIONS.note,
    player: CHARACTER_OPTIONS.player,
    race: raceOption("The new race. A player's change is put to a GM"),
    livesas: forGm(CHARACTER_OPTIONS.livesas),
    class: forGm(CHARACTER_OPTIONS.class),
    age: forGm(integer('The present age, corrected', 0, LIMITS.age)),
    birthday: forGm(dateOption('The birthday, such as 11 March')),
    hidden: secret(forGm(flag('Whether the character exists only for GMs'))),
    potions: CHARACTER_OPTIONS.potions,
  },
  buttons: [approveButton],
  run: (args, context) =>
    changeCharacter(context, args.character, (campaign, character) => {
      const { user } = context.caller;
      const { character: _typed, auto, ...others } = args;
      if (args.race !== undefined && !isGm(campaign, user)) {
        const isAlone = Object.values(args).filter((value) => value !== undefined).length === 2;
        if (!context.caller.frontEnd.hasButtons || !isAlone) refuseGmOption('race');
        return askForRace(context, campaign, character, args.race);
      }
      // An NPC's seal opens without asking, so this would let a player open their own.
      if (args.kind === 'npc' && character.kind !== 'npc' && !isGm(campaign, user))
        refuseField('kind', 'Only a GM can make a character an NPC.');
      // Going on auto rolls a due check just as it stands, so a player may always do that.
      if (Object.values(others).every((value) => value === undefined)) ensurePlays(campaign, user, character);
      else ensureMayChange(campaign, user, character, Object.keys(scoresFrom(args)).length > 0);
      const { name, player, age, hidden, potions, kind } = args;
      const fields = readCharacterFields(campaign, args, character);
      const change = editCharacter(campaign, character, { name, player, age, hidden, potions, kind, auto, ...fields });
      if (change.news.some(({ event }) => event.type === 'sealed')) {
        context.confirm(campaign, {
          title: `Replace the fate of ${character.name}?`,
          text: `${fields.race?.name} is another lifespan, with a fate of its own under another seal. The present fate is kept, and comes back if they are ${character.race} again.`,
          label: 'Replace it',
          subject: sealOn(sheetOf(character)),
          skippedInScripts: true,
        });
      }
      const title = hidden && !character.hidden ? character.name : (name ?? character.name);
      const edited = characterById(change.campaign, character.id) as Character;
      // Hiding or showing someone makes the other edits out of the table's sight.
      const isTold = age !== undefined && edited.hidden === character.hidden;
      return announceFor(context, change, title, isTold ? remarksOnAge(campaign, character, edited) : []);
    }),
});
