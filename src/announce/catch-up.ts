import type { Campaign } from '../campaign/campaign.js';
import { catchUpAfter, withCatchUp } from '../campaign/together.js';
import type { Context } from '../toolkit/context.js';
import type { AnswerWithWrite } from '../toolkit/write.js';
import { advanceMessages } from './chronicle.js';

/** Advances any party that a command has freed to catch up with the main clock, as part of that command's change. */
export function withPartiesCaughtUp(context: Context, before: Campaign, answer: AnswerWithWrite): AnswerWithWrite {
  const { write, messages } = answer;
  if (write?.type !== 'change') return answer;
  const advance = catchUpAfter(before, write);
  if (!advance) return answer;
  return {
    ...answer,
    write: withCatchUp(write, advance),
    messages: [...messages, ...advanceMessages(context, advance, 'catchingUp')],
  };
}
