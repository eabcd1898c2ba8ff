import type { Day } from '../../calendar/calendar.js';
import { formatDate } from '../../calendar/format.js';
import { refuse, refuseField } from '../../refusal.js';
import { type CheckResult, fateCheckRules } from '../../rules/fate-checks.js';
import type { Campaign } from '../campaign.js';
import { type Change, ChangeBuilder, type Draft } from '../change.js';
import type { Character } from '../character.js';
import { checksOf, isDue, makeCheck, pendingCheck, setChecks } from './fate-checks.js';

export function rollDueCheck(
  campaign: Campaign,
  character: Character,
  dice?: string,
  label?: string,
): Change & { readonly check: CheckResult } {
  const { firstAge } = fateCheckRules(campaign.ruleset);
  const { name, death, hidden } = character;
  if (death) refuse(`${name} is dead, and makes no checks until raised.`);
  if (character.pausedOn !== null) refuse(`${name} is paused, and makes no checks until resumed.`);
  checksOf(character);
  const { due } = pendingCheck(character) ?? refuse(`${name} has no check yet: they begin at ${firstAge}.`);
  if (!isDue(campaign, character))
    refuse(`${name} has no check due. The next is on ${formatDate(campaign.calendar, due)}.`);
  const builder = new ChangeBuilder(campaign, dice);
  const check = makeCheck(builder.draft(character), label);
  return { ...builder.finish({ type: 'check', name }, hidden), check };
}

/** Sets the line or date of a pending check, as for a character who comes from another game part way down the lines. */
export function setPendingCheck(draft: Draft, line?: number, date?: Day): void {
  const { campaign, character } = draft;
  const { firstAge, lines } = fateCheckRules(campaign.ruleset);
  if (line !== undefined && line > lines.length) {
    refuseField('line', `There is no line ${line}: the lines run from 1 to ${lines.length}.`);
  }
  if (date !== undefined && character.pausedOn !== null)
    refuseField('date', `${character.name} is paused. Resume them first.`);
  if (date !== undefined && date < draft.today) {
    refuseField('date', `has passed. Give today, ${formatDate(campaign.calendar, draft.today)}, or a later one.`);
  }
  if (date !== undefined && draft.age < firstAge) {
    refuseField(
      'date',
      `${character.name} is under ${firstAge}, so can have no check pending. Set just the line, or edit the age first.`,
    );
  }
  const old = checksOf(character);
  const set = { line: line ?? old.line, due: date ?? old.due };
  setChecks(draft, set.line, set.due, { isInPlay: true });
  draft.record({ type: 'checkSet', ...set });
}
