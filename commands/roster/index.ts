import type { Command } from '../../src/toolkit/command.js';
import { exportRoster } from './export.js';
import { importRoster } from './import.js';
import { link } from './link.js';

export const roster: readonly Command[] = [importRoster, exportRoster, link];
