import { hash } from 'node:crypto';
import { z } from 'zod';
import { compact } from '../common/index.js';
import type { ReplyButton, ReplyMenu } from '../reply.js';
import type { QuestionHashes, StoredQuestion } from '../store/documents.js';
import { recordStoredUser } from '../store/members.js';
import { loadQuestion, saveQuestion } from '../store/questions.js';
import { buttonKind, refuseStaleButton } from '../toolkit/button.js';
import type { OfferMenu, OptionChange, Question, QuestionOutcome } from '../toolkit/outcome.js';
import type { CommandRequest, RawOptions } from '../toolkit/request.js';
import type { App } from './app.js';
import { type UserInput, withUploadsLoaded } from './input.js';

export const CONFIRM_BUTTON = buttonKind('confirm', { question: z.string() });
/** Reruns a question's command with the options in `amendments[offer]`. A menu adds the chosen position to `offer`. */
export const CHANGE_OPTIONS_BUTTON = buttonKind('amend', { question: z.string(), offer: z.coerce.number() });

/** Discord gives a message five rows, and the buttons need one. */
const MAX_MENUS = 4;
const MAX_CHOICES = 25;

/** Thrown to stop a command until the caller confirms. `campaign` is null if the command would create it. */
export class ConfirmationNeeded extends Error {
  constructor(
    readonly campaign: number | null,
    readonly question: Question,
  ) {
    super('The caller has yet to confirm');
  }
}

function hashSubjectAndStakes({ subject, stakes }: Question): QuestionHashes {
  const digest = (value: unknown): string => hash('sha256', JSON.stringify([value]));
  return { subject: digest(subject), stakes: digest(stakes) };
}

function mergeQuestions(first: Question, others: readonly Question[]): Question {
  if (others.length === 0) return first;
  const all = [first, ...others];
  const subjects = compact(all.map(({ subject }) => subject));
  return {
    ...first,
    text: all.map(({ text }) => text).join('\n'),
    subject: subjects.length > 1 ? subjects : subjects[0],
    stakes: all.map(({ title, stakes }) => [title, stakes]),
  };
}

/** Gathers the questions of one request, so that the caller is asked once, about everything. */
export class PendingQuestions {
  private readonly questions = new Map<string, Question>();

  constructor(readonly confirmed?: StoredQuestion & { readonly id: string }) {}

  /** Adds a question. They are keyed by title, because a change that is retried asks the same ones again. */
  ask(question: Question): void {
    this.questions.set(question.title, question);
  }

  /** Throws unless nothing was asked, or the caller has confirmed exactly what was asked. */
  ensureConfirmed(campaign: number | null): void {
    const { confirmed } = this;
    const [first, ...others] = this.questions.values();
    const question = first && mergeQuestions(first, others);
    const hashes = question && hashSubjectAndStakes(question);
    if (confirmed && confirmed.subject !== hashes?.subject) refuseStaleButton('the campaign has changed since');
    if (question && confirmed?.stakes !== hashes?.stakes) throw new ConfirmationNeeded(campaign, question);
  }
}

/** Stores a question, so that its buttons and menus can run its input again. */
export async function storeQuestion(
  { db }: App,
  { caller }: CommandRequest,
  input: UserInput,
  { campaign, question }: ConfirmationNeeded,
): Promise<QuestionOutcome> {
  const { title, text, label, buttons = [] } = question;
  if (!caller.frontEnd.hasButtons) return { type: 'question', title, text };
  const menus = (question.menus ?? []).slice(0, MAX_MENUS);
  const offers = [...buttons, ...menus.flatMap(({ choices }) => choices)];
  const amendments = offers.map(({ options }) => options);
  const asked = { input: await withUploadsLoaded(input), ...hashSubjectAndStakes(question), amendments };
  const questionId = await db.write(() => {
    if (campaign !== null) recordStoredUser(db, campaign, caller.user);
    return saveQuestion(db, campaign, caller.user, asked);
  });

  const campaignRef = { id: campaign ?? 0 };
  const offerId = (offer: OptionChange): string =>
    CHANGE_OPTIONS_BUTTON.id(campaignRef, { question: questionId, offer: offers.indexOf(offer) });
  const menuOf = ({ placeholder, choices }: OfferMenu): ReplyMenu => ({
    id: offerId(choices[0] as OptionChange),
    placeholder,
    options: choices.slice(0, MAX_CHOICES).map((choice, index) => ({ label: choice.label, value: String(index) })),
  });
  return {
    type: 'question',
    title,
    text,
    menus: menus.map(menuOf),
    buttons: compact<ReplyButton>([
      label !== undefined && CONFIRM_BUTTON.button(campaignRef, { question: questionId }, label, 'danger'),
      ...buttons.map((offer): ReplyButton => ({ id: offerId(offer), label: offer.label, style: 'primary' })),
    ]),
  };
}

/** Returns a stored question's command, with the options of the chosen offer added. */
export function inputWithChosenOffer(
  { db }: App,
  campaign: number,
  parts: readonly string[],
  values?: RawOptions,
): UserInput {
  const { question, offer } = CHANGE_OPTIONS_BUTTON.read(parts);
  const { input, amendments } =
    loadQuestion(db, campaign, question) ?? refuseStaleButton('it has been used, or is too old');
  const options = amendments?.[offer + Number(values?.choice ?? 0)];
  if (!options || input.type !== 'command') refuseStaleButton('the bot no longer knows it');
  return { ...input, raw: { ...input.raw, ...options } };
}
