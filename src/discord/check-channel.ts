import type { REST } from '@discordjs/rest';
import type { APIInteraction } from 'discord-api-types/v10';
import { listed } from '../format.js';
import { compact } from '../records.js';
import type { Block, Reply } from '../reply.js';
import { type Outcome, toCaller } from '../toolkit/outcome.js';
import type { Courier } from './courier.js';
import { callerOf } from './interaction.js';
import { isBotGone } from './membership.js';
import { payloadOf } from './payload.js';
import { abilitiesToPostIn, botCan, PINNING } from './permissions.js';
import { inviteLink } from './registration.js';

const TEST_DM: Reply = { title: 'DMs work', body: ['This is the test that you asked for.'], tone: 'plain' };

function markedLine(can: boolean, does: string): string {
  return can ? `✓ It can ${does}.` : `✗ It cannot ${does}.`;
}

async function isBotInServer(rest: REST, interaction: APIInteraction, server: string): Promise<boolean> {
  const isInstalledHere = interaction.authorizing_integration_owners[0] !== undefined;
  return isInstalledHere && !(await isBotGone(rest, server, interaction.application_id));
}

async function channelBlocks(rest: REST, interaction: APIInteraction): Promise<Block[]> {
  const { guild_id: server, application_id: applicationId, channel } = interaction;
  if (!server) return ['This is not a server, so there is no channel to check.'];
  if (!(await isBotInServer(rest, interaction, server))) {
    const text =
      'The bot is not in this server, so only the untracked rolls work here. Someone with Manage Server can add it: ';
    return [[text, { link: inviteLink(applicationId) }]];
  }
  const abilities = [...abilitiesToPostIn(channel), PINNING];
  const missing = abilities.filter((ability) => !botCan(interaction, ability)).map(({ permission }) => permission);
  return compact([
    ...abilities.map((ability) => markedLine(botCan(interaction, ability), ability.does)),
    missing.length > 0 && `In the channel's settings, under Permissions, add the bot and allow ${listed(missing)}.`,
  ]);
}

/** Says what the bot can do where the button was pressed, and what to grant. It tries a DM, as nothing else can tell. */
export async function checkChannel(rest: REST, courier: Courier, interaction: APIInteraction): Promise<Outcome> {
  const inChannel = await channelBlocks(rest, interaction);
  const canDm = await courier.dm(callerOf(interaction).user, payloadOf(TEST_DM));
  const body = compact([
    ...inChannel,
    markedLine(canDm, 'send you a DM'),
    !canDm && "To get DMs, open the server's Privacy Settings and allow Direct Messages.",
  ]);
  return {
    type: 'done',
    secretOptions: false,
    messages: [toCaller({ title: 'What the bot can do here', body, tone: 'plain' })],
  };
}
