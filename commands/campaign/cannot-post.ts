import { formatList } from '../../src/common/index.js';
import type { Context } from '../../src/toolkit/context.js';

/** Says which permissions the bot needs before it can post. We know its permissions only in the caller's channel. */
export function whyCannotPost(
  { caller, missingPermissions = [] }: Context,
  channel: string | null,
): string | undefined {
  if (channel !== caller.channel || missingPermissions.length === 0) return undefined;
  return `The bot cannot post in this channel, so the panel and the campaign's news cannot appear. In the channel's settings, under Permissions, add the bot and allow ${formatList(missingPermissions)}.`;
}
