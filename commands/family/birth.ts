import { announceCharacterChange } from '../../src/announce/announce.js';
import { parsePartialDate } from '../../src/calendar/partial-dates.js';
import { findCharacters } from '../../src/campaign/characters/find.js';
import { parentsToInheritFrom, recordBirth } from '../../src/campaign/family/birth.js';
import { latestClockOf } from '../../src/campaign/time/parties.js';
import { readField, refuseField, shortNameList } from '../../src/common/index.js';
import { characterOption } from '../../src/options/characters.js';
import { dateOption } from '../../src/options/dates.js';
import { chosenClock } from '../../src/options/parties.js';
import { raceOption } from '../../src/options/rules.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { flag, freeText, required, secret, user } from '../../src/toolkit/options.js';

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
  change: ({ name, player = null, hidden = false, ...args }, campaign, context) => {
    const { calendar } = campaign;
    const parents = findCharacters(campaign, context.caller.user, args.parents);
    if (parents.length > 2) refuseField('parents', 'Name one or two.');
    const announcedParents = parentsToInheritFrom(hidden, parents);
    const clock = latestClockOf(campaign, announcedParents) ?? chosenClock(campaign, context.caller);
    const born = readField('date', args.date, (typed) => parsePartialDate(calendar, typed, clock.today));
    const race = readField('race', args.race, campaign.ruleset.raceNames.get);
    const { child, ...change } = recordBirth(campaign, { name, player, hidden, parents, clock, born, race });
    if (announcedParents.length < parents.length) {
      const secretParents = parents.filter((parent) => parent.hidden);
      context.confirm({
        title: `Announce the birth of ${child.name}?`,
        text: `The table will not hear of ${shortNameList(secretParents)}. It will see the child's name, race (${child.race}), date of birth and party (${clock.name}). To keep the child secret too, add hidden:true.`,
        label: 'Announce it',
        stakes: [child.race, clock.id],
      });
    }
    const to = announcedParents.length > 0 ? ` to ${shortNameList(announcedParents)}` : '';
    return announceCharacterChange(context, change, `${child.name} is born${to}`);
  },
});
