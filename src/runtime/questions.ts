import { z } from 'zod';
import { compact } from '../records.js';
import type { ReplyButton, ReplyMenu } from '../reply.js';
import { noteMember } from '../store/members.js';
import { loadQuestion, type StoredQuestion, saveQuestion } from '../store/questions.js';
import { buttonKind, refuseStale } from '../toolkit/button.js';
import type { RawOptions } from '../toolkit/options.js';
import type { Asked } from '../toolkit/outcome.js';
import type { Amendment, OfferMenu } from '../toolkit/question.js';
import type { CommandRequest, UserInput } from '../toolkit/request.js';
import type { App } from './app.js';
import { CONFIRM, termsOf, type Unconfirmed } from './consent.js';
import { withUploadsRead } from './read-uploads.js';

/** `offer` is the place of a button's amendment, or of a menu's first. */
export const AMEND = buttonKind('amend', { question: z.string(), offer: z.coerce.number() });

/** Discord gives a message five rows, and the buttons need one. */
const MOST_MENUS = 4;
const MOST_CHOICES = 25;

/** Stores a question, so that its buttons and menus can run its input again. */
export async function storeQuestion(
  { db }: App,
  { caller }: CommandRequest,
  input: UserInput,
  { campaign, question }: Unconfirmed,
): Promise<Asked> {
  const { title, text, label, buttons = [] } = question;
  if (!caller.frontEnd.hasButtons) return { type: 'question', title, text };
  const menus = (question.menus ?? []).slice(0, MOST_MENUS);
  const offers = [...buttons, ...menus.flatMap(({ choices }) => choices)];
  const amendments = offers.map(({ options }) => options);
  const asked: StoredQuestion = { input: await withUploadsRead(input), ...termsOf(question), amendments };
  const stored = await db.write(() => {
    if (campaign !== null) noteMember(db, campaign, caller.user);
    return saveQuestion(db, campaign, caller.user, asked);
  });

  const id = campaign ?? 0;
  const idOf = (offer: Amendment): string => AMEND.id({ id }, { question: stored, offer: offers.indexOf(offer) });
  const menuOf = ({ placeholder, choices }: OfferMenu): ReplyMenu => ({
    id: idOf(choices[0] as Amendment),
    placeholder,
    options: choices.slice(0, MOST_CHOICES).map((choice, at) => ({ label: choice.label, value: String(at) })),
  });
  return {
    type: 'question',
    title,
    text,
    menus: menus.map(menuOf),
    buttons: compact<ReplyButton>([
      label !== undefined && { id: CONFIRM.id({ id }, { question: stored }), label, style: 'danger' },
      ...buttons.map((offer): ReplyButton => ({ id: idOf(offer), label: offer.label, style: 'primary' })),
    ]),
  };
}

/** The command of a stored question, with the options of the offer that was taken. */
export function amendedInput({ db }: App, campaign: number, parts: readonly string[], values?: RawOptions): UserInput {
  const { question, offer } = AMEND.read(parts);
  const { input, amendments } = loadQuestion(db, campaign, question) ?? refuseStale('it has been used, or is too old');
  const options = amendments?.[offer + Number(values?.choice ?? 0)];
  if (!options || input.type !== 'command') refuseStale('the bot no longer knows it');
  return { ...input, raw: { ...input.raw, ...options } };
}
