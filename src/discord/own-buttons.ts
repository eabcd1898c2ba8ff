import type { APIEmbed, APIMessage } from 'discord-api-types/v10';
import { ignoreRefusal } from '../refusal.js';
import type { ReplyButton } from '../reply.js';
import { download } from './download.js';
import { NO_MENTIONS, type Payload } from './payload.js';

export const CANCEL_BUTTON: ReplyButton = { id: 'cancel', label: 'Cancel', style: 'plain' };

const SHOW = 'show:';

export function showButton(roller: string): ReplyButton {
  return { id: SHOW + roller, label: 'Show the table', style: 'plain' };
}

/** Whose secret roll this button shows, if it is such a button. */
export function rollerOf(buttonId: string): string | undefined {
  return buttonId.startsWith(SHOW) ? buttonId.slice(SHOW.length) : undefined;
}

/** The message's own embeds, so that nothing is rolled again and nothing has to be stored. */
export async function repostOf({ embeds }: APIMessage, roller: string): Promise<Payload> {
  const body = { content: `<@${roller}> rolled privately, shown later`, embeds, allowed_mentions: NO_MENTIONS };
  // Discord deletes the files of an ephemeral message after a while, so a chart is uploaded again.
  const image = embeds[0]?.image;
  const chart = image && (await download(image.url).catch(ignoreRefusal));
  if (!chart) return { body };
  const name = 'lifethread-odds.png';
  const embed: APIEmbed = { ...embeds[0], image: { url: `attachment://${name}` } };
  const attachments = [
    { id: 0, filename: name, description: `A chart of the chance of being alive at each age: ${embed.title}` },
  ];
  return { body: { ...body, embeds: [embed], attachments }, files: [{ name, data: chart }] };
}
