import type { Command } from '../../src/toolkit/command.js';
import { add } from './add.js';
import { died, raise, reincarnate } from './death.js';
import { edit } from './edit.js';
import { history } from './history.js';
import { list } from './list.js';
import { magic } from './magic.js';
import { pause, resume } from './pause.js';
import { remove } from './remove.js';
import { show } from './show.js';

export const character: readonly Command[] = [
  add,
  show,
  list,
  history,
  edit,
  magic,
  died,
  raise,
  reincarnate,
  pause,
  resume,
  remove,
];
