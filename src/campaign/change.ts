import type { Day } from '../calendar/calendar.js';
import { LIMITS, requireWorker, shortNameList } from '../common/index.js';
import { type EnteredDice, enteredDice } from '../dice/entered.js';
import type { DiceRoll, Roller } from '../dice/roller.js';
import type { Age } from '../rules/aged-scores.js';
import type { Race } from '../rules/ruleset.js';
import { type Campaign, type Reminder, raceOf } from './campaign.js';
import {
  areAllHidden,
  characterById,
  ensureCapacity,
  needsReindex,
  visibleUnlessAllHidden,
  withCharactersUpdated,
} from './cast.js';
import type { Character, PastDeathOrPause } from './character.js';
import type { Action, EventDetails, LifeEvent, News } from './events.js';
import { keyedRoller } from './keyed-dice.js';
import { ageOn, todayOf } from './lifetime.js';
import { settingsWithToday } from './time/clocks.js';

/** All the times that one reminder fired during one advance. */
export interface ReminderFiring extends Pick<Reminder, 'text' | 'by' | 'secret'> {
  readonly clock: string;
  readonly count: number;
  /** The days of the first hundred firings. */
  readonly days: readonly Day[];
  readonly last: Day;
}

/**
 * What a take-back cancelled, where `change` is the number of the change taken back. Cancelled changes stay stored,
 * because an ordinary undo still needs them, so later take-backs read this to learn which no longer count.
 */
export interface TakeBackRecord {
  readonly change: number;
  /** The ids of the characters who were restored to how they were before that change, and then replayed. */
  readonly bodies: readonly string[];
  /** For each of those characters, the numbers of the later changes that were applied again. */
  readonly redone: Readonly<Record<string, readonly number[]>>;
  /** The ids of the clocks that lost every advance from `change` onwards. */
  readonly clocks: readonly string[];
}

/** Which events of a history record have been undone: none, all, or only those that changed the character's body. */
export type UndoneState = 'none' | 'all' | 'body';

/** All that one command did to a campaign. The store saves it in one transaction, and one undo takes it back. */
export interface Change {
  readonly type: 'change';
  readonly campaign: Campaign;
  readonly news: readonly News[];
  readonly fired: readonly ReminderFiring[];
  readonly action: Action;
  /** The players are not told of this change. */
  readonly secret: boolean;
  /** The ids of characters who changed only because their party caught up with the main clock afterwards. */
  readonly caughtUp?: readonly string[];
  /** Only a take-back sets this and `marks`, which gives the new undone state of history records, by their ids. */
  readonly takenBack?: TakeBackRecord;
  readonly marks?: ReadonlyMap<number, UndoneState>;
}

export function settingsChange(campaign: Campaign, action: Action, secret: boolean = false): Change {
  return { type: 'change', campaign, news: [], fired: [], action, secret };
}

/** One character, while a change is being made to them. It collects their updates and events. */
export class Draft {
  /** While a take-back redoes a change, this holds the change's original dice, by kind, for `nextRoller` to reuse. */
  recordedDice: Record<string, DiceRoll[]> = {};

  constructor(
    readonly builder: ChangeBuilder,
    public character: Character,
  ) {}

  get campaign(): Campaign {
    return this.builder.campaign;
  }

  get today(): Day {
    return todayOf(this.campaign, this.character);
  }

  /** The last day on which the character aged: today, or the day of their death or their pause. */
  get lastAgeingDay(): Day {
    const { death, pausedOn } = this.character;
    return Math.min(this.today, death?.day ?? this.today, pausedOn ?? this.today);
  }

  get age(): number {
    return this.ageOn(this.today).age;
  }

  get race(): Race {
    return raceOf(this.campaign, this.character);
  }

  ageOn(day: Day): Age {
    return ageOn(this.campaign.calendar, this.character, day);
  }

  update(fields: Partial<Character>): void {
    this.character = { ...this.character, ...fields };
  }

  /** Runs `work` with the character's clock set to `day`, and then puts the clock back. */
  onDay<Result>(day: Day, work: () => Result): Result {
    const { today, parties } = this.campaign;
    this.builder.updateSettings(settingsWithToday(this.campaign, this.character.party, day));
    const result = work();
    this.builder.updateSettings({ today, parties });
    return result;
  }

  /** Adds an event to the character's history. With `secret`, the players are not told of it. */
  record(fact: EventDetails, secret: boolean = false): void {
    const { id, name, hidden, player, playerLabel } = this.character;
    const newPlayer = fact.type === 'newPlayer' ? { player, playerLabel } : undefined;
    const event: LifeEvent = { ...fact, day: this.today };
    this.builder.addNews({ id, name, event: secret || hidden ? { ...event, hidden: true } : event, newPlayer });
  }

  endInterlude(interlude: Omit<PastDeathOrPause, 'to'>): void {
    const { interludes, hidden } = this.character;
    const ended = { ...interlude, to: this.today, hidden: interlude.hidden || hidden };
    this.update({ interludes: [...interludes, ended].slice(-LIMITS.interludes) });
  }

  /** Returns the roller for the character's next roll of this kind. It first uses any results that the GM typed in. */
  nextRoller(kind: string): Roller {
    const { id, rolls } = this.character;
    const rollCount = rolls[kind] ?? 0;
    this.update({ rolls: { ...rolls, [kind]: rollCount + 1 } });
    const roller = this.builder.entered.before(keyedRoller(this.campaign, id, `${kind}/${rollCount}`));
    const recorded = this.recordedDice[kind] ?? [];
    return (count, sides) => {
      const fresh = roller(count, sides);
      const index = recorded.findIndex((dice) => dice.sides === sides && dice.faces.length === count);
      return (index >= 0 && recorded.splice(index, 1)[0]) || fresh;
    };
  }
}

/** Builds one change. Its `campaign` has the new settings and dates, but keeps the old characters until `finish`. */
export class ChangeBuilder {
  readonly entered: EnteredDice;
  private readonly drafts = new Map<string, Draft>();
  readonly news: News[] = [];
  readonly fired: ReminderFiring[] = [];
  private readonly passedChecks = { visible: 0, hidden: 0 };

  constructor(
    public campaign: Campaign,
    dice?: string,
  ) {
    this.entered = enteredDice(dice);
  }

  updateSettings(settings: Partial<Omit<Campaign, 'characters'>>): void {
    this.campaign = { ...this.campaign, ...settings };
  }

  addNews(news: News): void {
    if (this.news.length >= LIMITS.lightEvents) requireWorker();
    this.news.push(news);
  }

  dropNewsAfter(count: number): void {
    this.news.length = count;
  }

  /**
   * Adds `more` to this change's count of checks assumed passed by characters who are already old, and returns the
   * total, which limits how many are listed. The hidden have a separate total, so that they affect nothing public.
   */
  countPassedChecks({ hidden }: Character, more: number): number {
    const group = hidden ? 'hidden' : 'visible';
    this.passedChecks[group] += more;
    return this.passedChecks[group];
  }

  /** Returns the character's draft. A character who is not in the campaign yet is added to it. */
  draft(character: Character): Draft {
    const draft = this.drafts.get(character.id) ?? new Draft(this, character);
    this.drafts.set(character.id, draft);
    return draft;
  }

  /** Looks up a character, with the updates that this change has made so far. */
  current(id: string): Character | undefined {
    return this.drafts.get(id)?.character ?? characterById(this.campaign, id);
  }

  everyone(): Character[] {
    const old = this.campaign.characters.map((each) => this.drafts.get(each.id)?.character ?? each);
    const drafted = Array.from(this.drafts.values(), ({ character }) => character);
    return [...old, ...drafted.filter(({ id }) => !characterById(this.campaign, id))];
  }

  finish(action: Action, secret: boolean): Change {
    this.entered.finish();
    const old = this.campaign.characters;
    const changed = Array.from(this.drafts.values(), ({ character }) => character);
    const characters = withCharactersUpdated(old, changed);
    if (changed.some((character) => needsReindex(old, character))) ensureCapacity(old, characters);
    return {
      type: 'change',
      campaign: { ...this.campaign, characters },
      news: this.news,
      fired: this.fired,
      action,
      secret,
    };
  }
}

type NamedActionType = Extract<Action, { name: string }>['type'];

/** Does the same `work` to each character. The change is secret if they are all hidden. */
export function changeCharacters(
  campaign: Campaign,
  characters: readonly Character[],
  type: NamedActionType,
  work: (draft: Draft) => void,
  dice?: string,
): Change {
  const builder = new ChangeBuilder(campaign, dice);
  for (const character of characters) work(builder.draft(character));
  return builder.finish({ type, name: shortNameList(visibleUnlessAllHidden(characters), 3) }, areAllHidden(characters));
}
