import { dateJson, dayOfYearJson, formatDate, formatDayOfYear } from '../../calendar/format.js';
import type { Campaign } from '../../campaign/campaign.js';
import { labelOf } from '../../campaign/cast.js';
import type { Character } from '../../campaign/character.js';
import { ageOn } from '../../campaign/lifetime.js';
import { deathDateOf, fatedDay, isDayBarredFromDeaths, sealedFateOf } from '../../campaign/mortality/fate.js';
import type { DeathDate } from '../../campaign/mortality/state.js';
import { formatNumber } from '../../common/index.js';
import { type Block, bold, factLines, notes, type SecretBlocks, type SecretReply } from '../../reply.js';
import type { MortalityRules } from '../../rules/ruleset.js';
import { byWayOfDying } from '../../rules/way-of-dying.js';
import { describeDeath } from '../news/sentences.js';
import { secretReply } from '../replies.js';
import { rollBlocks } from '../roll-steps.js';

export function fateJson(campaign: Campaign, character: Character): object {
  const { calendar } = campaign;
  const { age, day } = deathDateOf(character);
  const date = fatedDay(campaign, character);
  return {
    name: character.name,
    age,
    day: dayOfYearJson(calendar, day),
    date: date === undefined ? null : dateJson(calendar, date),
  };
}

function describeFatedDate(campaign: Campaign, character: Character): string {
  if (character.death) return 'They are dead, but this fate still applies if they are raised.';
  if (character.pausedOn !== null) return 'They are paused, so this fate waits until they age again.';
  if (isDayBarredFromDeaths(campaign, deathDateOf(character).day))
    return 'You have struck out that day, so they will not die of old age.';
  const day = fatedDay(campaign, character);
  return day === undefined
    ? 'That day never comes.'
    : `That is ${formatDate(campaign.calendar, day)}, as things stand.`;
}

export function fateBlocks(campaign: Campaign, character: Character): SecretBlocks {
  const { rolled, set } = sealedFateOf(character).fate;
  const dies = ({ age, day }: DeathDate): string => describeDeath(campaign.calendar, age, day);
  const blocks: Block[] = [
    { heading: `${labelOf(character)} dies ${dies(set ?? rolled)}` },
    describeFatedDate(campaign, character),
  ];
  if (set) blocks.push(...rollBlocks(campaign, set.working), `Set by a GM. The sealed fate is to die ${dies(rolled)}:`);
  return { secret: [...blocks, ...rollBlocks(campaign, rolled.working)] };
}

function undatedFateLabel({ death, pausedOn }: Character): string {
  if (death) return 'Dead';
  return pausedOn === null ? 'Never' : 'Paused';
}

export function fateLine(campaign: Campaign, character: Character): SecretBlocks {
  const { age, day } = deathDateOf(character);
  const date = fatedDay(campaign, character);
  const { calendar } = campaign;
  const name = bold(labelOf(character));
  if (date === undefined)
    return { secret: [[`${undatedFateLabel(character)}: `, name, `, fated ${describeDeath(calendar, age, day)}`]] };
  return {
    secret: [[`${formatDate(calendar, date)}: `, name, `, at ${formatNumber(ageOn(calendar, character, date).age)}`]],
  };
}

export function fatesReply(campaign: Campaign, fates: readonly SecretBlocks[], clock?: string): SecretReply {
  const struck = campaign.struck.map((day) => formatDayOfYear(campaign.calendar, day)).join(', ');
  const none = byWayOfDying<MortalityRules, string>(campaign.ruleset, {
    deathAge: () => 'No fate is sealed yet. The ageless have none.',
    fateChecks: () => 'Fate checks are not secret. /time show lists the coming ones.',
  });
  const whyNone = fates.length === 0 && (campaign.ruleset.oldAge ? none : "Old age is off, so nobody's fate applies.");
  const body = [...factLines([['Days struck out', struck]]), ...fates, ...notes(whyNone)];
  return secretReply(campaign, 'Fates, for GMs only', body, clock);
}
