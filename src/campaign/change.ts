import type { Day } from '../calendar/calendar.js';
import { type EnteredDice, enteredDice } from '../dice/entered.js';
import type { Roller, Throw } from '../dice/roller.js';
import { someNames } from '../format.js';
import { LIMITS } from '../limits.js';
import type { Race } from '../rules/ruleset.js';
import { requireWorker } from '../workload.js';
import { type Campaign, raceOf } from './campaign.js';
import { areAllHidden, castWith, characterById, needsNewPlace, visibleOrAll } from './cast.js';
import type { Character, Interlude } from './character.js';
import { settingsWithToday } from './clocks.js';
import type { Action, EventDetails, LifeEvent, News } from './events.js';
import { keyedRoller } from './keyed-dice.js';
import { ageOn, todayOf } from './lifetime.js';
import type { TakenBack, Undone } from './log/past-change.js';
import type { Firing } from './reminders.js';
import { ensureRoomFor } from './room.js';

/** All that one command did to a campaign. The store saves it in one transaction, and one undo takes it back. */
export interface Change {
  readonly type: 'change';
  readonly campaign: Campaign;
  readonly news: readonly News[];
  readonly fired: readonly Firing[];
  readonly action: Action;
  /** Whether the table is told nothing of the change. */
  readonly secret: boolean;
  /** The characters who are in the change only because it freed their party to catch up. */
  readonly caughtUp?: readonly string[];
  /** If this takes back an old change: what goes, and how much of each history record is undone by it. */
  readonly takenBack?: TakenBack;
  readonly marks?: ReadonlyMap<number, Undone>;
}

/** A change to the campaign's own settings, which leaves the characters alone. */
export function settingsChange(campaign: Campaign, action: Action, secret: boolean = false): Change {
  return { type: 'change', campaign, news: [], fired: [], action, secret };
}

/** One character, while a change is being made to them. */
export class Draft {
  /** While they live through some days, the one that they have reached. Otherwise their clock gives their date. */
  private reached?: Day;
  /** While an earlier change is done again: the dice that it rolled, by kind. They are used before any new ones. */
  recordedDice: Record<string, Throw[]> = {};

  constructor(
    readonly builder: ChangeBuilder,
    private current: Character,
  ) {}

  get character(): Character {
    return this.current;
  }

  get campaign(): Campaign {
    return this.builder.campaign;
  }

  get today(): Day {
    return this.reached ?? todayOf(this.campaign, this.character);
  }

  /** The last day on which the character aged: today, or the day of their death or their pause. */
  get bodyDay(): Day {
    const { death, pausedOn } = this.character;
    return Math.min(this.today, death?.day ?? this.today, pausedOn ?? this.today);
  }

  get age(): number {
    return ageOn(this.campaign.calendar, this.character, this.today).age;
  }

  get race(): Race {
    return raceOf(this.campaign, this.character);
  }

  update(fields: Partial<Character>): void {
    this.current = { ...this.current, ...fields };
  }

  /** Runs `work` with the character on a day of their own, whatever their clock says. */
  onDay<Result>(day: Day, work: () => Result): Result {
    this.reached = day;
    const result = work();
    this.reached = undefined;
    return result;
  }

  /** Adds an event to the character's history. With `secret`, the table is not told even of a visible character. */
  record(fact: EventDetails, secret: boolean = false): void {
    const { id, name, hidden, player, playerLabel } = this.character;
    const newPlayer = fact.type === 'newPlayer' ? { player, playerLabel } : undefined;
    const event: LifeEvent = { ...fact, day: this.today };
    this.builder.addNews({ id, name, event: secret || hidden ? { ...event, hidden: true } : event, newPlayer });
  }

  /** Notes a death or a pause that ends today. */
  endInterlude(interlude: Omit<Interlude, 'to'>): void {
    const { interludes, hidden } = this.character;
    const ended = { ...interlude, to: this.today, hidden: interlude.hidden || hidden };
    this.update({ interludes: [...interludes, ended].slice(-LIMITS.interludes) });
  }

  /** The dice for the character's next roll of some kind, after any faces that the GM entered. */
  nextRoller(kind: string): Roller {
    const { id, rolls } = this.character;
    const made = rolls[kind] ?? 0;
    this.update({ rolls: { ...rolls, [kind]: made + 1 } });
    const roller = this.builder.entered.before(keyedRoller(this.campaign, id, `${kind}/${made}`));
    const recorded = this.recordedDice[kind] ?? [];
    return (count, sides) => {
      const fresh = roller(count, sides);
      const index = recorded.findIndex((dice) => dice.sides === sides && dice.faces.length === count);
      return (index >= 0 && recorded.splice(index, 1)[0]) || fresh;
    };
  }
}

/** One change in the making. Its `campaign` has the new settings and dates, but the old characters until `finish`. */
export class ChangeBuilder {
  readonly entered: EnteredDice;
  private readonly drafts = new Map<string, Draft>();
  private readonly recorded: News[] = [];
  private readonly fired: Firing[] = [];
  private readonly passedChecks = { visible: 0, hidden: 0 };

  constructor(
    private edited: Campaign,
    dice?: string,
  ) {
    this.entered = enteredDice(dice);
  }

  get campaign(): Campaign {
    return this.edited;
  }

  get news(): readonly News[] {
    return this.recorded;
  }

  updateSettings(settings: Partial<Omit<Campaign, 'characters'>>): void {
    this.edited = { ...this.edited, ...settings };
  }

  /** Runs `work` with a clock set to a day that its characters have reached, and then puts the clock back. */
  onDay<Result>(clock: string, day: Day, work: () => Result): Result {
    const { today, parties } = this.edited;
    this.updateSettings(settingsWithToday(this.edited, clock, day));
    const result = work();
    this.updateSettings({ today, parties });
    return result;
  }

  addNews(news: News): void {
    if (this.recorded.length >= LIMITS.lightEvents) requireWorker();
    this.recorded.push(news);
  }

  /** Forgets all but the first so many events, for a caller that will record a count in their place. */
  dropNewsAfter(count: number): void {
    this.recorded.length = count;
  }

  addFiring(firing: Firing): void {
    this.fired.push(firing);
  }

  /**
   * Counts checks that a character is taken to have passed before entering play, and returns the total so far. Hidden
   * characters have a total of their own, so that they change nothing that the table sees.
   */
  countPassedChecks({ hidden }: Character, more: number): number {
    const group = hidden ? 'hidden' : 'visible';
    this.passedChecks[group] += more;
    return this.passedChecks[group];
  }

  /** A character who is not in the campaign yet joins it. */
  draft(character: Character): Draft {
    const draft = this.drafts.get(character.id) ?? new Draft(this, character);
    this.drafts.set(character.id, draft);
    return draft;
  }

  /** A character as the change has left them so far. */
  current(id: string): Character | undefined {
    return this.drafts.get(id)?.character ?? characterById(this.campaign, id);
  }

  /** Everyone as the change has left them so far, with its newcomers last. */
  everyone(): Character[] {
    const old = this.campaign.characters.map((each) => this.drafts.get(each.id)?.character ?? each);
    const drafted = Array.from(this.drafts.values(), ({ character }) => character);
    return [...old, ...drafted.filter(({ id }) => !characterById(this.campaign, id))];
  }

  finish(action: Action, secret: boolean): Change {
    this.entered.finish();
    const old = this.campaign.characters;
    const changed = Array.from(this.drafts.values(), ({ character }) => character);
    const characters = castWith(old, changed);
    if (changed.some((character) => needsNewPlace(old, character))) ensureRoomFor(old, characters);
    return {
      ...settingsChange({ ...this.campaign, characters }, action, secret),
      news: this.recorded,
      fired: this.fired,
    };
  }
}

type ActionOnOne = Extract<Action, { name: string }>['type'];

/** The same change to each of some characters. It is secret if all are hidden, and otherwise names only the visible. */
export function changeCharacters(
  campaign: Campaign,
  characters: readonly Character[],
  type: ActionOnOne,
  work: (draft: Draft) => void,
  dice?: string,
): Change {
  const builder = new ChangeBuilder(campaign, dice);
  for (const character of characters) work(builder.draft(character));
  return builder.finish({ type, name: someNames(visibleOrAll(characters), 3) }, areAllHidden(characters));
}
