import { dateJson, dayOfYearJson, displayYear } from '../calendar/format.js';
import type { Sheet } from '../campaign/body.js';
import { type Campaign, isGm, raceOf, type World } from '../campaign/campaign.js';
import { characterById, charactersKnownTo } from '../campaign/cast.js';
import { isAuto, type Relation, type UserId } from '../campaign/character.js';
import { clockOf } from '../campaign/clocks.js';
import { relativesOf } from '../campaign/family.js';
import { ageOf, birthDateOf } from '../campaign/lifetime.js';
import { pendingCheck } from '../campaign/mortality/fate-checks.js';
import { sealOn } from '../campaign/table-view.js';
import { categoryNameAt, isChild } from '../rules/categories.js';
import { ABILITIES } from '../rules/ruleset.js';

export function nextCheckJson({ calendar }: World, sheet: Sheet): object | undefined {
  const check = pendingCheck(sheet);
  return check && { line: check.line, date: dateJson(calendar, check.due) };
}

/** What `--json` gives a user for one character. */
export function sheetJson(world: Campaign, sheet: Sheet, user: UserId): object {
  const names = (relation: Relation): string[] =>
    relativesOf(charactersKnownTo(world, user), sheet, relation).map((each) => each.name);
  const { calendar } = world;
  const { name, race, classes, player, hidden, kind, tags, scores } = sheet;
  // A GM knows the cause of a death that the table did not see.
  const { death } = (isGm(world, user) && characterById(world, sheet.id)) || sheet;
  const { age } = ageOf(world, sheet);
  return {
    name,
    age,
    category: categoryNameAt(world.ruleset, raceOf(world, sheet), age),
    child: isChild(raceOf(world, sheet), age, classes),
    alive: !death,
    scores: Object.fromEntries(ABILITIES.map((ability) => [ability, scores[ability]])),
    exceptionalStrength: scores.exceptional,
    race,
    classes,
    player,
    hidden,
    party: clockOf(world, sheet.party).name,
    kind,
    tags,
    auto: isAuto(sheet),
    paused: sheet.pausedOn !== null,
    parents: names('parents'),
    spouses: names('spouses'),
    house: sheet.house?.name ?? null,
    livesAs: sheet.livesAs ?? undefined,
    playerLabel: sheet.playerLabel ?? undefined,
    born: { year: displayYear(calendar, birthDateOf(sheet).year), ...dayOfYearJson(calendar, sheet.birthday) },
    birthday: dayOfYearJson(calendar, sheet.birthday),
    died: death ? { date: dateJson(calendar, death.day), age: death.age, cause: death.cause } : undefined,
    seal: sealOn(sheet),
    nextCheck: nextCheckJson(world, sheet),
  };
}

export function charactersJson(campaign: Campaign, sheets: readonly Sheet[], user: UserId): object {
  const characters = sheets.map((sheet) => sheetJson(campaign, sheet, user));
  return (characters.length === 1 && characters[0]) || { characters };
}
