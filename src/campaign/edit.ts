import { formatDayOfYear } from '../calendar/format.js';
import type { TypedDate } from '../calendar/parse-date.js';
import { formatNumber } from '../format.js';
import { refuse } from '../refusal.js';
import { validateEnteredAge } from '../rules/fate-checks.js';
import type { NamedRace } from '../rules/ruleset.js';
import { describeDifferences, type Scores } from '../rules/scores.js';
import { givenAge, setAge } from './add.js';
import type { Campaign, Change } from './campaign.js';
import type { Character, UserId } from './character.js';
import { dropCheckIfYoung, needsLine, scheduleOnEntry } from './checks.js';
import { sealFate, warnIfOverAge } from './fate.js';
import { categoryNow, settleAge } from './growth.js';
import { checkRoomFor } from './roster.js';
import { ageNow, beginScene, type Draft, draftOf, endScene, record, type Scene } from './scene.js';

export interface Edits {
  readonly name?: string;
  /** Present values. */
  readonly scores: Scores;
  readonly player?: UserId;
  readonly race?: NamedRace;
  readonly classes?: readonly string[];
  readonly age?: number;
  readonly birthday?: TypedDate;
  readonly hidden?: boolean;
  readonly potions?: number;
}

function note(scene: Scene, draft: Draft, what: string, before: string, after: string): void {
  if (before !== after) record(scene, draft, { kind: 'edited', text: `changes ${what}: ${before} → ${after}` });
}

function editDetails(scene: Scene, draft: Draft, edits: Edits): void {
  const before = { ...draft };
  draft.name = edits.name ?? draft.name;
  draft.player = edits.player ?? draft.player;
  draft.classes = edits.classes ?? draft.classes;
  draft.potions = { ...draft.potions, drunk: edits.potions ?? draft.potions.drunk };
  note(scene, draft, 'name', before.name, draft.name);
  note(scene, draft, 'class', before.classes.join('/') || 'none', draft.classes.join('/') || 'none');
  note(scene, draft, 'longevity potions drunk', formatNumber(before.potions.drunk), formatNumber(draft.potions.drunk));
  // A history's text holds no user id, so that /campaign leave can erase one.
  if (draft.player !== before.player) record(scene, draft, { kind: 'edited', text: 'has a new player' });
}

function editLife(scene: Scene, draft: Draft, { race, ...edits }: Edits): void {
  const { campaign } = scene;
  const before = { ...draft, age: ageNow(scene, draft).age, category: categoryNow(scene, draft) };
  const age = givenAge(campaign, edits.age, edits.birthday);
  if (age !== undefined) validateEnteredAge(campaign.ruleset, age);
  // A year of birth says how long the character has lived; any magical years stay on top of it.
  const magic = edits.birthday?.year !== undefined && edits.age === undefined ? draft.magicYears : 0;
  setAge(scene, draft, age === undefined ? before.age : Math.max(0, age + magic), edits.birthday ?? draft.birthday);
  draft.race = race?.name ?? draft.race;

  const [oldBirthday = '', newBirthday = ''] = [before, draft].map((each) =>
    formatDayOfYear(campaign.calendar, each.birthday),
  );
  note(scene, draft, 'race', before.race, draft.race);
  note(scene, draft, 'age', formatNumber(before.age), formatNumber(ageNow(scene, draft).age));
  note(scene, draft, 'birthday', oldBirthday, newBirthday);
  if (draft.race !== before.race && draft.fate) sealFate(scene, draft);
  if (draft.death) return;
  settleAge(scene, draft, before.category);
  dropCheckIfYoung(scene, draft);
  if (needsLine(scene, draft)) scheduleOnEntry(scene, draft);
  if (draft.race !== before.race || ageNow(scene, draft).age > before.age) warnIfOverAge(scene, draft);
}

function editScores(scene: Scene, draft: Draft, scores: Scores): void {
  const { exceptional, ...plain } = { ...draft.scores, ...scores };
  const differences = describeDifferences(draft.scores, { ...plain, exceptional });
  draft.scores = exceptional ? { ...plain, exceptional } : plain;
  if (differences.length > 0)
    record(scene, draft, { kind: 'edited', text: `changes scores: ${differences.join(', ')}` });
}

export function editCharacter(campaign: Campaign, character: Character, edits: Edits): Change {
  const scene = beginScene(campaign);
  const draft = draftOf(scene, character);
  const hidden = edits.hidden ?? character.hidden;
  checkRoomFor(campaign, { id: draft.id, name: edits.name ?? draft.name, hidden });

  // The other edits are made out of sight: after hiding, and before showing.
  if (hidden && !character.hidden) {
    record(scene, draft, { kind: 'removed', text: 'leaves the table' });
    draft.hidden = true;
  }
  editDetails(scene, draft, edits);
  if (edits.race || edits.birthday || edits.age !== undefined) editLife(scene, draft, edits);
  editScores(scene, draft, edits.scores);
  if (!hidden && character.hidden) {
    draft.hidden = false;
    record(scene, draft, { kind: 'added', text: 'joins the table', seal: draft.seal ?? undefined });
  }
  if (scene.happenings.length === 0) refuse(`That changes nothing about ${draft.name}. Give a new name or score.`);
  return endScene(scene, `an edit of ${hidden ? character.name : draft.name}`, hidden && character.hidden);
}

export function removeCharacter(campaign: Campaign, character: Character): Change {
  const characters = campaign.characters.filter((other) => other !== character);
  const scene = beginScene({ ...campaign, characters, retired: [...campaign.retired, character.id] });
  record(scene, character, { kind: 'removed', text: 'leaves the table' });
  return endScene(scene, `removing ${character.name}`, character.hidden);
}
