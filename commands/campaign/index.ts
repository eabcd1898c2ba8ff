import type { Command } from '../../src/toolkit/command.js';
import { panel } from '../panel/index.js';
import { eraseCampaign } from './delete.js';
import { edit } from './edit.js';
import { gm } from './gm.js';
import { leave } from './leave.js';
import { log } from './log.js';
import { rules } from './rules.js';
import { show } from './show.js';
import { start } from './start.js';
import { exportCampaign, importCampaign } from './transfer.js';
import { undo } from './undo.js';
import { use } from './use.js';

export const campaign: readonly Command[] = [
  start,
  panel,
  show,
  use,
  edit,
  gm,
  rules,
  log,
  undo,
  exportCampaign,
  importCampaign,
  leave,
  eraseCampaign,
];
