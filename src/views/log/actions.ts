import type { Calendar } from '../../calendar/calendar.js';
import { formatDate, formatDayOfYear } from '../../calendar/format.js';
import type { Action } from '../../campaign/events.js';
import { formatList, pluralise } from '../../common/index.js';

/** The words that describe each simple action. The action's `name`, if any, is put after them, as in "adding Ann". */
const ACTION_WORDS = {
  add: 'adding',
  edit: 'an edit of',
  remove: 'removing',
  death: 'the death of',
  raise: 'raising',
  check: 'the fate check of',
  setCheck: 'setting the check of',
  setFate: 'setting the fate of',
  reveal: 'revealing the fate of',
  tellAge: 'telling the fated age of',
  tellDay: 'telling the fated day of',
  addParty: 'adding the party',
  editParty: 'an edit of the party',
  removeParty: 'removing the party',
  remind: 'setting the reminder:',
  unremind: 'removing the reminder:',
  pause: 'pausing',
  resume: 'resuming',
  reincarnate: 'reincarnating',
  birth: 'the birth of',
  family: 'a change to the family of',
  house: 'founding or changing the house of',
  rules: 'a change of house rules',
  advanceAll: 'the advance of every clock',
  running: 'a change to the running clock',
  roster: 'the import of a roster',
  link: 'linking characters to a player',
  settings: "an edit of the campaign's settings",
  appointGm: 'appointing a GM',
  removeGm: 'removing a GM',
} as const;

/** Describes an action in words that can follow "took back". */
export function describeAction(calendar: Calendar, action: Action | undefined): string {
  if (!action) return 'an earlier change';
  switch (action.type) {
    case 'magic':
      return `${action.cause} on ${action.count > action.names.length ? pluralise(action.count, 'character') : formatList(action.names)}`;
    case 'advance':
      return `the advance${action.party ? ` of ${action.party}` : ''} from ${formatDate(calendar, action.from)} to ${formatDate(calendar, action.to)}`;
    case 'back':
      return `setting ${action.party ?? 'the clock'} back from ${formatDate(calendar, action.from)} to ${formatDate(calendar, action.to)}`;
    case 'takeBack':
      return `the undo of ${describeAction(calendar, action.of)}`;
    case 'strike':
    case 'restore':
      return `${action.type === 'strike' ? 'striking' : 'restoring'} ${formatDayOfYear(calendar, action.day)}`;
    case 'move':
      return action.who ? `the move of ${action.who} to ${action.name}` : `a move to ${action.name}`;
    case 'quietDays':
      return `${pluralise(action.days, 'quiet day')} on the running clock`;
    case 'legacy':
      return action.text;
    default:
      return 'name' in action ? `${ACTION_WORDS[action.type]} ${action.name}` : ACTION_WORDS[action.type];
  }
}
