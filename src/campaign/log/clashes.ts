import { keyOf } from '../../input/normalise.js';
import { compact } from '../../records.js';
import type { Campaign } from '../campaign.js';
import { characterById, characterCalled, labelOf } from '../cast.js';
import { clocksOf, MAIN, type Party } from '../clocks.js';
import { isBornAfter, relativesOf } from '../family.js';
import type { Obstacle } from './obstacles.js';
import type { Plan } from './plan.js';

// A change that is put back may clash with a later one that touched something else: its name has been given to another,
// say, or the party that it would remove has a new member. These are found in the result, and traced to their cause.

/** Something that cannot be, and the characters and items that are part of it. */
interface Clash {
  readonly why: string;
  readonly characters?: readonly string[];
  readonly items?: readonly string[];
  readonly clock?: string;
}

function* clashesOfCharacters(before: Campaign, after: Campaign): Generator<Clash> {
  const clocks = new Set(clocksOf(after).map(({ id }) => id));
  for (const character of after.characters) {
    const { id, name, hidden, party, parents, spouses } = character;
    const old = characterById(before, id);
    const namesake = characterCalled(after.characters, name, hidden);
    if (
      namesake &&
      namesake.id !== id &&
      [character, namesake].some((each) => each !== characterById(before, each.id))
    ) {
      yield { why: `gave the name ${name} to another`, characters: [id, namesake.id] };
    }
    if (!clocks.has(party)) {
      const why = `${old?.party === party ? 'put' : 'removed the party of'} ${labelOf(character)}${old?.party === party ? ' in that party' : ''}`;
      yield { why, characters: [id], items: [`party:${party}`] };
    }
    const lost = [...parents, ...spouses].find((each) => characterById(before, each) && !characterById(after, each));
    if (lost && !after.retired.includes(lost)) yield { why: `linked ${labelOf(character)} to them`, characters: [id] };
    for (const parent of relativesOf(after.characters, character, 'parents')) {
      if (isBornAfter(after.calendar, character, parent)) continue;
      yield { why: `would leave ${labelOf(character)} older than a parent`, characters: [id, parent.id] };
    }
  }
}

function* clashesOfParties(before: Campaign, after: Campaign, { clocks }: Plan): Generator<Clash> {
  const exists = (clock: string): boolean => clocksOf(after).some(({ id }) => id === clock);
  for (const { id } of clocks) if (!exists(id)) yield { why: 'removed that party', items: [`party:${id}`] };
  for (const party of after.parties) {
    const isAlike = ({ name, channel }: Party): boolean =>
      keyOf(name) === keyOf(party.name) || (channel !== null && channel === party.channel);
    const other = after.parties.find((each) => each !== party && isAlike(each));
    if (other)
      yield { why: "gave that party's name or channel to another", items: [`party:${party.id}`, `party:${other.id}`] };
  }
  for (const { id } of before.parties) if (!exists(id)) yield { why: "moved that party's clock", clock: id };
  for (const clock of Object.keys(after.running)) {
    if (exists(clock) && (clock === MAIN || !after.together)) continue;
    yield { why: 'changed which clocks run by themselves', items: [`running:${clock}`, `party:${clock}`, 'together'] };
  }
  for (const { id, party, character } of [...after.reminders, ...after.pastReminders]) {
    if (exists(party) && (character === null || characterById(after, character))) continue;
    const why = 'would leave a reminder without its party or its character';
    yield { why, items: [`reminder:${id}`, `party:${party}`], characters: compact([character]) };
  }
}

/** The later change that a campaign, as it has been put back, clashes with. */
export function clashIn(before: Campaign, after: Campaign, plan: Plan): Obstacle | undefined {
  const clashes = [...clashesOfCharacters(before, after), ...clashesOfParties(before, after, plan)];
  for (const { why, characters = [], items = [], clock } of clashes) {
    const entry = plan.later.find(
      (each) =>
        each.effects.some(({ id }) => characters.includes(id)) ||
        each.items.some((key) => items.includes(key)) ||
        each.clocks.some(({ id }) => id === clock),
    );
    // A party that goes is a clash only if its clock has moved.
    if (entry || clock === undefined) return { entry, why };
  }
  return undefined;
}
