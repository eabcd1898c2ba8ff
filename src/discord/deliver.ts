import { type APIInteraction, ChannelType } from 'discord.js';
import type { Message, Outcome } from '../app/outcome.js';
import type { Caller } from '../app/request.js';
import type { Line, Reply } from '../views/reply.js';
import { callerOf, isBotDm } from './interaction.js';
import { CANCEL_BUTTON, showButton } from './own-buttons.js';
import { payloadOf, withoutPings } from './payload.js';
import type { Responder } from './responder.js';

type To<Audience extends Message['to']> = Extract<Message, { to: Audience }>;

interface Delivery {
  readonly responder: Responder;
  readonly caller: Caller;
  readonly inBotDm: boolean;
  readonly inPrivateThread: boolean;
  readonly secretOptions: boolean;
}

/** In a DM with the bot an ordinary message is private already, and unlike an ephemeral one it lasts. */
async function answer({ responder, inBotDm }: Delivery, reply: Reply, privately: boolean): Promise<boolean> {
  return responder.send(await payloadOf(reply), privately && (!inBotDm || reply.tone === 'refusal'));
}

function warn(delivery: Delivery, title: string, ...body: Line[]): Promise<boolean> {
  return answer(delivery, { title, body, tone: 'refusal' }, true);
}

/** Returns what is left to do once the caller has been answered. */
async function tellTable(
  delivery: Delivery,
  { channel, reply }: To<'table'>,
): Promise<(() => Promise<void>) | undefined> {
  const { responder, caller, inBotDm, inPrivateThread, secretOptions } = delivery;
  const payload = await payloadOf(reply);
  if (channel === caller.channel && !secretOptions) {
    if (await responder.send(payload, false)) return undefined;
  } else {
    const inOpenThread = channel === caller.parent && !inPrivateThread && !secretOptions;
    await responder.send(withoutPings(payload), !inOpenThread && !inBotDm);
  }
  return async () => {
    if (channel === null || (await responder.post(channel, payload))) return;
    await warn(
      delivery,
      'The table has not seen this',
      ['The change stands, but it could not be posted in ', { channel }, '.'],
      'The bot needs View Channel, Send Messages, Embed Links and Attach Files there. If the channel is gone, a GM can pick another with /campaign edit.',
    );
  };
}

async function tellRoller(delivery: Delivery, { reply }: To<'roller'>): Promise<void> {
  const { responder, caller, inBotDm } = delivery;
  await answer(delivery, inBotDm ? reply : { ...reply, buttons: [showButton(caller.user)] }, true);
  if (inBotDm || (await responder.dm(caller.user, await payloadOf(reply)))) return;
  await responder.annotate(
    'A copy could not be sent to your DMs, which may be closed. This private message is the only one.',
  );
}

async function tellUsers(delivery: Delivery, { users, quiet, reply }: To<'users'>): Promise<void> {
  if (users.length === 0) return;
  const payload = await payloadOf(reply);
  const missed: string[] = [];
  for (const user of users) if (!(await delivery.responder.dm(user, payload))) missed.push(user);
  if (quiet || missed.length === 0) return;
  const who = missed.flatMap((user, index) => [index === 0 ? 'No DM could be sent to ' : ', ', { user }]);
  await warn(delivery, 'A DM did not arrive', [
    ...who,
    '. Their DMs may be closed. Nothing is lost: a GM can see any fate with /fate show.',
  ]);
}

/** The one place where replies go out. Answers come first, since only they have a deadline. */
export async function deliver(responder: Responder, interaction: APIInteraction, outcome: Outcome): Promise<void> {
  const delivery: Delivery = {
    responder,
    caller: callerOf(interaction),
    inBotDm: isBotDm(interaction),
    inPrivateThread: interaction.channel?.type === ChannelType.PrivateThread,
    secretOptions: outcome.type === 'done' && outcome.secretOptions,
  };
  if (outcome.type === 'refusal') return void (await warn(delivery, 'Not done', outcome.message));
  if (outcome.type === 'question') {
    const buttons = [outcome.button ?? [], CANCEL_BUTTON].flat();
    return void (await responder.send(
      await payloadOf({ title: outcome.title, body: [outcome.text], tone: 'secret', buttons }),
      true,
    ));
  }
  const later: ((() => Promise<void>) | undefined)[] = [];
  for (const message of outcome.messages) {
    if (message.to === 'table') later.push(await tellTable(delivery, message));
    else if (message.to === 'users') later.push(() => tellUsers(delivery, message));
    else if (message.to === 'roller') await tellRoller(delivery, message);
    else await answer(delivery, message.reply, message.to === 'caller' || outcome.secretOptions);
  }
  for (const send of later) await send?.();
}
