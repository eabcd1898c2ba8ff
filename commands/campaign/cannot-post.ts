import { listed } from '../../src/format.js';
import type { Context } from '../../src/toolkit/context.js';

/** What to grant, if the bot is known to be unable to post in a channel. That is known only of the caller's own. */
export function whyCannotPost(
  { caller, missingPermissions = [] }: Context,
  channel: string | null,
): string | undefined {
  if (channel !== caller.channel || missingPermissions.length === 0) return undefined;
  return `The bot cannot post in this channel, so the panel and the campaign's news cannot appear. In the channel's settings, under Permissions, add the bot and allow ${listed(missingPermissions)}.`;
}
