import type { Day } from '../calendar/calendar.js';
import { type EnteredDice, enteredDice } from '../dice/entered.js';
import type { Roller } from '../dice/roller.js';
import { LIMITS } from '../limits.js';
import type { Race } from '../rules/ruleset.js';
import { requireWorker } from '../workload.js';
import { type Campaign, raceOf } from './campaign.js';
import { characterById, ensureWithinLimits, inNameOrder } from './cast.js';
import type { Character, Interlude } from './character.js';
import type { Action, Fact, News } from './events.js';
import { keyedRoller } from './keyed-dice.js';
import { ageOf, todayOf } from './lifetime.js';
import type { Firing } from './reminders.js';

/** What a command did. The store makes it one transaction and one undo step. */
export interface Change {
  readonly type: 'change';
  readonly campaign: Campaign;
  readonly news: readonly News[];
  readonly fired: readonly Firing[];
  readonly action: Action;
  /** The table is told nothing of it. */
  readonly secret: boolean;
}

/** A change to the campaign's own settings, which leaves the characters alone. */
export function settingsChange(campaign: Campaign, action: Action, secret: boolean = false): Change {
  return { type: 'change', campaign, news: [], fired: [], action, secret };
}

/** One character, while a change is being made to them. */
export class Draft {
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

  /** The last day that the body has seen. */
  get bodyDay(): Day {
    const { death, pausedOn } = this.character;
    return Math.min(this.today, death?.day ?? this.today, pausedOn ?? this.today);
  }

  get age(): number {
    return ageOf(this.campaign, this.character).age;
  }

  get race(): Race {
    return raceOf(this.campaign, this.character);
  }

  update(fields: Partial<Character>): void {
    this.character = { ...this.character, ...fields };
  }

  /** With `secret`, the table does not learn of it even though it can see the character. */
  record(fact: Fact, secret: boolean = false): void {
    if (this.builder.news.length >= LIMITS.lightEvents) requireWorker();
    const { id, name } = this.character;
    const hidden = secret || this.character.hidden;
    this.builder.news.push({
      id,
      name,
      event: hidden ? { ...fact, day: this.today, hidden } : { ...fact, day: this.today },
    });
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
    return this.builder.entered.before(keyedRoller(this.campaign, id, `${kind}/${made}`));
  }
}

/** One change in the making. Its `campaign` has the new settings and date, but the old characters until `finish`. */
export class ChangeBuilder {
  readonly news: News[] = [];
  readonly fired: Firing[] = [];
  readonly entered: EnteredDice;
  /** The checks listed as passed before entering play. They are counted apart, so that hidden ones change nothing public. */
  readonly passedChecks = { visible: 0, hidden: 0 };
  private readonly drafts = new Map<string, Draft>();

  constructor(
    public campaign: Campaign,
    dice?: string,
  ) {
    this.entered = enteredDice(dice);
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

  finish(action: Action, secret: boolean): Change {
    this.entered.finish();
    const joining = new Map(this.drafts);
    let renamed = false;
    const kept = this.campaign.characters.map((old) => {
      const character = joining.get(old.id)?.character;
      if (!character) return old;
      joining.delete(old.id);
      renamed ||= character.name !== old.name || character.hidden !== old.hidden;
      return character;
    });
    const joined = [...joining.values()].map(({ character }) => character);
    const characters = renamed || joined.length > 0 ? inNameOrder([...kept, ...joined]) : kept;
    if (characters !== kept) ensureWithinLimits(characters);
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

type ActionOnOne = Extract<Action, { name: string }>['type'];

/** A change to one character, which is secret if they are hidden. */
export function changeOne(
  campaign: Campaign,
  character: Character,
  type: ActionOnOne,
  work: (draft: Draft) => void,
  dice?: string,
): Change {
  const builder = new ChangeBuilder(campaign, dice);
  work(builder.draft(character));
  return builder.finish({ type, name: character.name }, character.hidden);
}
