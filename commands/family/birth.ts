import { announceFor } from '../../src/announce/announce.js';
import { addYears } from '../../src/calendar/arithmetic.js';
import type { Calendar } from '../../src/calendar/calendar.js';
import { dateOf } from '../../src/calendar/calendar.js';
import { formatDate } from '../../src/calendar/format.js';
import { parsePartDate, spanOf } from '../../src/calendar/parse-date.js';
import { enter } from '../../src/campaign/add.js';
import { ChangeBuilder } from '../../src/campaign/change.js';
import type { Character } from '../../src/campaign/character.js';
import { link, raceOfChild } from '../../src/campaign/family.js';
import { findCharacters } from '../../src/campaign/find-characters.js';
import { ageOn, birthDayOf } from '../../src/campaign/lifetime.js';
import { latestClockOf } from '../../src/campaign/parties.js';
import { someNames } from '../../src/format.js';
import { characterOption } from '../../src/options/characters.js';
import { dateOption } from '../../src/options/dates.js';
import { clockMeant } from '../../src/options/parties.js';
import { raceOption } from '../../src/options/rules.js';
import { readField, refuseField } from '../../src/refusal.js';
import type { Command } from '../../src/toolkit/command.js';
import { defineCommand } from '../../src/toolkit/command.js';
import { flag, freeText, required, secret, user } from '../../src/toolkit/options.js';

const YOUNGEST_PARENT = 12;

/** Magic allows much, so an unlikely parent is asked about and not refused. */
function doubtAbout(calendar: Calendar, parent: Character, child: Character): string | undefined {
  const born = birthDayOf(calendar, child);
  if (parent.death && addYears(calendar, parent.death.day, 1) < born)
    return `${parent.name} died on ${formatDate(calendar, parent.death.day)}.`;
  const { age } = ageOn(calendar, parent, born);
  return age < YOUNGEST_PARENT ? `${parent.name} was only ${Math.max(0, age)} then.` : undefined;
}

/** A hidden parent's race may be the secret, so a visible child has the race that the parent lives as. */
function asLifespan({ race, livesAs }: Character): Pick<Character, 'race' | 'livesAs'> {
  return { race: livesAs ?? race, livesAs: null };
}

export const birth: Command = defineCommand({
  name: 'family birth',
  description: 'Add a child, born today or earlier',
  access: 'gm',
  example: 'name:Edric parents:Aldric',
  options: {
    name: required(freeText("The child's name")),
    parents: required(characterOption('One parent, or two with a comma', 'several')),
    date: dateOption('When, if not today. A year alone will do'),
    race: raceOption("The race (default: the parents')"),
    player: user('Who plays the child. Without one, it is an NPC'),
    hidden: secret(flag('The child exists only for GMs')),
  },
  run: ({ name, player = null, hidden = false, ...args }, context) =>
    context.change((campaign) => {
      const { calendar } = campaign;
      const parents = findCharacters(campaign, context.caller.user, args.parents);
      if (parents.length > 2) refuseField('parents', 'Name one or two.');
      // What the table sees of a child comes from the parents that it knows.
      const known = hidden ? parents : parents.filter((parent) => !parent.hidden);
      const clock = latestClockOf(campaign, known) ?? clockMeant(campaign, context.caller);
      const { today } = clock;
      const birthday =
        readField('date', args.date, (typed) => parsePartDate(calendar, typed, today)) ?? dateOf(calendar, today);
      if (birthday.year === undefined) refuseField('date', 'needs its year.');
      if (spanOf(calendar, { ...birthday, year: birthday.year }).first > today)
        refuseField('date', `is after today, ${formatDate(calendar, today)}.`);
      const race =
        readField('race', args.race, campaign.ruleset.raceNames.get) ??
        raceOfChild(campaign, known.length > 0 ? known : parents.map(asLifespan));

      const builder = new ChangeBuilder(campaign);
      const blank = { classes: [], scores: {}, fate: {}, rollsConstitution: true };
      const child = enter(builder, {
        ...blank,
        name,
        race,
        birthday,
        player,
        hidden,
        party: clock.id,
        kind: player ? 'pc' : 'npc',
      });
      for (const parent of parents) link(builder, child, 'parents', parent, true);
      const doubts = parents.flatMap((parent) => doubtAbout(calendar, parent, child.character) ?? []);
      if (doubts.length > 0)
        context.confirm(campaign, {
          title: 'Are those the parents?',
          text: doubts.join(' '),
          label: 'They are',
          skippedInScripts: true,
        });
      if (known.length < parents.length) {
        const secretParents = parents.filter((parent) => parent.hidden);
        context.confirm(campaign, {
          title: `Announce the birth of ${name}?`,
          text: `The table will not hear of ${someNames(secretParents)}. It will see the child's name, race (${race.name}), date of birth and party (${clock.name}). To keep the child secret too, add hidden:true.`,
          label: 'Announce it',
          stakes: [race.name, clock.id],
          skippedInScripts: true,
        });
      }
      return announceFor(context, builder.finish({ type: 'birth', name }, hidden), `${name} is born`);
    }),
});
