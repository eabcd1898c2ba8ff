import { RESTJSONErrorCodes } from 'discord-api-types/v10';
import { compact } from '../records.js';
import { hasDiscordCode } from './api.js';
import type { Payload } from './payload.js';

const NO_UPLOADS = '-# Discord limits uploads in this server, so the file was left out.';

/** Sends a message. If its server may not have uploads, it is sent again without its files, and says so. */
export async function sendDespiteUploadLimit<Result>(
  { body, files }: Payload,
  send: (payload: Payload) => Promise<Result>,
): Promise<Result> {
  try {
    return await send({ body, files });
  } catch (error) {
    if (!files || !hasDiscordCode(error, RESTJSONErrorCodes.AccessToFileUploadsHasBeenLimitedForThisGuild)) throw error;
    const embeds = body.embeds?.map((embed) => ({ ...embed, image: undefined }));
    return send({
      body: { ...body, embeds, attachments: [], content: compact([body.content, NO_UPLOADS]).join('\n') },
    });
  }
}
