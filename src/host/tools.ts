import { refuse } from '../common/index.js';
import type { App } from '../runtime/app.js';
import type { Settings } from '../settings.js';
import type { ToolReport } from './report.js';

/** A subcommand for whoever hosts the bot. With `json`, a script is reading, so the tool must not prompt. */
type HostTool = (app: App, settings: Settings, words: readonly string[], json: boolean) => Promise<ToolReport>;

// The doctor and pruning load Discord's libraries, which is slow, so each is imported only when it is used.
export const HOST_TOOLS: Readonly<Record<string, HostTool>> = {
  backup: async ({ db }, _settings, [file, extra]) => {
    if (!file || extra) refuse('Name one file to write: lifethread backup FILE');
    db.backUp(file);
    return { ok: true, text: `Backed up to ${file}`, result: { file } };
  },
  doctor: async ({ commands }, settings, words) => {
    if (words.length > 0) refuse('The doctor takes nothing but --json.');
    const { doctor } = await import('./doctor.js');
    return doctor(settings, commands);
  },
  prune: async (app, settings, words, json) => {
    const isConfirmed = /^confirm: ?true$/i.test(words.join(' '));
    if (words.length > 0 && !isConfirmed) refuse('Pruning takes nothing but confirm:true and --json.');
    const { prune } = await import('./prune.js');
    if (isConfirmed) return prune(app, settings, 'given');
    return prune(app, settings, json ? 'none' : 'ask');
  },
};
