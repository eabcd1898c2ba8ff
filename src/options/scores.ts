import { LIMITS } from '../limits.js';
import { parseStrength, type Scores } from '../rules/scores.js';
import { type ArgumentsOf, integer, type Option, text } from '../toolkit/options.js';

export function scoreOption(ability: string, description: string = ability): Option<number> {
  return integer(description, 1, LIMITS.score, `the ${ability} score, a whole number`);
}

export const SCORE_OPTIONS = {
  str: text('Strength, such as 16 or 18/76'),
  dex: scoreOption('Dexterity'),
  con: scoreOption('Constitution'),
  int: scoreOption('Intelligence'),
  wis: scoreOption('Wisdom'),
  cha: scoreOption('Charisma'),
} as const;

export function scoresFrom({ str, dex, con, int, wis, cha }: Partial<ArgumentsOf<typeof SCORE_OPTIONS>>): Scores {
  const given = Object.entries({ dex, con, int, wis, cha }).filter(([, score]) => score !== undefined);
  const strength = str === undefined ? {} : parseStrength(str);
  return { ...strength, ...Object.fromEntries(given) };
}
