import { dateJson, dayOfYearJson, formatDate, formatDayOfYear, writtenYear } from '../calendar/format.js';
import type { World } from '../campaign/campaign.js';
import { ageOn, isDue, type PublicSheet } from '../campaign/character.js';
import { describeDoom } from '../campaign/fate.js';
import { labelOf } from '../campaign/roster.js';
import { raceOf } from '../campaign/scene.js';
import { counted, formatNumber, signed } from '../format.js';
import { categoryAt } from '../rules/categories.js';
import { ABILITIES, raceAndClassLabel } from '../rules/ruleset.js';
import { formatScores } from '../rules/scores.js';
import { footerOf, proofBlocks } from './entries.js';
import { type Block, bold, factLines, type Line, type PublicReply, type Span } from './reply.js';

function standing(world: World, sheet: PublicSheet): { age: number; category: string } {
  const { age } = ageOn(world.calendar, sheet, world.today);
  return { age, category: categoryAt(world.ruleset, raceOf(world, sheet), age) };
}

export function nextCheckJson({ calendar }: World, { death, checks }: PublicSheet): object | undefined {
  if (death || !checks || checks.due === null) return undefined;
  return { line: checks.line, date: dateJson(calendar, checks.due) };
}

/** What `--json` gives for one character. */
export function sheetJson(world: World, sheet: PublicSheet): object {
  const { calendar } = world;
  const { name, race, classes, player, hidden, scores, death, seal } = sheet;
  return {
    name,
    ...standing(world, sheet),
    alive: !death,
    scores: Object.fromEntries(ABILITIES.map((ability) => [ability, scores[ability]])),
    exceptionalStrength: scores.exceptional,
    race,
    classes,
    player,
    hidden,
    birthday: dayOfYearJson(calendar, sheet.birthday),
    died: death ? { date: dateJson(calendar, death.day), age: death.age, cause: death.cause } : undefined,
    seal: seal ?? undefined,
    nextCheck: nextCheckJson(world, sheet),
  };
}

function checkLines(world: World, sheet: PublicSheet): Line[] {
  const { checks, death } = sheet;
  if (!checks) return [];
  if (checks.due === null) {
    const when = death ? 'if raised' : `at ${world.ruleset.fateChecks?.firstAge}`;
    return [[bold('Fate checks'), `: line ${checks.line} is rolled ${when}`]];
  }
  const due = isDue(sheet, world.today) ? ', due now' : '';
  return [[bold('Next check'), `: ${formatDate(world.calendar, checks.due)} (line ${checks.line})${due}`]];
}

function fateBlocks({ calendar }: World, { seal, revealed }: PublicSheet): Block[] {
  if (!seal) return [];
  if (!revealed) return proofBlocks({ seal });
  const changed = revealed.set ? `; the GM changed it, to die ${describeDoom(calendar, revealed.set)}` : '';
  return [
    [bold('Revealed'), `: sealed to die ${describeDoom(calendar, revealed.rolled)}${changed}`],
    ...proofBlocks({ seal, opening: revealed.opening }),
  ];
}

function playedBy({ player }: PublicSheet): Span {
  return player === null ? 'the GM' : { user: player };
}

export function sheetReply(world: World, sheet: PublicSheet): PublicReply {
  const { calendar } = world;
  const { age, category } = standing(world, sheet);
  const { death, magicYears, potions } = sheet;
  const born = `${formatDayOfYear(calendar, sheet.birthday)} ${writtenYear(calendar, sheet.birthYear)}`;
  const facts = factLines([
    [
      'Died',
      death !== null &&
        `${formatDate(calendar, death.day)}${death.cause && ` (${death.cause})`}; would be ${formatNumber(age)} now`,
    ],
    ['Born', born],
    ['Magic', magicYears !== 0 && `${signed(magicYears)} on ${counted(age - magicYears, 'year')} lived`],
    ['Longevity potions', potions.drunk > 0 && formatNumber(potions.drunk)],
    ['Scores', formatScores(sheet.scores)],
  ]);
  const kind = raceAndClassLabel(world.ruleset.raceNames.get(sheet.race), sheet.classes);
  return {
    title: death
      ? `${labelOf(sheet)}, dead at ${formatNumber(death.age)}`
      : `${labelOf(sheet)}, ${formatNumber(age)}, ${category}`,
    body: [
      [`${kind}, played by `, playedBy(sheet)],
      ...facts,
      ...checkLines(world, sheet),
      ...fateBlocks(world, sheet),
    ],
    footer: footerOf(world),
    tone: death ? 'death' : 'life',
  };
}

export function rosterLines(world: World, sheets: readonly PublicSheet[]): Line[] {
  return sheets.map((sheet) => {
    const { age, category } = standing(world, sheet);
    const state = sheet.death ? `dead at ${formatNumber(sheet.death.age)}` : `${formatNumber(age)}, ${category}`;
    return [bold(sheet.name), `: ${sheet.race}, ${state} · `, playedBy(sheet)];
  });
}
