import { hash } from 'node:crypto';
import { z } from 'zod';
import type { World } from '../campaign/campaign.js';
import type { Asked } from '../store/questions.js';
import { buttonKind, refuseStale } from './button.js';
import { type CommandRequest, inTerminal } from './request.js';

/** What a command asks before it does something that cannot be taken back. */
export interface Question {
  readonly title: string;
  readonly text: string;
  /** The word on the button that goes ahead. */
  readonly label: string;
  /** What it is about. If that has changed by the time of the answer, the button is out of date. */
  readonly subject?: unknown;
  /** What it would cost. If that has changed by the time of the answer, the question is asked again. */
  readonly stakes?: unknown;
  /** Scripts rely on the terminal going ahead without asking. */
  readonly discordOnly?: boolean;
}

/** A question that the caller has pressed the button of. */
export interface Agreement extends Asked {
  readonly id: string;
}

/** Stops a command, with nothing changed, until the caller confirms. */
export class Unconfirmed extends Error {
  constructor(
    readonly campaign: number,
    readonly question: Question,
  ) {
    super('The caller has yet to confirm');
  }
}

export const CONFIRM = buttonKind('confirm', { question: z.string() });

export function termsOf({ subject, stakes }: Question): Omit<Asked, 'input'> {
  const digest = (value: unknown): string => hash('sha256', JSON.stringify([value]));
  return { subject: digest(subject), stakes: digest(stakes) };
}

/** Returns only if the caller has agreed to this very question. */
export function ensureAgreed(
  { caller, confirmed }: CommandRequest,
  agreement: Agreement | undefined,
  campaign: World,
  question: Question,
): void {
  if (confirmed || (question.discordOnly && inTerminal(caller))) return;
  const { subject, stakes } = termsOf(question);
  if (agreement && agreement.subject !== subject) refuseStale('the campaign has changed since');
  if (agreement?.stakes !== stakes) throw new Unconfirmed(campaign.id, question);
}
