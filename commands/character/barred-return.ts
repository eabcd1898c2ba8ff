import type { World } from '../../src/campaign/campaign.js';
import type { Character } from '../../src/campaign/character.js';
import type { Rules } from '../../src/rules/ruleset.js';
import { builtInRuleset } from '../../src/rules/rulesets/index.js';

/** Warns a GM if the rules forbid bringing back someone who died of old age. */
export function barredReturnWarning(
  { ruleset }: World,
  { name, death }: Character,
  how: Rules['barredAfterOldAge'][number],
): string | undefined {
  const isOfAge = death?.ofAge || /\bold age\b/i.test(death?.cause ?? '');
  if (!isOfAge || !ruleset.barredAfterOldAge.includes(how)) return undefined;
  return `${name} died of old age, and ${builtInRuleset(ruleset.id).name} allows no ${how} after that.`;
}
