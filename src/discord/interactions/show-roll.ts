import type { REST } from '@discordjs/rest';
import type { APIEmbed, APIInteraction, APIMessage, APIMessageComponentInteraction } from 'discord-api-types/v10';
import { z } from 'zod';
import { ignoreRefusal, refuse } from '../../common/index.js';
import type { ReplyButton } from '../../reply.js';
import type { App } from '../../runtime/app.js';
import { locateCampaign, refuseNoCampaign } from '../../runtime/directory.js';
import { loadCampaign } from '../../store/campaigns.js';
import { claimInteraction, releaseInteraction } from '../../store/interactions.js';
import { campaignsOfUser } from '../../store/listings.js';
import { buttonKind, refuseStaleButton } from '../../toolkit/button.js';
import type { Caller } from '../../toolkit/request.js';
import type { MessagePoster } from '../delivery/message-poster.js';
import { NO_MENTIONS, type Payload, textPayload } from '../payload.js';
import { mayMemberPost, mayWriteIn } from '../permissions.js';
import { download } from './download.js';
import { callerOf, isBotDm, isForcedEphemeral } from './interaction.js';
import type { InteractionResponder } from './responder.js';

/** `roll` is the id of the roll's interaction. `channel` is empty for a roll in a DM, which goes to its campaign. */
export const SHOW_BUTTON = buttonKind('show', { roller: z.string(), roll: z.string(), channel: z.string() });

const FORCED_EPHEMERAL =
  'Discord keeps it private, because you may not use external apps or send messages here. Ask for Use External Apps, or have the bot added to this server.';
const MAY_NOT_POST = 'You may not post in that channel, so the bot will not post there for you.';

/** Finds the campaign for a roll in a DM. Returns 0 if the user has yet to choose, or undefined if they have none. */
function campaignOfDm({ db, report }: App, caller: Caller): number | undefined {
  try {
    return locateCampaign(db, caller) ?? (campaignsOfUser(db, caller.user).length > 0 ? 0 : undefined);
  } catch (error) {
    report(error, 'finding a campaign');
    return undefined;
  }
}

/** Returns the "Show the table" button, unless the roll was made in a DM by someone who has no campaign. */
export function showTheTableButtons(app: App, interaction: APIInteraction): ReplyButton[] {
  const caller = callerOf(interaction);
  const isInDm = isBotDm(interaction);
  const id = isInDm ? campaignOfDm(app, caller) : 0;
  if (id === undefined) return [];
  const state = { roller: caller.user, roll: interaction.id, channel: isInDm ? '' : (caller.channel ?? '') };
  return [SHOW_BUTTON.button({ id }, state, 'Show the table')];
}

/** Builds a public copy from the private message's embeds, so that nothing is rolled again or stored. */
async function repostOf({ embeds }: APIMessage, roller: string): Promise<Payload> {
  const body = { content: `<@${roller}> rolled privately, shown later`, embeds, allowed_mentions: NO_MENTIONS };
  // Discord deletes the files of an ephemeral message after a while, so a chart is uploaded again.
  const image = embeds[0]?.image;
  const chart = image && (await download(image.url).catch(ignoreRefusal));
  if (!chart) return { body };
  const name = 'lifethread-odds.png';
  const embed: APIEmbed = { ...embeds[0], image: { url: `attachment://${name}` } };
  const description = `A chart of the chance of being alive at each age: ${embed.title}`;
  const attachments = [{ id: 0, filename: name, description }];
  return { body: { ...body, embeds: [embed], attachments }, files: [{ name, data: chart }] };
}

function channelOfCampaign({ db }: App, caller: Caller, campaign: number): string {
  const id = campaign || (locateCampaign(db, caller) ?? refuseNoCampaign(db, caller));
  return loadCampaign(db, id)?.channel ?? refuseStaleButton('its campaign is gone');
}

/** Posts a private roll for the table: where it was rolled, or else in the campaign's channel. */
export async function showRoll(
  app: App,
  rest: REST,
  poster: MessagePoster,
  responder: InteractionResponder,
  interaction: APIMessageComponentInteraction,
): Promise<void> {
  const { db } = app;
  const caller = callerOf(interaction);
  const [, campaign, ...parts] = interaction.data.custom_id.split(':');
  const { roller, roll, channel } = SHOW_BUTTON.read(parts);
  if (roller !== caller.user) refuse('Only whoever made that roll can show it.');
  if (isForcedEphemeral(interaction)) refuse(FORCED_EPHEMERAL);
  const target = channel || channelOfCampaign(app, caller, Number(campaign));
  const isHere = target === caller.channel;
  const mayPost = isHere
    ? mayWriteIn(interaction.channel, interaction.member?.permissions)
    : await mayMemberPost(rest, target, roller);
  if (!mayPost) refuse(MAY_NOT_POST);
  const repost = await repostOf(interaction.message, roller);
  // The private answer and its copy in a DM each have the button, so we record the roll's id to show it only once.
  const claimKey = `shown ${roll}`;
  if (!(await db.write(() => claimInteraction(db, claimKey)))) refuse('That roll has already been shown.');
  const shown = 'Shown to the table.';
  if (isHere) {
    await responder.closeButtons(shown);
    const sent = await responder.send(repost, false);
    if (sent === 'sent') return;
    await responder.annotate(sent === 'hidden' ? FORCED_EPHEMERAL : 'It could not be shown here.');
  } else if (await poster.sendNow({ channel: target }, repost)) {
    if (!(await responder.closeButtons(shown))) await responder.send(textPayload(shown), true);
    return;
  }
  await db.write(() => releaseInteraction(db, claimKey));
  if (!isHere) refuse('The bot could not post in that channel. Type /help there, and press Check this channel.');
}
