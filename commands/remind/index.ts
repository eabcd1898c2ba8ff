import type { Command } from '../../src/toolkit/command.js';
import { add } from './add.js';
import { list } from './list.js';
import { remove } from './remove.js';

export const remind: readonly Command[] = [add, list, remove];
