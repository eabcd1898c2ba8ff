import { hash } from 'node:crypto';
import { z } from 'zod';
import type { World } from '../campaign/campaign.js';
import type { StoredQuestion, Terms } from '../store/questions.js';
import { buttonKind, refuseStale } from '../toolkit/button.js';
import type { Question } from '../toolkit/question.js';
import type { CommandRequest } from '../toolkit/request.js';

/** A question that the caller has pressed the button of. */
export interface Agreement extends StoredQuestion {
  readonly id: string;
}

/** Stops a command, with nothing changed, until the caller confirms. */
export class Unconfirmed extends Error {
  constructor(
    readonly campaign: number,
    readonly question: Question,
    readonly earlier: readonly Terms[],
  ) {
    super('The caller has yet to confirm');
  }
}

export const CONFIRM = buttonKind('confirm', { question: z.string() });

export function termsOf({ subject, stakes }: Question): Terms {
  const digest = (value: unknown): string => hash('sha256', JSON.stringify([value]));
  return { subject: digest(subject), stakes: digest(stakes) };
}

/** What the caller of one request has agreed to. A request may ask several questions, one after another. */
export class Consent {
  private readonly used = new Set<Terms>();

  constructor(readonly agreement?: Agreement) {}

  /** Whether a button was pressed to agree to a question that this run has not come to. */
  get isUnused(): boolean {
    return this.agreement !== undefined && this.used.size === 0;
  }

  /** Returns only if the caller has agreed to this very question. */
  ensureAgreed({ caller, confirmed }: CommandRequest, campaign: World, question: Question): void {
    if (confirmed || (question.skippedInScripts && caller.frontEnd.runsScripts)) return;
    const { agreement, used } = this;
    const terms = termsOf(question);
    const agreed = agreement ? [...(agreement.earlier ?? []), agreement] : [];
    const same = agreed.find(({ subject, stakes }) => subject === terms.subject && stakes === terms.stakes);
    if (same) {
      used.add(same);
      return;
    }
    if (agreement && !used.has(agreement) && agreement.subject !== terms.subject) {
      refuseStale('the campaign has changed since');
    }
    const earlier = [...used].map(({ subject, stakes }) => ({ subject, stakes }));
    throw new Unconfirmed(campaign.id, question, earlier);
  }
}
