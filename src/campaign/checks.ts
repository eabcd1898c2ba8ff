import type { Day } from '../calendar/calendar.js';
import { formatDate } from '../calendar/format.js';
import { refuse } from '../refusal.js';
import {
  dateAfter,
  fateCheckRules,
  isReconstructed,
  lineAfterRaising,
  lineAfterSurviving,
  rollCheck,
  rollWait,
  type Wait,
} from '../rules/fate-checks.js';
import type { Campaign, Change } from './campaign.js';
import { birthdayAt, type Character, isDue } from './character.js';
import { dieOfAge } from './fate.js';
import { ageNow, beginScene, type Draft, draftOf, endScene, nextRoller, record, type Scene } from './scene.js';

export interface MadeCheck {
  readonly survived: boolean;
  readonly chance: number;
}

function rollLine(scene: Scene, draft: Draft): Wait {
  return rollWait(nextRoller(scene, draft, 'line'), fateCheckRules(scene.campaign.ruleset), draft.checks?.line ?? 1);
}

function setCheck(scene: Scene, draft: Draft, { line, working }: Wait, due: Day, remark: string = ''): void {
  const { calendar, ruleset } = scene.campaign;
  const ours = isReconstructed(fateCheckRules(ruleset), line) ? ', a reconstructed line' : '';
  draft.checks = { line, due };
  record(scene, draft, {
    kind: 'line',
    text: `has a check on ${formatDate(calendar, due)} (line ${line}${ours})${remark}`,
    working,
  });
}

export function scheduleFrom(scene: Scene, draft: Draft, from: Day): void {
  const wait = rollLine(scene, draft);
  setCheck(scene, draft, wait, dateAfter(scene.campaign.calendar, from, wait));
}

/** Ruling: for one who enters play old, the checks dated up to today count as passed. */
export function scheduleOnEntry(scene: Scene, draft: Draft): void {
  const { calendar, ruleset } = scene.campaign;
  const rules = fateCheckRules(ruleset);
  let from = birthdayAt(calendar, draft, rules.firstAge);
  for (;;) {
    const wait = rollLine(scene, draft);
    from = dateAfter(calendar, from, wait);
    setCheck(scene, draft, wait, from, from > scene.today ? '' : ', which counts as passed');
    if (from > scene.today) return;
    draft.checks = { line: lineAfterSurviving(rules, wait.line), due: null };
  }
}

/** Ruling: counts from the failed check, or from today if that gives no date after today. */
export function scheduleAfterRaising(scene: Scene, draft: Draft, failed: Day): void {
  const { calendar } = scene.campaign;
  const wait = rollLine(scene, draft);
  const due = dateAfter(calendar, failed, wait);
  if (due > scene.today) setCheck(scene, draft, wait, due);
  else setCheck(scene, draft, wait, dateAfter(calendar, scene.today, wait), ', counted from the raising');
}

/** Whether a living character has reached the age of checks and has none pending. */
export function needsLine(scene: Scene, character: Character): boolean {
  const rules = scene.campaign.ruleset.fateChecks;
  if (!rules || character.death || character.checks?.due !== null) return false;
  return ageNow(scene, character).age >= rules.firstAge;
}

/** Ruling: one made younger than the age of checks loses the pending one, and rolls its line anew later. */
export function dropCheckIfYoung(scene: Scene, draft: Draft): void {
  const rules = scene.campaign.ruleset.fateChecks;
  if (!rules || !draft.checks || draft.checks.due === null || ageNow(scene, draft).age >= rules.firstAge) return;
  draft.checks = { ...draft.checks, due: null };
  const text = `is too young for checks now, and rolls line ${draft.checks.line} anew at ${rules.firstAge}`;
  record(scene, draft, { kind: 'line', text });
}

export function makeCheck(scene: Scene, draft: Draft): MadeCheck {
  const rules = fateCheckRules(scene.campaign.ruleset);
  const line = draft.checks?.line ?? 1;
  const { survived, chance, step } = rollCheck(nextRoller(scene, draft, 'check'), rules, draft.scores.con ?? 0);
  record(scene, draft, {
    kind: 'check',
    text: `${survived ? 'survives' : 'fails'} the check of line ${line}`,
    working: [step],
  });
  const next = survived ? lineAfterSurviving(rules, line) : lineAfterRaising(rules, line);
  draft.checks = { line: next, due: null };
  if (survived) scheduleFrom(scene, draft, scene.today);
  else dieOfAge(scene, draft, `; if raised, line ${next} comes next`);
  return { survived, chance };
}

export function rollDueCheck(campaign: Campaign, character: Character, dice?: string): Change & MadeCheck {
  const { firstAge } = fateCheckRules(campaign.ruleset);
  const { name, death, checks, hidden } = character;
  if (death) refuse(`${name} is dead, and makes no checks until raised.`);
  if (!checks || checks.due === null) refuse(`${name} has no check yet: they begin at ${firstAge}.`);
  if (!isDue(character, campaign.today)) {
    refuse(`${name} has no check due. The next is on ${formatDate(campaign.calendar, checks.due)}.`);
  }
  const scene = beginScene(campaign, dice);
  const made = makeCheck(scene, draftOf(scene, character));
  return { ...endScene(scene, `the fate check of ${name}`, hidden), ...made };
}

/** For one who comes from another table part way down the lines. */
export function setPendingCheck(campaign: Campaign, character: Character, line?: number, date?: Day): Change {
  const { firstAge, lines } = fateCheckRules(campaign.ruleset);
  const scene = beginScene(campaign);
  const draft = draftOf(scene, character);
  if (line !== undefined && line > lines.length)
    refuse(`There is no line ${line}: the lines run from 1 to ${lines.length}.`);
  if (date !== undefined && date < campaign.today) {
    refuse(`That date has passed. Give today, ${formatDate(campaign.calendar, campaign.today)}, or a later one.`);
  }
  if (date !== undefined && ageNow(scene, draft).age < firstAge) {
    refuse(
      `${draft.name} is under ${firstAge}, so can have no check pending. Set just the line, or edit the age first.`,
    );
  }
  const checks = { line: line ?? draft.checks?.line ?? 1, due: date ?? draft.checks?.due ?? null };
  draft.checks = checks;
  const when = checks.due === null ? '' : `, with its check on ${formatDate(campaign.calendar, checks.due)}`;
  record(scene, draft, { kind: 'edited', text: `is put on line ${checks.line} by the GM${when}` });
  return endScene(scene, `setting the check of ${draft.name}`, draft.hidden);
}
