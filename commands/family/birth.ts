import { announceFor } from '../../src/app/announce.js';
import type { Command } from '../../src/app/command.js';
import { defineCommand } from '../../src/app/command.js';
import { characterOption, dateOption, raceOption } from '../../src/app/game-options.js';
import { flag, freeText, required, secret, user } from '../../src/app/options.js';
import { addYears } from '../../src/calendar/arithmetic.js';
import type { Calendar } from '../../src/calendar/calendar.js';
import { dateOf } from '../../src/calendar/calendar.js';
import { formatDate } from '../../src/calendar/format.js';
import { parsePartDate, spanOf } from '../../src/calendar/parse-date.js';
import { enter } from '../../src/campaign/add.js';
import { ageOn, birthDayOf, todayOf } from '../../src/campaign/age.js';
import { ChangeBuilder } from '../../src/campaign/change.js';
import type { Character } from '../../src/campaign/character.js';
import { link, raceOfChild } from '../../src/campaign/family.js';
import { findCharacters } from '../../src/campaign/names.js';
import { readField, refuseField } from '../../src/refusal.js';

const YOUNGEST_PARENT = 12;

/** Magic allows much, so an unlikely parent is asked about and not refused. */
function doubtAbout(calendar: Calendar, parent: Character, child: Character): string | undefined {
  const born = birthDayOf(calendar, child);
  if (parent.death && addYears(calendar, parent.death.day, 1) < born)
    return `${parent.name} died on ${formatDate(calendar, parent.death.day)}.`;
  const { age } = ageOn(calendar, parent, born);
  return age < YOUNGEST_PARENT ? `${parent.name} was only ${Math.max(0, age)} then.` : undefined;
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
      const furthest = parents.reduce((a, b) => (todayOf(campaign, b) > todayOf(campaign, a) ? b : a));
      const today = todayOf(campaign, furthest);
      const birthday =
        readField('date', args.date, (typed) => parsePartDate(calendar, typed, today)) ?? dateOf(calendar, today);
      if (birthday.year === undefined) refuseField('date', 'needs its year.');
      if (spanOf(calendar, { ...birthday, year: birthday.year }).first > today)
        refuseField('date', `is after today, ${formatDate(calendar, today)}.`);
      const race = readField('race', args.race, campaign.ruleset.raceNames.get) ?? raceOfChild(campaign, parents);

      const builder = new ChangeBuilder(campaign);
      const blank = { classes: [], scores: {}, fate: {}, rollsConstitution: true };
      const child = enter(builder, {
        ...blank,
        name,
        race,
        birthday,
        player,
        hidden,
        party: furthest.party,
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
      return announceFor(context, builder.finish({ type: 'birth', name }, hidden), `${name} is born`);
    }),
});
