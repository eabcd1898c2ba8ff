import type { Command } from '../../src/toolkit/command.js';
import { advance, back } from './advance.js';
import { auto } from './auto.js';
import { chart } from './chart.js';
import { history } from './history.js';
import { month } from './month.js';
import { show } from './show.js';

export const time: readonly Command[] = [show, month, advance, back, auto, history, chart];
