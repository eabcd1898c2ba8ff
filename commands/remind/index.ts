import type { Command } from '../../src/app/command.js';
import { add } from './add.js';
import { list } from './list.js';
import { remove } from './remove.js';

export const remind: readonly Command[] = [add, list, remove];
