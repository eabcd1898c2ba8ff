import { dateOf, isSameDayOfYear } from '../../calendar/calendar.js';
import { isAccepted, refuse } from '../../common/index.js';
import { formatFormula } from '../../dice/formula.js';
import { type DiceRoll, sumOfFaces } from '../../dice/roller.js';
import { type Magic, magicForRace } from '../../rules/magic.js';
import { diceInSteps } from '../../rules/roll-steps.js';
import { ABILITIES, type NamedRace, type Ruleset } from '../../rules/ruleset.js';
import type { ScoreKey } from '../../rules/scores.js';
import type { Draft } from '../change.js';
import { type Character, ensureAlive } from '../character.js';
import { die, raiseFromDead, reincarnateAs } from '../characters/death.js';
import { applyEdits, type Edits } from '../characters/edit.js';
import { applyMagicTo } from '../characters/magic.js';
import { pauseAgeing, resumeAgeing } from '../characters/pause.js';
import { type Action, type EventOf, type LifeEvent, rollStepsOf } from '../events.js';
import { dieOverdueToday, openSeal, overrideFate } from '../mortality/death-age.js';
import { deathDateOf, isFateUnrevealed } from '../mortality/fate.js';
import { fateChecksOf, isCheckDue, resolveFateCheck, setPendingCheck } from '../mortality/fate-checks.js';

// A command's options are not stored. So to apply a change again, this file works the options out from the events that
// it recorded.

/** What one command did to one character, as it was recorded. */
export interface RecordedChange {
  readonly action: Action;
  readonly events: readonly LifeEvent[];
  readonly before: Character;
  readonly after: Character;
  readonly ruleset: Ruleset;
}

function eventIn<Type extends LifeEvent['type']>({ events }: RecordedChange, type: Type): EventOf<Type> | undefined {
  return events.find((event): event is EventOf<Type> => event.type === type);
}

/** Rebuilds the magic that an event records. Years that do not match the cause's usual dice count as typed in. */
function magicFromEvent({ campaign: { ruleset }, race }: Draft, event: EventOf<'magic'>): Magic {
  const { cause, days, working } = event;
  const steps = working.filter((step) => step.type === 'years');
  const terms = steps.flatMap(({ dice, years }) =>
    dice ? { count: dice.faces.length, sides: dice.sides, times: years / sumOfFaces(dice) } : [],
  );
  const accountedFor = steps.reduce((sum, { dice, of, years }) => sum + (dice || of ? years : 0), 0);
  const years = { terms, constant: (event.years ?? event.to - event.from) - accountedFor };
  const known = ruleset.causeNames.find(cause);
  const typed = { cause, years, days, isPotion: known?.risk !== undefined };
  if (!known || days) return typed;
  const own = magicForRace(ruleset, race, { ...typed, years: known.years, known });
  const usedCauseRules = working.some((step) => step.type === 'backfire') || steps.some(({ dice, of }) => dice && of);
  return usedCauseRules || formatFormula(own.years) === formatFormula(years) ? own : typed;
}

function raceAfterChange({ campaign }: Draft, { after: { race, livesAs } }: RecordedChange): NamedRace {
  const found = campaign.ruleset.raceNames.find(livesAs ?? race) ?? refuse('The rules no longer have that race.');
  return livesAs ? { ...found, name: race, borrowed: true } : found;
}

/** Whether the edit had `adjusted:true`, which shows as an unchanged score whose `steps` have a new total. */
function hadAdjustedOption({ before, after }: RecordedChange): boolean {
  const byAge = ({ steps }: Character, key: ScoreKey): number =>
    (steps[key] ?? []).reduce((sum, step) => sum + step, 0);
  return ABILITIES.some(
    (key) => after.scores[key] && after.scores[key] === before.scores[key] && byAge(after, key) !== byAge(before, key),
  );
}

function editsToRedo(draft: Draft, recorded: RecordedChange): Edits {
  const edited = recorded.events.filter((event) => event.type === 'edited');
  const typedValues = new Map(edited.toReversed().map(({ field, to }) => [field, Number(to)]));
  const redated = eventIn(recorded, 'redated');
  const rescored = recorded.events.findLast((event) => event.type === 'rescored');
  const keepsYear = typedValues.has('age') || redated?.from.year === redated?.to.year;
  return {
    age: typedValues.get('age'),
    potions: typedValues.get('potions'),
    birthday: redated && { ...redated.to, year: keepsYear ? undefined : redated.to.year },
    race: typedValues.has('race') ? raceAfterChange(draft, recorded) : undefined,
    // A `rescored` event with dice is a Constitution that the bot rolled. It is left out, and rolled again if needed.
    scores: rescored?.working ? undefined : rescored?.after,
    adjusted: recorded.ruleset.scores.change && hadAdjustedOption(recorded),
  };
}

function redoFate(draft: Draft, { age, on: day, working }: EventOf<'refated'>, before: Character): void {
  const old = deathDateOf(before);
  const isRolled = diceInSteps(working).length > 0;
  const isDayEntered = isRolled ? working.some(({ type }) => type === 'enteredDay') : !isSameDayOfYear(day, old.day);
  const entered = { age: isRolled || age === old.age ? undefined : age, day: isDayEntered ? day : undefined };
  overrideFate(draft, entered, isRolled);
}

function redoDeath(draft: Draft, { cause, on }: EventOf<'died'>, before: Character): void {
  if (!before.death) ensureAlive(draft.character);
  die(draft, cause, on === undefined ? undefined : dateOf(draft.campaign.calendar, on));
}

/** Applies an edit or a roster's row again. A row can also set a check, a fate or a death. */
function redoEdits(draft: Draft, recorded: RecordedChange): void {
  const { before } = recorded;
  applyEdits(draft, editsToRedo(draft, recorded));
  for (const event of recorded.events) {
    if (event.type === 'refated') redoFate(draft, event, before);
    if (event.type === 'died') redoDeath(draft, event, before);
    if (event.type === 'checked' && isCheckDue(draft.campaign, draft.character)) resolveFateCheck(draft);
    if (event.type !== 'checkSet') continue;
    const old = fateChecksOf(before);
    const due = event.due === old.due ? undefined : (event.due ?? undefined);
    setPendingCheck(draft, event.line === old.line ? undefined : event.line, due);
  }
}

// A new type of action does not compile until `redoAction` has a branch for it, or it is in one of these lists.
type RedoneAsEdits = 'edit' | 'roster' | 'link' | 'death' | 'setCheck' | 'setFate';
type RedoneFromEvents = 'magic' | 'reincarnate';
type RedoneByReplay = 'advance' | 'advanceAll' | 'back' | 'quietDays' | 'move' | 'rules' | 'strike' | 'restore';
type ChangesOnlyCast = 'add' | 'remove' | 'birth' | 'family' | 'house' | 'tellAge' | 'tellDay' | 'takeBack';
type ChangesOnlyClocks = 'addParty' | 'editParty' | 'removeParty' | 'running' | 'remind' | 'unremind';
type NeedsNoRedo = ChangesOnlyCast | ChangesOnlyClocks | 'settings' | 'appointGm' | 'removeGm';

function redoAction(draft: Draft, recorded: RecordedChange): void {
  const { campaign, character } = draft;
  const [magic, reborn] = [eventIn(recorded, 'magic'), eventIn(recorded, 'reincarnated')];
  const kind = recorded.action.type;
  if (magic)
    applyMagicTo(
      draft,
      magicFromEvent(draft, magic),
      !eventIn(recorded, 'diedOfAge') || Boolean(eventIn(recorded, 'opened')),
    );
  else if (reborn) reincarnateAs(draft, raceAfterChange(draft, recorded), reborn.age);
  else if (kind === 'raise')
    raiseFromDead(draft, Boolean(eventIn(recorded, 'raised')) && !eventIn(recorded, 'survival')?.survived);
  else if (kind === 'pause') pauseAgeing(draft, recorded.after.pauseReason);
  else if (kind === 'resume') resumeAgeing(draft);
  else if (kind === 'death' && !eventIn(recorded, 'died')) dieOverdueToday(draft);
  else if (kind === 'reveal' && isFateUnrevealed(character)) openSeal(draft);
  else if (kind === 'check' && isCheckDue(campaign, character))
    resolveFateCheck(draft, eventIn(recorded, 'checked')?.label);
  else if (kind === 'reveal' || kind === 'check' || kind === 'legacy') refuse('That no longer applies.');
  else {
    kind satisfies RedoneAsEdits | RedoneFromEvents | RedoneByReplay | NeedsNoRedo;
    redoEdits(draft, recorded);
  }
}

/** The kind of roll that `nextRoller` made for each type of event. A survival roll names its own kind. */
const ROLL_KIND_BY_EVENT: Partial<Record<LifeEvent['type'], string>> = {
  magic: 'magic',
  scheduled: 'line',
  checked: 'check',
  refated: 'set',
};

/** Rolls of these kinds keep their original results, as do any that a GM typed in. All others are rolled again. */
const ROLLS_REUSED_ON_REDO = ['magic', 'potion', 'shock', 'raising', 'set'];

function recordedDice({ events }: RecordedChange): Record<string, DiceRoll[]> {
  const dice: Record<string, DiceRoll[]> = {};
  for (const event of events) {
    const kind = event.type === 'survival' ? event.roll : ROLL_KIND_BY_EVENT[event.type];
    if (!kind) continue;
    const kept = diceInSteps(rollStepsOf(event)).filter(
      ({ entered }) => entered || ROLLS_REUSED_ON_REDO.includes(kind),
    );
    dice[kind] = [...(dice[kind] ?? []), ...kept];
  }
  return { ...dice, potion: dice.magic ?? [] };
}

/** Applies a recorded change again, with the same dice. It returns false if the change can no longer apply. */
export function redo(draft: Draft, recorded: RecordedChange): boolean {
  const { character, builder } = draft;
  const newsBefore = builder.news.length;
  draft.recordedDice = recordedDice(recorded);
  const isRedone = isAccepted(() => redoAction(draft, recorded));
  draft.recordedDice = {};
  if (!isRedone) {
    draft.update(character);
    builder.dropNewsAfter(newsBefore);
    return false;
  }
  const { after } = recorded;
  for (const kind of ROLLS_REUSED_ON_REDO.filter((each) => draft.character.rolls[each] !== character.rolls[each])) {
    const { rolls } = draft.character;
    draft.update({ rolls: { ...rolls, [kind]: Math.max(rolls[kind] ?? 0, after.rolls[kind] ?? 0) } });
  }
  return true;
}
