import { type APIInteraction, InteractionType } from 'discord-api-types/v10';
import { type Reply, withButtons } from '../../reply.js';
import { type App, tryOrReport } from '../../runtime/app.js';
import { loadGms } from '../../store/campaigns.js';
import {
  clearInteractionToken,
  clearUndelivered,
  dequeue,
  heldEntries,
  isEntryWaiting,
  parseDestination,
  undeliveredIn,
} from '../../store/outbox.js';
import { CANCEL_BUTTON } from '../../toolkit/button.js';
import type { DoneOutcome, Outcome, QuestionOutcome, RefusalOutcome } from '../../toolkit/outcome.js';
import type { Caller } from '../../toolkit/request.js';
import type { OutboxDrainer } from '../delivery/outbox-drainer.js';
import { undeliveredReply } from '../delivery/undelivered.js';
import { payloadOf, textPayload, withoutPings } from '../payload.js';
import { botMessageLine } from '../servers.js';
import { buildModal, formRefusal } from './forms.js';
import { callerOf, isBotDm, isGuildInstall } from './interaction.js';
import { type InteractionResponder, isSlowToSend } from './responder.js';
import { showTheTableButtons } from './show-roll.js';

/** A direct answer waits this long for earlier posts in its channel. After that, it is queued behind them. */
const CHANNEL_WAIT_MS = 1000;
/** The bot waits this long for queued messages, so that it can tell the caller if one fails. */
const DELIVERY_WAIT_MS = 10_000;
const MAX_HELD_SHOWN = 4;

/** Shows a request's outcome to the caller, as responses to their interaction. `OutboxDrainer` sends the rest. */
export class InteractionPresenter {
  private readonly caller: Caller;
  private readonly inBotDm: boolean;
  /** The titles of the private answers that have reached the caller. */
  private readonly shownTitles = new Set<string>();
  /** The id of the queued post that we told the caller to expect. Our notice is deleted once the post is sent. */
  private awaitedPost?: number;

  constructor(
    private readonly app: App,
    private readonly drainer: OutboxDrainer,
    private readonly responder: InteractionResponder,
    private readonly interaction: APIInteraction,
  ) {
    this.caller = callerOf(interaction);
    this.inBotDm = isBotDm(interaction);
  }

  async answer(outcome: Outcome): Promise<void> {
    if (outcome.type === 'refusal') return this.sendRefusal(outcome);
    if (outcome.type === 'question') return this.sendQuestion(outcome);
    if (outcome.form && this.interaction.type === InteractionType.MessageComponent) {
      const isOpen = await this.responder.showForm(buildModal(outcome.form, this.interaction));
      if (!isOpen) await this.sendRefusal({ message: 'The form was too slow to open. Press the button again.' });
      return;
    }
    await this.sendMessages(outcome);
  }

  private async sendQuestion({ title, text, buttons = [], menus, replaces }: QuestionOutcome): Promise<void> {
    const reply: Reply = { title, body: text.split('\n'), tone: 'secret', buttons: [...buttons, CANCEL_BUTTON] };
    const payload = payloadOf(reply, menus);
    if (replaces && !isSlowToSend(payload) && (await this.responder.replaceMessage(payload))) return;
    await this.responder.send(payload, true);
  }

  private async sendRefusal({ message, menu, buttons }: Omit<RefusalOutcome, 'type'>): Promise<void> {
    const { interaction, responder } = this;
    const body = message.split('\n').map((line) => botMessageLine(line, interaction.application_id));
    const reply = { title: 'Not done', body, tone: 'refusal', menu, buttons } as const;
    const isFormSubmission = interaction.type === InteractionType.ModalSubmit;
    await responder.send(isFormSubmission ? formRefusal(reply, interaction) : payloadOf(reply), true);
  }

  private async sendMessages(outcome: DoneOutcome): Promise<void> {
    const [first] = outcome.messages;
    if (outcome.replaces && first && (await this.responder.replaceMessage(payloadOf(first.reply)))) return;
    for (const message of outcome.messages) {
      if (message.to === 'table') await this.sendToTable(outcome, message.channel, message.reply);
      else if (message.to === 'roller' || (this.inBotDm && 'isRoll' in message))
        await this.sendPrivateRoll(message.reply);
      else if (message.to === 'here') await this.sendReply(message.reply, outcome.secretOptions);
      else if (message.to === 'caller') await this.sendToCaller(outcome, message.reply);
    }
  }

  /** Waits for the queued messages, and then tells the caller of any that did not arrive. */
  async followUp(outcome: DoneOutcome): Promise<void> {
    await this.drainer.sendAndWait(outcome.queued ?? [], DELIVERY_WAIT_MS);
    if (this.awaitedPost && !isEntryWaiting(this.app.db, this.awaitedPost)) await this.responder.deleteResponse();
    if (!outcome.form) await tryOrReport(this.app, 'showing held messages', () => this.showHeldMessages(outcome));
    await this.reportUndelivered(outcome);
  }

  /** Shows a GM the messages that could not reach them by DM, except copies of what they have just been shown. */
  private async showHeldMessages({ queued = [], campaign }: DoneOutcome): Promise<void> {
    const { db } = this.app;
    const { user, server } = this.caller;
    const held = heldEntries(db, user, campaign, server, MAX_HELD_SHOWN + 1);
    for (const [index, { id, reply }] of held.slice(0, MAX_HELD_SHOWN).entries()) {
      const isCopy = queued.some((each) => each.id === id) && this.shownTitles.has(reply.title);
      const more =
        index === MAX_HELD_SHOWN - 1 && held.length > MAX_HELD_SHOWN ? ' More will come with your next command.' : '';
      const note = `This could not be sent to you by DM.${more}`;
      if (isCopy || (await this.sendReply({ ...reply, body: [{ note }, ...reply.body] }, true)))
        await db.write(() => dequeue(db, id));
    }
  }

  /** Reports messages that could not be sent. A GM is told about all of them, and a player only about their own. */
  private async reportUndelivered({ queued = [], campaign, messages, secretOptions }: DoneOutcome): Promise<void> {
    const { db } = this.app;
    if (campaign === undefined) return;
    const undelivered = undeliveredIn(db, campaign);
    if (undelivered.length === 0) return;
    const own = undelivered.filter(
      ({ destination, last }) => 'channel' in parseDestination(destination) && queued.some(({ id }) => id === last),
    );
    const [first] = messages;
    const failedHere = own.some(({ destination }) => destination === `channel:${this.caller.channel}`);
    // The post is sent as a reply to the interaction instead, which Discord allows even where the bot may not post.
    if (failedHere && first?.to === 'table' && !secretOptions) await this.sendReply(first.reply, false);
    const isGm = loadGms(db, campaign).includes(this.caller.user);
    const toReport = isGm ? undelivered : own;
    if (toReport.length === 0) return;
    const sent = await this.sendReply(undeliveredReply(db, campaign, toReport, this.interaction.application_id), true);
    if (sent && isGm) await db.write(() => toReport.map((each) => clearUndelivered(db, campaign, each)));
  }

  /** Sends a reply. In a DM with the bot, a private reply is an ordinary message, so that it does not vanish. */
  private async sendReply(reply: Reply, privately: boolean): Promise<boolean> {
    const isEphemeral = privately && (!this.inBotDm || reply.tone === 'refusal');
    return (await this.responder.send(payloadOf(reply), isEphemeral)) !== undefined;
  }

  /**
   * Answers the caller in private. If the answer is lost, they might repeat a change that was saved, so it is then sent
   * by DM, unless a DM with the same secret is already queued.
   */
  private async sendToCaller({ queued, messages }: DoneOutcome, reply: Reply): Promise<void> {
    const { user } = this.caller;
    const isQueued = reply !== messages[0]?.reply && queued?.some(({ destination }) => destination === `user:${user}`);
    if (await this.sendReply(reply, true)) this.shownTitles.add(reply.title);
    else if (queued && !isQueued) await this.drainer.poster.sendNow({ user }, payloadOf(reply));
  }

  private async sendPrivateRoll(reply: Reply): Promise<void> {
    const { user } = this.caller;
    const withShowButton = withButtons(reply, ...showTheTableButtons(this.app, this.interaction));
    await this.sendReply(withShowButton, true);
    // The copy in the DM has the button only if the bot is in the server, since otherwise it could not post the roll.
    const copy = this.caller.server !== null && isGuildInstall(this.interaction) ? withShowButton : reply;
    if (this.inBotDm || (await this.drainer.poster.sendNow({ user }, payloadOf(copy)))) return;
    await this.responder.annotate(
      'A copy could not be sent to your DMs, which may be closed. This private message is the only one.',
    );
  }

  private async sendToTable(outcome: DoneOutcome, channel: string | null, reply: Reply): Promise<void> {
    const { queued = [], secretOptions } = outcome;
    const { app, caller, responder, drainer } = this;
    const [post] = queued;
    const payload = payloadOf(reply);
    const isHere = channel === caller.channel;
    const isUnanswered = (): boolean => responder.state === 'unanswered';
    // If either of these writes fails, the outbox drainer deals with the entry later.
    if (post && isHere) {
      const mayAnswerDirectly = !secretOptions && !isSlowToSend(payload) && isUnanswered();
      if (mayAnswerDirectly && (await drainer.waitUntilFirst(post, CHANNEL_WAIT_MS)) && isUnanswered()) {
        if (await responder.send(payload, false))
          await tryOrReport(app, 'noting an answer', () => drainer.markAnswered(post));
        return;
      }
      await tryOrReport(app, 'noting an answer', () => app.db.write(() => clearInteractionToken(app.db, post.id)));
      if (responder.state === 'answered') return;
    }
    const inPublicThread = channel === caller.parent && !caller.isInPrivateThread && !secretOptions;
    const isPlaceholder = isHere && !secretOptions;
    const copy = isPlaceholder ? textPayload('The result will appear in the channel.') : withoutPings(payload);
    if ((await responder.send(copy, !inPublicThread && !this.inBotDm)) && isPlaceholder) this.awaitedPost = post?.id;
  }
}
