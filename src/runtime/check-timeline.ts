import { type Campaign, isGm } from '../campaign/campaign.js';
import type { Change } from '../campaign/change.js';
import { newContradictions, warningsAmong, withoutWeddingDates } from '../campaign/check-change.js';
import { refuseIfImpossible } from '../campaign/timeline.js';
import { formatNumber } from '../format.js';
import { compact } from '../records.js';
import type { Context } from '../toolkit/context.js';
import type { Write } from '../toolkit/write.js';

const MAX_WARNINGS = 10;

/**
 * Checks the dates in a change before it is saved. A GM is refused an impossible date, and asked to confirm an unlikely
 * one. Advances and players' changes always pass, but a wedding date that they make impossible is removed.
 */
export function withTimelineChecked(context: Context, before: Campaign, write: Write | undefined): Write | undefined {
  if (write?.type === 'tick')
    return { ...write, change: withTimelineChecked(context, before, write.change) as Change | undefined };
  if (write?.type !== 'change') return write;
  const isAdvance = ['advance', 'advanceAll'].includes(write.action.type);
  const contradictions = newContradictions(before, write.campaign, isAdvance);
  if (isGm(before, context.caller.user) && !isAdvance) {
    refuseIfImpossible(contradictions);
    const warnings = warningsAmong(before, contradictions);
    const more =
      warnings.length > MAX_WARNINGS &&
      `There ${warnings.length === MAX_WARNINGS + 1 ? 'is' : 'are'} ${formatNumber(warnings.length - MAX_WARNINGS)} more like these.`;
    const text = compact([...warnings.slice(0, MAX_WARNINGS), more]).join('\n');
    if (text) context.confirm({ title: 'Are those dates right?', text, label: 'Go ahead', stakes: text });
  }
  return { ...write, campaign: withoutWeddingDates(write.campaign, contradictions) };
}
