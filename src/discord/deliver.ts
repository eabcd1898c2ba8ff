import { type APIInteraction, InteractionType } from 'discord-api-types/v10';
import { type Reply, withButtons } from '../reply.js';
import { type App, tryOrReport } from '../runtime/app.js';
import { loadGms } from '../store/campaigns.js';
import { addressOf, clearUndelivered, dequeue, dropToken, heldEntries, undeliveredIn } from '../store/outbox.js';
import { CANCEL_BUTTON } from '../toolkit/button.js';
import type { Asked, Done, Outcome, Refused } from '../toolkit/outcome.js';
import type { Caller } from '../toolkit/request.js';
import { formRefusal, modalOf } from './forms.js';
import { callerOf, isBotDm, isGuildInstall } from './interaction.js';
import { withInvite } from './membership.js';
import { payloadOf, textPayload, withoutPings } from './payload.js';
import { isSlowToSend, type Responder } from './responder.js';
import type { Sender } from './sender.js';
import { showButtons } from './show-roll.js';
import { undeliveredReply } from './undelivered.js';

/** How long a direct answer waits for earlier posts in its channel. After that it goes through the queue behind them. */
const TURN_MS = 1000;
/** How long the caller can still be told that a post or a DM of theirs was turned away. */
const WATCH_MS = 10_000;
const MOST_HELD_SHOWN = 4;

/** Sends what one interaction came to. Posts and DMs are in the outbox already, and the sender sees to those. */
export class Delivery {
  private readonly caller: Caller;
  private readonly inBotDm: boolean;
  /** The titles of the private answers that have reached the caller. */
  private readonly told = new Set<string>();

  constructor(
    private readonly app: App,
    private readonly sender: Sender,
    private readonly responder: Responder,
    private readonly interaction: APIInteraction,
  ) {
    this.caller = callerOf(interaction);
    this.inBotDm = isBotDm(interaction);
  }

  async answer(outcome: Outcome): Promise<void> {
    if (outcome.type === 'refusal') return this.sendRefusal(outcome);
    if (outcome.type === 'question') return this.ask(outcome);
    if (outcome.form && this.interaction.type === InteractionType.MessageComponent) {
      const isOpen = await this.responder.showForm(modalOf(outcome.form, this.interaction));
      if (!isOpen) await this.sendRefusal({ message: 'The form was too slow to open. Press the button again.' });
      return;
    }
    await this.sendMessages(outcome);
  }

  private async ask({ title, text, buttons = [], menus, replaces }: Asked): Promise<void> {
    const reply: Reply = { title, body: text.split('\n'), tone: 'secret', buttons: [...buttons, CANCEL_BUTTON] };
    const payload = payloadOf(reply, menus);
    if (replaces && !isSlowToSend(payload) && (await this.responder.replaceMessage(payload))) return;
    await this.responder.send(payload, true);
  }

  private async sendRefusal({ message, menu, buttons }: Omit<Refused, 'type'>): Promise<void> {
    const { interaction, responder } = this;
    const body = message.split('\n').map((line) => withInvite(line, interaction.application_id));
    const reply = { title: 'Not done', body, tone: 'refusal', menu, buttons } as const;
    const isOfForm = interaction.type === InteractionType.ModalSubmit;
    await responder.send(isOfForm ? formRefusal(reply, interaction) : payloadOf(reply), true);
  }

  private async sendMessages(outcome: Done): Promise<void> {
    const [first] = outcome.messages;
    if (outcome.replaces && first && (await this.responder.replaceMessage(payloadOf(first.reply)))) return;
    for (const message of outcome.messages) {
      if (message.to === 'table') await this.tellTable(outcome, message.channel, message.reply);
      else if (message.to === 'roller' || (this.inBotDm && 'isRoll' in message)) await this.tellRoller(message.reply);
      else if (message.to === 'here') await this.say(message.reply, outcome.secretOptions);
      else if (message.to === 'caller') await this.tellCaller(outcome, message.reply);
    }
  }

  /** Waits for the queued messages, and then tells the caller of any that did not arrive. */
  async followUp(outcome: Done): Promise<void> {
    await this.sender.sendAndWait(outcome.queued ?? [], WATCH_MS);
    if (!outcome.form) await tryOrReport(this.app, 'showing held messages', () => this.showHeld(outcome));
    await this.reportLosses(outcome);
  }

  /** Shows a GM the messages that could not reach them by DM, but for the copies of what they have just been told. */
  private async showHeld({ queued = [], campaign }: Done): Promise<void> {
    const { db } = this.app;
    const { user, server } = this.caller;
    const held = heldEntries(db, user, campaign, server, MOST_HELD_SHOWN + 1);
    for (const [index, { id, reply }] of held.slice(0, MOST_HELD_SHOWN).entries()) {
      const isCopy = queued.some((each) => each.id === id) && this.told.has(reply.title);
      const more =
        index === MOST_HELD_SHOWN - 1 && held.length > MOST_HELD_SHOWN ? ' More will come with your next command.' : '';
      const note = `This could not be sent to you by DM.${more}`;
      if (isCopy || (await this.say({ ...reply, body: [{ note }, ...reply.body] }, true)))
        await db.write(() => dequeue(db, id));
    }
  }

  /** A GM hears of all that was given up, and a player only of their own post. */
  private async reportLosses({ queued = [], campaign, messages, secretOptions }: Done): Promise<void> {
    const { db } = this.app;
    if (campaign === undefined) return;
    const lost = undeliveredIn(db, campaign);
    if (lost.length === 0) return;
    const own = lost.filter(
      ({ destination, last }) => 'channel' in addressOf(destination) && queued.some(({ id }) => id === last),
    );
    const [first] = messages;
    const failedHere = own.some(({ destination }) => destination === `channel:${this.caller.channel}`);
    // An interaction can be answered in public even where the bot may not post.
    if (failedHere && first?.to === 'table' && !secretOptions) await this.say(first.reply, false);
    const isGm = loadGms(db, campaign).includes(this.caller.user);
    const told = isGm ? lost : own;
    if (told.length === 0) return;
    const sent = await this.say(undeliveredReply(db, campaign, told, this.interaction.application_id), true);
    if (sent && isGm) await db.write(() => told.map((each) => clearUndelivered(db, campaign, each)));
  }

  /** Sends a private answer. In a DM with the bot it is an ordinary message, which lasts, unlike an ephemeral one. */
  private async say(reply: Reply, privately: boolean): Promise<boolean> {
    const isEphemeral = privately && (!this.inBotDm || reply.tone === 'refusal');
    return (await this.responder.send(payloadOf(reply), isEphemeral)) !== undefined;
  }

  /**
   * Answers the caller in private. If that is lost they may retype the command, so it is then sent by DM, unless a DM
   * with the same secret is queued already.
   */
  private async tellCaller({ queued, messages }: Done, reply: Reply): Promise<void> {
    const { user } = this.caller;
    const isQueued = reply !== messages[0]?.reply && queued?.some(({ destination }) => destination === `user:${user}`);
    if (await this.say(reply, true)) this.told.add(reply.title);
    else if (queued && !isQueued) await this.sender.courier.sendNow(`user:${user}`, payloadOf(reply));
  }

  private async tellRoller(reply: Reply): Promise<void> {
    const { user } = this.caller;
    const showable = withButtons(reply, ...showButtons(this.app, this.interaction));
    await this.say(showable, true);
    // Where only the user has installed the app, the bot cannot post by itself.
    const copy = this.caller.server !== null && isGuildInstall(this.interaction) ? showable : reply;
    if (this.inBotDm || (await this.sender.courier.sendNow(`user:${user}`, payloadOf(copy)))) return;
    await this.responder.annotate(
      'A copy could not be sent to your DMs, which may be closed. This private message is the only one.',
    );
  }

  private async tellTable({ queued = [], secretOptions }: Done, channel: string | null, reply: Reply): Promise<void> {
    const { app, caller, responder, sender } = this;
    const [post] = queued;
    const payload = payloadOf(reply);
    const isHere = channel === caller.channel;
    const isFresh = (): boolean => responder.state === 'unanswered';
    // If either of these writes fails, the outbox drainer deals with the entry later.
    if (post && isHere) {
      if (!secretOptions && !isSlowToSend(payload) && isFresh() && (await sender.isNext(post, TURN_MS)) && isFresh()) {
        if (await responder.send(payload, false))
          await tryOrReport(app, 'noting an answer', () => sender.markAnswered(post));
        return;
      }
      await tryOrReport(app, 'noting an answer', () => app.db.write(() => dropToken(app.db, post.id)));
      if (responder.state === 'answered') return;
    }
    const inOpenThread = channel === caller.parent && !caller.isInPrivateThread && !secretOptions;
    const copy =
      isHere && !secretOptions ? textPayload('Done. The result follows in the channel.') : withoutPings(payload);
    await responder.send(copy, !inOpenThread && !this.inBotDm);
  }
}
