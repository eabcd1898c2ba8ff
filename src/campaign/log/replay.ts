import { isDeepStrictEqual } from 'node:util';
import type { Day } from '../../calendar/calendar.js';
import { groupBy, memoizeByObject, refuse } from '../../common/index.js';
import { labelOf } from '../cast.js';
import type { ChangeBuilder, Draft } from '../change.js';
import { applyRules } from '../characters/change-rules.js';
import { todayOf } from '../lifetime.js';
import { liveThrough } from '../time/live-through.js';
import { latestBarrier, rewindScores } from '../time/set-back.js';
import { altersRules, type EffectOnCharacter, type LogEntry } from './entry.js';
import type { TakeBackPlan } from './log.js';
import { TakeBackBlocked } from './obstacles.js';
import type { ChangeArchive } from './past-change.js';
import type { AgeingRules, PastCharacter, PastState } from './past-state.js';
import { type RecordedChange, redo } from './redo.js';

/** Takes one character through days that have been played already. */
class Replay {
  /** The date that the replay has got to. The character has lived only up to `reached`, until `catchUp` is called. */
  private day: Day;
  private reached: Day;
  private clock: string;
  readonly redone: number[] = [];
  readonly lost: LogEntry[] = [];

  constructor(
    private readonly draft: Draft,
    { character, day, rules }: PastCharacter,
  ) {
    this.day = day;
    this.reached = day;
    this.clock = character.party;
    draft.update({ hidden: character.hidden });
    draft.builder.updateSettings(rules);
  }

  /** Takes the character up to `day`, rolling their checks, except for one on `day` itself that stops the clock. */
  catchUp(): void {
    const { draft, reached, day } = this;
    if (reached === day) return;
    if (liveThrough([draft], reached, day - 1, 'nonstop').stop)
      refuse('That is too many checks to roll again in one change.');
    liveThrough([draft], day - 1, day, 'catchingUp');
    this.reached = day;
  }

  private today<Result>(work: () => Result): Result {
    this.catchUp();
    return this.draft.onDay(this.day, work);
  }

  goTo(day: Day, entry?: LogEntry): void {
    const { draft, day: from } = this;
    if (day < from) this.catchUp();
    this.day = day;
    if (day >= from) return;
    const events = draft.builder.news.flatMap(({ id, event }) => (id === draft.character.id ? event : []));
    const barrier = latestBarrier(draft.campaign, [draft.character], day, () => [{ undone: false, events }]);
    if (barrier) throw new TakeBackBlocked({ entry, why: `would then take them back in time across ${barrier.what}` });
    this.reached = day;
    this.today(() => rewindScores(draft, from));
  }

  useRules({ ruleset, struck }: Partial<AgeingRules>): void {
    const { draft } = this;
    const old = draft.campaign;
    const isNew =
      ruleset && !isDeepStrictEqual([ruleset.id, ruleset.houseRules], [old.ruleset.id, old.ruleset.houseRules]);
    if (struck || isNew) this.catchUp();
    if (struck) draft.builder.updateSettings({ struck });
    if (!isNew) return;
    const { race, livesAs } = draft.character;
    if (!ruleset.raceNames.find(livesAs ?? race))
      throw new TakeBackBlocked({ why: `took the race of ${labelOf(draft.character)} out of the rules` });
    draft.builder.updateSettings({ ruleset });
    this.today(() => applyRules(draft, old.ruleset));
  }

  /** Hides the character on the days when they were hidden, so that what happened then stays secret. */
  private setHidden(hidden: boolean): void {
    if (hidden === this.draft.character.hidden) return;
    this.catchUp();
    this.draft.update({ hidden });
  }

  /** Applies one later change to the character, and then moves them to the date that it left their clock on. */
  follow(entry: LogEntry, effect: EffectOnCharacter | undefined, past: RecordedChange | undefined): void {
    const { from, to } = effect ?? {};
    if (from && to) this.setHidden(from.hidden || to.hidden);
    if (past && this.today(() => redo(this.draft, past))) this.redone.push(entry.id);
    else if (past) this.lost.push(entry);
    if (to) this.setHidden(to.hidden);
    const hasMoved = from && to && from.party !== to.party;
    if (hasMoved) this.clock = to.party;
    this.goTo(hasMoved ? to.day : (entry.clocks.find(({ id }) => id === this.clock)?.to ?? this.day), entry);
  }
}

function rulesAlteredBy({ settingKeys }: LogEntry, rules: AgeingRules): Partial<AgeingRules> {
  return {
    ruleset: settingKeys.includes('rules') ? rules.ruleset : undefined,
    struck: settingKeys.includes('struck') ? rules.struck : undefined,
  };
}

/** For each character, the later changes that were applied to them again, and those that can no longer apply. */
export type ReplayResults = ReadonlyMap<string, Pick<Replay, 'redone' | 'lost'>>;

/** Replays each restored character up to their clock's date, through the changes in `steps`, which are oldest first. */
export function replay(
  builder: ChangeBuilder,
  archive: ChangeArchive,
  { target }: TakeBackPlan,
  { bodies, since }: PastState,
  steps: readonly LogEntry[],
): ReplayResults {
  const restored = builder.campaign;
  const effectsOf = memoizeByObject(({ effects }: LogEntry) => new Map(effects.map((each) => [each.id, each])));
  const recordsOf = memoizeByObject(({ id }: LogEntry) => groupBy(archive.recordsOf(id), ({ character }) => character));
  const recordedChangeOf = (entry: LogEntry, { id, body, from }: EffectOnCharacter): RecordedChange | undefined => {
    const { versions, rules = restored } = since.get(entry.id) ?? {};
    const { before, after } = versions?.get(id) ?? {};
    if (body !== 'hand' || !before || !after || altersRules(entry)) return undefined;
    const recorded = (recordsOf(entry).get(id) ?? []).flatMap((record) => record.events);
    const events = recorded.filter(({ day }) => day === from?.day);
    return events.length > 0 ? { action: entry.action, events, before, after, ruleset: rules.ruleset } : undefined;
  };
  const replayed = new Map<string, Replay>();
  for (const character of restored.characters) {
    const body = bodies.get(character.id);
    if (!body) continue;
    const draft = builder.draft(character);
    const life = new Replay(draft, body);
    if (body.start >= target.id) life.useRules(rulesAlteredBy(target, restored));
    for (const entry of steps.filter(({ id }) => id >= body.start)) {
      const effect = effectsOf(entry).get(character.id);
      life.useRules(rulesAlteredBy(entry, since.get(entry.id)?.rules ?? restored));
      life.follow(entry, effect, effect && recordedChangeOf(entry, effect));
    }
    life.goTo(todayOf(restored, character));
    life.useRules(restored);
    life.catchUp();
    draft.update({ hidden: character.hidden });
    replayed.set(character.id, life);
  }
  builder.updateSettings({ ruleset: restored.ruleset, struck: restored.struck });
  return replayed;
}
