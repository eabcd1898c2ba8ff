import type { REST } from '@discordjs/rest';
import { type APIInteraction, PermissionFlagsBits } from 'discord-api-types/v10';
import { compact, formatList, namesOf } from '../../common/index.js';
import type { Block, Reply } from '../../reply.js';
import { type Outcome, toCaller } from '../../toolkit/outcome.js';
import type { MessagePoster } from '../delivery/message-poster.js';
import { payloadOf } from '../payload.js';
import { hasPermissions, type Permission, PIN_MESSAGES, permissionsToPostIn } from '../permissions.js';
import { inviteLink } from '../registration.js';
import { isBotGone } from '../servers.js';
import { callerOf, isGuildInstall } from './interaction.js';

const TEST_DM: Reply = { title: 'DMs work', body: ['This is the test that you asked for.'], tone: 'plain' };

function checklistLine(can: boolean, action: string): string {
  return can ? `✓ It can ${action}.` : `✗ It cannot ${action}.`;
}

async function channelChecklist(rest: REST, interaction: APIInteraction): Promise<Block[]> {
  const { guild_id: server, application_id: applicationId, channel } = interaction;
  if (!server) return ['This is not a server, so there is no channel to check.'];
  if (!isGuildInstall(interaction) || (await isBotGone(rest, server, applicationId))) {
    const text =
      'The bot is not in this server, so only the rolls that need no campaign work here. Someone with Manage Server can add it: ';
    return [[text, { link: inviteLink(applicationId) }]];
  }
  const needed = [...permissionsToPostIn(channel), PIN_MESSAGES];
  // The bot can do nothing in a channel that it cannot see.
  const botHas = ({ bit }: Permission): boolean =>
    hasPermissions(interaction.app_permissions, PermissionFlagsBits.ViewChannel | bit);
  const missing = namesOf(needed.filter((permission) => !botHas(permission)));
  return compact([
    ...needed.map((permission) => checklistLine(botHas(permission), permission.action)),
    missing.length > 0 && `In the channel's settings, under Permissions, add the bot and allow ${formatList(missing)}.`,
  ]);
}

/** Reports what the bot can do in this channel, and what to grant. The only way to test DMs is to send one. */
export async function checkChannel(rest: REST, poster: MessagePoster, interaction: APIInteraction): Promise<Outcome> {
  const inChannel = await channelChecklist(rest, interaction);
  const canDm = await poster.sendNow({ user: callerOf(interaction).user }, payloadOf(TEST_DM));
  const body = compact([
    ...inChannel,
    checklistLine(canDm, 'send you a DM'),
    !canDm && "To get DMs, open the server's Privacy Settings and allow Direct Messages.",
  ]);
  const reply: Reply = { title: 'What the bot can do here', body, tone: 'plain' };
  return { type: 'done', secretOptions: false, messages: [toCaller(reply)] };
}
