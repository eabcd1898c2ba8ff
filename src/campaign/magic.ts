import { counted, formatNumber, listed } from '../format.js';
import { refuse } from '../refusal.js';
import { type Magic, rollMagic } from '../rules/magic.js';
import type { Campaign, Change } from './campaign.js';
import type { Character } from './character.js';
import { dropCheckIfYoung, needsLine, scheduleFrom } from './checks.js';
import { dieOfAge, warnIfOverAge, yearsOver } from './fate.js';
import { categoryNow, settleAge } from './growth.js';
import { ageNow, beginScene, type Draft, draftOf, endScene, nextRoller, record, type Scene } from './scene.js';

/** Keeps every birthday, counted back from today, within the years that a Date can hold. */
const OLDEST = 100_000;

/** Potions have their own run of dice, and a fixed number uses none, so no other spell can be used to shuffle a roll. */
function purposeOf({ years, isPotion }: Magic): string {
  return isPotion ? 'potion' : years.terms.length > 0 ? 'magic' : 'fixed';
}

function enchant(scene: Scene, draft: Draft, magic: Magic): void {
  if (draft.death) refuse(`${draft.name} is dead. A GM can use /character raise first.`);
  const before = ageNow(scene, draft).age;
  const category = categoryNow(scene, draft);
  const { backfired, working, ...rolled } = rollMagic(nextRoller(scene, draft, purposeOf(magic)), magic, draft.potions);
  const years = Math.max(rolled.years, -before);
  if (years > 0 && before + years > OLDEST) refuse(`${draft.name} cannot be aged past ${formatNumber(OLDEST)}.`);
  draft.magicYears += years;
  if (magic.isPotion) {
    const yearsOff = backfired ? 0 : draft.potions.yearsOff + Math.max(0, -years);
    draft.potions = { drunk: draft.potions.drunk + 1, yearsOff };
  }
  const moves = years < 0 ? `grows ${counted(-years, 'year')} younger` : `ages ${counted(years, 'year')}`;
  const cause = backfired ? `${magic.cause}, which backfires` : magic.cause;
  record(scene, draft, {
    kind: 'magic',
    text: `${moves} (${cause}): ${formatNumber(before)} → ${formatNumber(before + years)}`,
    working,
  });

  settleAge(scene, draft, category);
  dropCheckIfYoung(scene, draft);
  if (needsLine(scene, draft)) scheduleFrom(scene, draft, scene.today);
  if (years <= 0) return;
  const most = scene.campaign.ruleset.deathAge?.mostYearsOver ?? Number.POSITIVE_INFINITY;
  if ((yearsOver(scene, draft) ?? 0) > most) dieOfAge(scene, draft, ', aged too far for the body to bear');
  else warnIfOverAge(scene, draft);
}

/** Each character rolls their own dice; entered faces are used in the order that the characters were named. */
export function applyMagic(campaign: Campaign, characters: readonly Character[], magic: Magic, dice?: string): Change {
  const scene = beginScene(campaign, dice);
  for (const character of characters) enchant(scene, draftOf(scene, character), magic);
  const visible = characters.filter(({ hidden }) => !hidden);
  const named = visible.length > 0 ? visible : characters;
  const who = named.length > 3 ? counted(named.length, 'character') : listed(named.map(({ name }) => name));
  return endScene(scene, `${magic.cause} on ${who}`, visible.length === 0);
}
