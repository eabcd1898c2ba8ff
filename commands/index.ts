import type { Command } from '../src/toolkit/command.js';
import { campaign } from './campaign/index.js';
import { character } from './character/index.js';
import { deathage } from './deathage.js';
import { family } from './family/index.js';
import { fate } from './fate/index.js';
import { fatecheck } from './fatecheck/index.js';
import { createHelp } from './help.js';
import { nextcheck } from './nextcheck.js';
import { odds } from './odds.js';
import { party } from './party.js';
import { remind } from './remind/index.js';
import { roster } from './roster/index.js';
import { startingage } from './startingage.js';
import { time } from './time/index.js';
import { verify } from './verify.js';

export const commands: readonly Command[] = [
  deathage,
  fatecheck,
  nextcheck,
  startingage,
  odds,
  verify,
  createHelp(() => commands),
  ...campaign,
  ...character,
  ...roster,
  ...time,
  ...party,
  ...remind,
  ...family,
  ...fate,
];
