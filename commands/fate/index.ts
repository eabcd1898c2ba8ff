import type { Command } from '../../src/toolkit/command.js';
import { reveal } from './reveal.js';
import { set } from './set.js';
import { show } from './show.js';
import { strike } from './strike.js';

export const fate: readonly Command[] = [show, set, reveal, strike];
