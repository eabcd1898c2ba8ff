import { raceOf } from '../../campaign/campaign.js';
import { labelOf } from '../../campaign/cast.js';
import type { Sheet } from '../../campaign/character-fields.js';
import { ageOf } from '../../campaign/lifetime.js';
import { sealOfSheet, type TableView } from '../../campaign/table-view.js';
import { compact, formatNumber } from '../../common/index.js';
import { type Block, bold, notes, type PublicReply, RULING_NOTE, section } from '../../reply.js';
import { categoryNameAt } from '../../rules/categories.js';
import { chanceOfReaching, meanAge, type Odds, percentile } from '../../rules/odds/odds.js';
import type { Race, Ruleset } from '../../rules/ruleset.js';
import { findFateCheckRules } from '../../rules/way-of-dying.js';
import { chartFile, type ReplyAbout, replyAbout } from '../replies.js';
import { oldAgeOffNote } from '../rolls.js';
import { roundAxisTicks, type SurvivalCurve, survivalCurve } from './survival-curve.js';

export interface OddsSubject {
  readonly name: string;
  readonly ruleset: Ruleset;
  readonly race: Race;
  readonly age?: number;
  readonly note?: string;
}

const BAR_WIDTH = 30;

/** Formats a chance as a percentage. It never rounds to 0% or 100% unless the chance is exactly that. */
function percent(chance: number): string {
  if (chance > 0 && chance < 0.001) return 'under 0.1%';
  if (chance > 0.999 && chance < 1 - 1e-9) return 'over 99.9%';
  return `${(chance * 100).toFixed(1).replace('.0', '')}%`;
}

function textChart(odds: Odds, { ruleset, race }: OddsSubject, { from, to, now }: SurvivalCurve): string[] {
  const ages = compact([now, ...roundAxisTicks(now ?? from, to, 12)]);
  const rows = ages.map((age, index) => {
    const alive = chanceOfReaching(odds, age);
    const category = categoryNameAt(ruleset, race, age);
    const changed = index === 0 || category !== categoryNameAt(ruleset, race, ages[index - 1] ?? 0);
    const marks = [changed && category, age === now && 'now'].filter(Boolean).join(', ');
    const bar = '█'.repeat(Math.round(alive * BAR_WIDTH)).padEnd(BAR_WIDTH, '·');
    return `${formatNumber(age).padStart(7)} ${bar} ${percent(alive).padStart(10)}  ${marks}`.trimEnd();
  });
  return ['    Age Chance of being alive', ...rows];
}

function summariseOdds(odds: Odds): { headline: string; range: string } {
  if (odds.overdue) {
    return {
      headline: 'is past every age that the dice allow',
      range: 'Death will come within a year, unless magic or the GM prevents it.',
    };
  }
  const [low, median, high] = [0.05, 0.5, 0.95].map((share) => formatNumber(percentile(odds, share)));
  return {
    headline: `has even odds of reaching ${median}`,
    range: `The average age at death is ${formatNumber(Math.round(meanAge(odds)))}. Nine lives in ten end ${low === high ? `at ${low}` : `between ${low} and ${high}`}.`,
  };
}

function chancesAheadBlocks(odds: Odds, reached: number): Block[] {
  const ages = roundAxisTicks(Math.max(reached, percentile(odds, 0.02)), percentile(odds, 0.99), 7);
  const lines = ages.map((age) => [bold(formatNumber(age)), `: ${percent(chanceOfReaching(odds, age))}`]);
  return section('The chance of reaching each age', lines);
}

export function oddsJson(odds: Odds): object {
  return { distribution: odds.distribution, mean: meanAge(odds), median: percentile(odds, 0.5) };
}

export async function oddsReply(odds: Odds, subject: OddsSubject): Promise<PublicReply> {
  const { name, ruleset, race, age, note } = subject;
  const { headline, range } = summariseOdds(odds);
  const curve = survivalCurve(odds, ruleset, race, age);
  const { drawOdds } = await import('./odds-png.js');
  const alt = `A chart of the chance of being alive at each age from ${formatNumber(curve.from)} to ${formatNumber(curve.to)}. ${range}`;
  const reconstructed = findFateCheckRules(ruleset)?.reconstructed;
  return {
    title: `${name} ${headline}`,
    body: [
      range,
      ...chancesAheadBlocks(odds, age ?? 0),
      ...notes(note, race.note, oldAgeOffNote(ruleset), reconstructed && RULING_NOTE),
    ],
    footer: ruleset.name,
    tone: 'plain',
    chart: chartFile('odds', await drawOdds(curve), alt, textChart(odds, subject, curve)),
  };
}

export async function sheetOddsReply<AnySheet extends Sheet>(
  table: TableView,
  sheet: AnySheet,
  odds: Odds,
): Promise<ReplyAbout<AnySheet>> {
  const { age } = ageOf(table, sheet);
  const note =
    sealOfSheet(sheet) && 'These odds come from the rules alone, so they give away nothing about the sealed fate.';
  const name = `${labelOf(sheet)}, at ${formatNumber(age)},`;
  const subject = { name, ruleset: table.ruleset, race: raceOf(table, sheet), age, note };
  return replyAbout(sheet, await oddsReply(odds, subject));
}
