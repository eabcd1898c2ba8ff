import { hash } from 'node:crypto';
import { z } from 'zod';
import { compact } from '../records.js';
import type { StoredQuestion, Terms } from '../store/questions.js';
import { buttonKind, refuseStale } from '../toolkit/button.js';
import type { Question } from '../toolkit/question.js';

/** A question that the caller has pressed the button of. */
export interface Agreement extends StoredQuestion {
  readonly id: string;
}

/** Stops a command, with nothing changed, until the caller confirms. `campaign` is null if it has yet to be made. */
export class Unconfirmed extends Error {
  constructor(
    readonly campaign: number | null,
    readonly question: Question,
  ) {
    super('The caller has yet to confirm');
  }
}

export const CONFIRM = buttonKind('confirm', { question: z.string() });

export function termsOf({ subject, stakes }: Question): Terms {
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
export class Consent {
  private readonly questions = new Map<string, Question>();

  constructor(readonly agreement?: Agreement) {}

  /** A change that is worked out again asks the same things again, and each counts once. */
  ask(question: Question): void {
    this.questions.set(question.title, question);
  }

  /** Returns only if nothing was asked, or if the caller has agreed to just what was. */
  ensureAgreed(campaign: number | null): void {
    const { agreement } = this;
    const [first, ...others] = this.questions.values();
    const question = first && mergeQuestions(first, others);
    const terms = question && termsOf(question);
    if (agreement && agreement.subject !== terms?.subject) refuseStale('the campaign has changed since');
    if (question && agreement?.stakes !== terms?.stakes) throw new Unconfirmed(campaign, question);
  }
}
