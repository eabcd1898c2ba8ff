import type { EventDetails, LifeEvent, News, Priority, PublicEvent, SecretFact } from './events.js';

interface EventTraits<Type> {
  /** Who may see the event. A `revealsFate` event is public, but only the GMs see it once it has been undone. */
  readonly secrecy: Type extends SecretFact['type']
    ? 'secretFate' | 'secretNote' | 'houseDice'
    : 'public' | 'revealsFate';
  /** Whether the event changes the character's body, which a take-back works out again, or only their details. */
  readonly part: 'body' | 'details';
  readonly priority: Priority;
  /** Whether a roster import's preview shows the event. It must not give away a roll, as the GM can still cancel. */
  readonly inPreview: boolean;
}

/** How each type of event is treated. A new type does not compile until it has a row here. */
export const EVENT_TYPES: { readonly [Type in LifeEvent['type']]: EventTraits<Type> } = {
  joined: { secrecy: 'public', part: 'body', priority: 'landmark', inPreview: false },
  scored: { secrecy: 'public', part: 'body', priority: 'normal', inPreview: false },
  aged: { secrecy: 'public', part: 'body', priority: 'normal', inPreview: false },
  magic: { secrecy: 'public', part: 'body', priority: 'normal', inPreview: false },
  died: { secrecy: 'public', part: 'body', priority: 'landmark', inPreview: true },
  survival: { secrecy: 'public', part: 'body', priority: 'normal', inPreview: false },
  reincarnated: { secrecy: 'public', part: 'body', priority: 'landmark', inPreview: false },
  paused: { secrecy: 'public', part: 'body', priority: 'normal', inPreview: false },
  resumed: { secrecy: 'public', part: 'body', priority: 'normal', inPreview: false },
  linked: { secrecy: 'public', part: 'details', priority: 'normal', inPreview: true },
  housed: { secrecy: 'public', part: 'details', priority: 'normal', inPreview: false },
  married: { secrecy: 'public', part: 'body', priority: 'landmark', inPreview: false },
  born: { secrecy: 'public', part: 'body', priority: 'landmark', inPreview: false },
  diedOfAge: { secrecy: 'revealsFate', part: 'body', priority: 'landmark', inPreview: false },
  raised: { secrecy: 'public', part: 'body', priority: 'landmark', inPreview: false },
  edited: { secrecy: 'public', part: 'details', priority: 'normal', inPreview: true },
  redated: { secrecy: 'public', part: 'body', priority: 'normal', inPreview: true },
  rescored: { secrecy: 'public', part: 'body', priority: 'normal', inPreview: true },
  newPlayer: { secrecy: 'public', part: 'details', priority: 'normal', inPreview: true },
  left: { secrecy: 'public', part: 'details', priority: 'normal', inPreview: true },
  imported: { secrecy: 'public', part: 'body', priority: 'landmark', inPreview: false },
  summed: { secrecy: 'public', part: 'body', priority: 'routine', inPreview: false },
  auto: { secrecy: 'public', part: 'details', priority: 'normal', inPreview: true },
  moved: { secrecy: 'public', part: 'details', priority: 'normal', inPreview: false },
  shown: { secrecy: 'public', part: 'details', priority: 'landmark', inPreview: true },
  undone: { secrecy: 'public', part: 'details', priority: 'normal', inPreview: false },
  legacy: { secrecy: 'public', part: 'body', priority: 'normal', inPreview: false },
  sealed: { secrecy: 'public', part: 'body', priority: 'landmark', inPreview: true },
  opened: { secrecy: 'revealsFate', part: 'body', priority: 'landmark', inPreview: false },
  altered: { secrecy: 'revealsFate', part: 'body', priority: 'landmark', inPreview: false },
  foretold: { secrecy: 'revealsFate', part: 'details', priority: 'landmark', inPreview: false },
  scheduled: { secrecy: 'public', part: 'body', priority: 'routine', inPreview: false },
  checked: { secrecy: 'public', part: 'body', priority: 'routine', inPreview: false },
  checkDropped: { secrecy: 'public', part: 'body', priority: 'normal', inPreview: false },
  checkDue: { secrecy: 'public', part: 'body', priority: 'normal', inPreview: false },
  checkSet: { secrecy: 'public', part: 'body', priority: 'normal', inPreview: true },
  survivedMore: { secrecy: 'public', part: 'body', priority: 'routine', inPreview: false },
  fated: { secrecy: 'secretFate', part: 'body', priority: 'landmark', inPreview: false },
  refated: { secrecy: 'secretFate', part: 'body', priority: 'landmark', inPreview: true },
  overdue: { secrecy: 'secretFate', part: 'body', priority: 'normal', inPreview: false },
  legacySecret: { secrecy: 'secretFate', part: 'body', priority: 'landmark', inPreview: false },
  foreseen: { secrecy: 'houseDice', part: 'body', priority: 'normal', inPreview: false },
  drawn: { secrecy: 'houseDice', part: 'body', priority: 'normal', inPreview: false },
  forgone: { secrecy: 'houseDice', part: 'body', priority: 'normal', inPreview: false },
  noted: { secrecy: 'secretNote', part: 'details', priority: 'normal', inPreview: true },
};

export function isSecretFate({ type }: EventDetails): boolean {
  return EVENT_TYPES[type].secrecy === 'secretFate';
}

export function isHouseDice({ type }: EventDetails): boolean {
  return EVENT_TYPES[type].secrecy === 'houseDice';
}

export function isSecretFact({ type }: EventDetails): boolean {
  return !['public', 'revealsFate'].includes(EVENT_TYPES[type].secrecy);
}

export function isPublic(event: LifeEvent): event is PublicEvent {
  return !event.hidden && !isSecretFact(event);
}

export function isPublicNews(news: News): news is News<PublicEvent> {
  return isPublic(news.event);
}

/** Whether an event tells the table a sealed fate. A death by a failed check does not, since there was no seal. */
export function disclosesFate(event: LifeEvent): boolean {
  if (event.type === 'legacy') return event.tellsFate;
  return EVENT_TYPES[event.type].secrecy === 'revealsFate' && !('lineIfRaised' in event && event.lineIfRaised);
}

export function isEventOfBody(event: LifeEvent): boolean {
  if (event.type === 'edited') return ['race', 'age', 'potions'].includes(event.field);
  return EVENT_TYPES[event.type].part === 'body';
}

/** An event's priority when a history is trimmed. A failed roll to survive is always kept, since someone died of it. */
export function priorityOf(event: LifeEvent): Priority {
  if ('survived' in event && event.survived === false) return 'landmark';
  return 'priority' in event ? event.priority : EVENT_TYPES[event.type].priority;
}
