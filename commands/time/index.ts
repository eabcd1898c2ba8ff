import type { Command } from '../../src/app/command.js';
import { advance } from './advance.js';
import { show } from './show.js';

export const time: readonly Command[] = [show, advance];
