import { compact } from '../../common/index.js';
import { lookupKey } from '../../input/normalise.js';
import type { Campaign, Party } from '../campaign.js';
import { characterById, characterNamed, labelOf } from '../cast.js';
import { clocksOf, MAIN_CLOCK } from '../time/clocks.js';
import { altersRules, type CharacterSummary, changesParty, type EffectOnCharacter, type LogEntry } from './entry.js';
import { isClockRewound, type TakeBackPlan } from './log.js';

/** Why a change cannot be taken back: a later change that is in the way, and what that one did. */
export interface Obstacle {
  /** The later change that is in the way. It is missing if no single change is to blame. */
  readonly entry?: LogEntry;
  readonly why: string;
  /** Advice on what the GM can do instead. If it is missing, they are told to take back the later change first. */
  readonly instead?: string;
}

export class TakeBackBlocked extends Error {
  constructor(readonly obstacle: Obstacle) {
    super(obstacle.why);
  }
}

function describeConflict(
  campaign: Campaign,
  plan: TakeBackPlan,
  targetEffects: ReadonlyMap<string, EffectOnCharacter>,
  entry: LogEntry,
): string | undefined {
  for (const effect of entry.effects) {
    const { id, from, to, fields } = effect;
    const name = labelOf((to ?? from) as CharacterSummary);
    const stillExists = characterById(campaign, id) !== undefined;
    if (stillExists && changesParty(effect) && isClockRewound(plan, to?.party) && !plan.leaving.has(id))
      return `put ${name} on that clock`;
    const earlier = targetEffects.get(id);
    if (!earlier) continue;
    if (!to && !stillExists) return `removed ${name}`;
    if (fields.some((field) => earlier.fields.includes(field))) return `altered the same thing about ${name}`;
  }
  const key = entry.settingKeys.find((each) => plan.target.settingKeys.includes(each));
  if (key === 'rules' || key === 'struck')
    return `changed the ${key === 'rules' ? 'house rules' : 'struck days'} again`;
  return key && `altered the same ${/^(party|reminder):/.exec(key)?.[1] ?? 'setting'}`;
}

/** Blocks a take-back if a later change altered the same thing, or put someone on a clock that would go back. */
export function ensureNoLaterChangeConflicts(campaign: Campaign, plan: TakeBackPlan): void {
  const { target, later } = plan;
  const byHand = target.effects.filter(({ body, details }) => details || (body === 'hand' && !altersRules(target)));
  const targetEffects = new Map(byHand.map((effect) => [effect.id, effect]));
  for (const entry of later) {
    const why = describeConflict(campaign, plan, targetEffects, entry);
    if (why) throw new TakeBackBlocked({ entry, why });
  }
}

// Taking back a change can clash with a later change to something else. For example, an old name may have been given to
// someone else, or a party that would be removed may have a new member. The rest of this file finds such clashes, and
// the change to blame.

/** An invalid state, with the ids of the characters and the keys of the settings that are involved. */
interface InvalidState extends Omit<Obstacle, 'entry'> {
  readonly about: readonly string[];
}

function* invalidCharacterStates(before: Campaign, after: Campaign): Generator<InvalidState> {
  for (const character of after.characters) {
    const { id, name, hidden, party, race, livesAs } = character;
    const label = labelOf(character);
    const namesake = characterNamed(after.characters, name, hidden) ?? character;
    if (namesake.id !== id && [character, namesake].some((each) => each !== characterById(before, each.id))) {
      const instead = 'Rename them with /character edit first.';
      yield { why: `gave the name ${name} to another`, instead, about: [id, namesake.id] };
    }
    if (!after.ruleset.raceNames.find(livesAs ?? race)) {
      const instead = 'Change the race with /character edit, or the rules with /campaign rules.';
      yield { why: `left ${label} with a race that the rules would not have`, instead, about: [id, 'rules'] };
    }
    if (clocksOf(after).some((clock) => clock.id === party)) continue;
    if (characterById(before, id)?.party === party)
      yield { why: `put ${label} in that party`, instead: 'Move them out with /party move first.', about: [id] };
    else yield { why: `removed the party of ${label}`, about: [`party:${party}`] };
  }
}

function* invalidSettingStates(after: Campaign, { clocks }: TakeBackPlan): Generator<InvalidState> {
  const exists = (clock: string): boolean => clocksOf(after).some(({ id }) => id === clock);
  for (const { id } of clocks) if (!exists(id)) yield { why: 'removed that party', about: [`party:${id}`] };
  for (const party of after.parties) {
    const isAlike = ({ name, channel }: Party): boolean =>
      lookupKey(name) === lookupKey(party.name) || (channel !== null && channel === party.channel);
    const other = after.parties.find((each) => each !== party && isAlike(each));
    if (other)
      yield { why: "gave that party's name or channel to another", about: [`party:${party.id}`, `party:${other.id}`] };
  }
  for (const clock of Object.keys(after.running)) {
    if (exists(clock) && (clock === MAIN_CLOCK || !after.together)) continue;
    yield { why: 'changed which clocks run by themselves', about: [`running:${clock}`, `party:${clock}`, 'together'] };
  }
  for (const { party, character } of [...after.reminders, ...after.pastReminders]) {
    if (exists(party) && (character === null || characterById(after, character))) continue;
    yield { why: 'removed the party or the character of a reminder', about: compact([`party:${party}`, character]) };
  }
}

export function ensureRevertedStateIsValid(before: Campaign, after: Campaign, plan: TakeBackPlan): void {
  const [clash] = [...invalidCharacterStates(before, after), ...invalidSettingStates(after, plan)];
  if (!clash) return;
  const { about, ...obstacle } = clash;
  const entry = plan.later.find(({ effects, settingKeys }) =>
    [...effects.flatMap(({ id, body, details }) => (body === 'hand' || details ? id : [])), ...settingKeys].some(
      (each) => about.includes(each),
    ),
  );
  throw new TakeBackBlocked({ ...obstacle, entry });
}
