import type { Command } from '../../src/toolkit/command.js';
import { exportCast } from './export.js';
import { importCast } from './import.js';
import { link } from './link.js';

export const roster: readonly Command[] = [importCast, exportCast, link];
