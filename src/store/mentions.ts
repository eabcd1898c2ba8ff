import type { UserId } from '../campaign/character.js';
import { mapStrings } from '../common/index.js';
import { isDiscordId } from '../input/normalise.js';

/** Values under these keys are never rewritten, because a seal covers them or the rules look them up. */
const KEYS_NEVER_REWRITTEN = ['opening', 'race', 'livesAs', 'lifespan', 'rules', 'calendar'];

/** Matches `<@id>` or a bare Discord id. A terminal user matches only as `@name`, as a character may have that name. */
function mentionPattern(user: UserId): RegExp {
  const literal = user.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  const before = isDiscordId(user) ? '(?:@|(?<!\\d))' : '@';
  return new RegExp(`<@!?${literal}>|${before}${literal}(?![\\p{L}\\p{N}])`, 'giu');
}

/** Copies a document with all mentions of a user replaced. No text gets longer, so length limits still hold. */
export function withoutMentions<Json>(document: Json, user: UserId): Json {
  const mentions = mentionPattern(user);
  const erase = (text: string): string =>
    text.replace(mentions, ({ length }) => (length < 'someone'.length ? '…' : 'someone'));
  return mapStrings(document, erase, KEYS_NEVER_REWRITTEN);
}

export function isMentionedIn(document: unknown, user: UserId): boolean {
  return mentionPattern(user).test(JSON.stringify(document));
}
