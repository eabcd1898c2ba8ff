import { formatDate } from '../../calendar/format.js';
import type { World } from '../../campaign/campaign.js';
import { labelOf } from '../../campaign/cast.js';
import type { Sheet } from '../../campaign/character-fields.js';
import type { Milestone } from '../../campaign/characters/milestones.js';
import { relativesOf } from '../../campaign/family/links.js';
import { compact } from '../../records.js';
import { bold, type Line } from '../../reply.js';

const VERBS: Readonly<Record<Milestone['type'], string>> = {
  born: 'is born',
  married: 'marries',
  died: 'dies',
  raised: 'is raised',
  reincarnated: 'is reincarnated',
  paused: 'stops ageing',
  resumed: 'ages again',
};

/** Makes a line for each milestone. The names of spouses are looked up among the `known` sheets. */
export function milestoneLines({ calendar }: World, milestones: readonly Milestone[], known: readonly Sheet[]): Line[] {
  return milestones.map(({ sheet, day, type, cause, spouse }) => {
    const [other] = relativesOf(known, { parents: [], spouses: compact([spouse]) }, 'spouses');
    const whom = spouse && (other ? labelOf(other) : 'someone');
    const words = compact([VERBS[type], whom, cause && `(${cause})`]).filter(Boolean);
    return [`${formatDate(calendar, day)}: `, bold(labelOf(sheet)), ` ${words.join(' ')}.`];
  });
}

/** Keeps one of the two milestones of each wedding, and prefers that of a house's blood member. */
export function withWeddingsOnce(milestones: readonly Milestone[]): Milestone[] {
  const weddings = new Map(milestones.map((each) => [`${each.sheet.id}/${each.spouse}`, each]));
  const order = ({ sheet }: Milestone): string => `${sheet.house?.isOfBlood ? 0 : 1}${sheet.name}/${sheet.id}`;
  return milestones.filter((each) => {
    const twin = weddings.get(`${each.spouse}/${each.sheet.id}`);
    return !twin || order(each) < order(twin);
  });
}
