import { lookupKey, quoted } from '../input/normalise.js';
import { LIMITS } from '../limits.js';
import { memoizeByObject } from '../memoize.js';
import { refuse } from '../refusal.js';
import { requireWorker } from '../workload.js';
import { type Campaign, isGm, type World } from './campaign.js';
import { type Cast, charactersKnownTo } from './cast.js';
import { type Character, isAgeing, type UserId } from './character.js';
import { clocksOf } from './clocks.js';

/** A party or a tag, which stands for its living members wherever several characters can be named. */
export interface Group {
  readonly name: string;
  readonly kind: 'party' | 'tag';
  /** Everyone in it that the user knows of, the dead too. */
  readonly members: readonly Character[];
}

const NAME_AND_KIND = /^(.*?)\s*[([]\s*(party|tag)\s*[)\]]$/i;

export function labelOfGroup({ name, kind }: Group): string {
  return `${name} (${kind})`;
}

const tagGroupsOf = memoizeByObject((known: Cast): Group[] => {
  const groups = new Map<string, Group & { members: Character[] }>();
  for (const character of known) {
    for (const name of character.tags) {
      const group = groups.get(lookupKey(name)) ?? { name, kind: 'tag', members: [] };
      group.members.push(character);
      groups.set(lookupKey(name), group);
    }
  }
  return [...groups.values()];
});

export function groupsIn(world: World, known: Cast): Group[] {
  const clocks = world.parties.length > 0 ? clocksOf(world) : [];
  const parties = clocks.map(
    ({ id, name }): Group => ({ name, kind: 'party', members: known.filter(({ party }) => party === id) }),
  );
  return [...parties, ...tagGroupsOf(known)];
}

/** The groups that a name could mean. "Red (party)" and "Red (tag)" each mean just one. */
export function groupsMatching(groups: readonly Group[], typed: string): Group[] {
  const whole = groups.filter(({ name }) => lookupKey(name) === lookupKey(typed));
  const [, bare = '', kind] = NAME_AND_KIND.exec(typed.trim().slice(0, 200)) ?? [];
  const marked = groups.filter(
    (group) => group.kind === kind?.toLowerCase() && lookupKey(group.name) === lookupKey(bare),
  );
  return marked.length > 0 ? marked : whole;
}

/** Limits a group to the members that a command can apply to, such as those who are paused. */
export interface Eligibility {
  fits(character: Character): boolean;
  /** The word for those who fit, as in "Red has nobody who is paused". */
  readonly word: string;
}

export const AGEING: Eligibility = { fits: isAgeing, word: 'ageing' };
export const PAUSED: Eligibility = { fits: ({ pausedOn }) => pausedOn !== null, word: 'paused' };

/**
 * Finds the living members of the group with this name, or returns undefined if there is none. A player gets only their
 * own.
 */
export function findGroupMembers(
  campaign: Campaign,
  user: UserId,
  typed: string,
  eligibility?: Eligibility,
): Character[] | undefined {
  const [group, another] = groupsMatching(groupsIn(campaign, charactersKnownTo(campaign, user)), typed);
  if (!group) return undefined;
  if (another) {
    refuse(
      `Which ${group.name}: ${quoted(labelOfGroup(group))} or ${quoted(labelOfGroup(another))}? Give the name as it is written here.`,
    );
  }
  const gm = isGm(campaign, user);
  const members = group.members.filter(
    (each) => !each.death && (gm || each.player === user) && (eligibility?.fits(each) ?? true),
  );
  if (members.length === 0) {
    refuse(`${labelOfGroup(group)} has nobody ${gm ? '' : 'of yours '}who is ${eligibility?.word ?? 'alive'}.`);
  }
  if (members.length > LIMITS.lightEvents) requireWorker();
  // Visible characters come first, so that hidden ones do not use up the entered dice that were meant for them.
  return members.sort((a, b) => Number(a.hidden) - Number(b.hidden));
}
