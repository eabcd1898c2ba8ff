import type { Command } from '../../src/toolkit/command.js';
import { add } from './add.js';
import { edit } from './edit.js';
import { list } from './list.js';
import { move } from './move.js';
import { remove } from './remove.js';

export const party: readonly Command[] = [add, move, list, edit, remove];
