import { formatNumber, namesOf, refuse } from '../../common/index.js';
import { type Magic, magicForRace, rollMagic } from '../../rules/magic.js';
import type { Campaign } from '../campaign.js';
import { areAllHidden, visibleUnlessAllHidden } from '../cast.js';
import { type Change, ChangeBuilder, type Draft } from '../change.js';
import type { Character } from '../character.js';
import { addMagicDays, addMagicYears } from '../lifetime.js';
import { openSealIfUnrevealed } from '../mortality/death-age.js';
import { applyAgeChange } from './age-change.js';
import { die, rollToSurvive } from './death.js';

/** The greatest age that magic can give. It keeps every birthday within the years that a Date can hold. */
const MAX_MAGICAL_AGE = 100_000;

/** The kind of roll that this magic counts as. Each kind is seeded separately, so one never changes another's dice. */
function dicePurposeOf({ years, isPotion }: Magic): string {
  if (isPotion) return 'potion';
  return years.terms.length > 0 ? 'magic' : 'fixed';
}

/** Applies magic to one character. If they die of old age from it, their fate is revealed only if `byGm` is true. */
export function applyMagicTo(draft: Draft, magic: Magic, byGm: boolean): void {
  const { character, age: from } = draft;
  const { name, death, potions } = character;
  if (death) refuse(`${name} is dead. A GM can use /character raise first.`);
  if (character.pausedOn !== null)
    refuse(`${name} is paused, and magic cannot age them. A GM can use /character resume first.`);
  const { backfired, working, ...rolled } = rollMagic(draft.nextRoller(dicePurposeOf(magic)), magic, potions, from);
  const years = Math.max(rolled.years, -from);
  if (years > 0 && from + years > MAX_MAGICAL_AGE)
    refuse(`${name} cannot be aged past ${formatNumber(MAX_MAGICAL_AGE)}.`);
  draft.update(addMagicYears(character, years));
  const { days } = magic;
  if (days) draft.update(addMagicDays(draft.campaign.calendar, draft.character, draft.today, days));
  if (magic.isPotion) {
    const yearsOff = backfired ? 0 : potions.yearsOff + Math.max(0, -years);
    draft.update({ potions: { drunk: potions.drunk + 1, yearsOff } });
  }
  const byDays = days ? { days, years } : {};
  draft.record({ type: 'magic', cause: magic.cause, from, to: draft.age, ...byDays, backfired, working });
  applyAgeChange(draft, { cause: 'magic', from });
  const isShock = draft.campaign.ruleset.shock && draft.age > from && !draft.character.death;
  if (isShock && rollToSurvive(draft, 'shock', character.scores.con) === false) die(draft, 'system shock');
  if (byGm && draft.character.death?.ofAge) openSealIfUnrevealed(draft);
}

export function applyMagic(
  campaign: Campaign,
  characters: readonly Character[],
  magic: Magic,
  byGm: boolean,
  dice?: string,
): Change {
  const builder = new ChangeBuilder(campaign, dice);
  for (const draft of characters.map((character) => builder.draft(character))) {
    applyMagicTo(draft, magicForRace(campaign.ruleset, draft.race, magic), byGm);
  }
  const names = namesOf(visibleUnlessAllHidden(characters));
  const action = { type: 'magic', cause: magic.cause, names: names.slice(0, 3), count: names.length } as const;
  return builder.finish(action, areAllHidden(characters));
}
