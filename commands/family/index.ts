import type { Command } from '../../src/toolkit/command.js';
import { birth } from './birth.js';
import { house } from './house.js';
import { linkFamily } from './link.js';
import { tree } from './tree.js';

export const family: readonly Command[] = [birth, linkFamily, house, tree];
