import type { UserId } from '../campaign/character.js';
import { isDiscordId } from '../input/normalise.js';
import { mapStrings } from '../records.js';

/** A seal covers these, or the rules look them up, so they are never rewritten. */
const PROTECTED_KEYS = ['opening', 'race', 'livesAs', 'lifespan', 'rules', 'calendar'];

/** Discord's `<@id>`, or the id alone. A terminal user's name counts only after an @, since a character may share it. */
function mentionPattern(user: UserId): RegExp {
  const literal = user.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  const before = isDiscordId(user) ? '(?:@|(?<!\\d))' : '@';
  return new RegExp(`<@!?${literal}>|${before}${literal}(?![\\p{L}\\p{N}])`, 'giu');
}

/** A copy of a document in which no text that anyone typed mentions this user. No text gets longer, so each still fits. */
export function withoutMentions<Json>(document: Json, user: UserId): Json {
  const mentions = mentionPattern(user);
  const erase = (text: string): string =>
    text.replace(mentions, ({ length }) => (length < 'someone'.length ? '…' : 'someone'));
  return mapStrings(document, erase, PROTECTED_KEYS);
}

export function isMentionedIn(document: unknown, user: UserId): boolean {
  return mentionPattern(user).test(JSON.stringify(document));
}
