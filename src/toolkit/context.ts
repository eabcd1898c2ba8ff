import type { Campaign, World } from '../campaign/campaign.js';
import type { Character } from '../campaign/character.js';
import { type TableView, tableView } from '../campaign/table-view.js';
import { authorise, type Demands } from '../options/joining.js';
import { refuse } from '../refusal.js';
import { type Directory, directoryOf, locateCampaign, refuseUnlocated } from '../runtime/directory.js';
import { finishAnswer, queueMessages } from '../runtime/messages.js';
import { applyWrite, type Changed, placeCampaign } from '../runtime/write.js';
import { isCurrent, loadCampaign, loadWorld } from '../store/campaigns.js';
import type { Tick } from '../store/clock-progress.js';
import { loadTick } from '../store/clock-progress.js';
import { type ExportFile, exportFile } from '../store/export.js';
import { StoreFault } from '../store/fault.js';
import { type HistoryRecord, historyOf } from '../store/history.js';
import type { Imported } from '../store/import.js';
import { claimInteraction } from '../store/interactions.js';
import { deleteQuestion } from '../store/questions.js';
import { lastStep, type UndoStep } from '../store/undo.js';
import { TooHeavy } from '../workload.js';
import { refuseStale } from './button.js';
import type { Command } from './command.js';
import type { GivenOptions } from './options.js';
import type { Answer } from './outcome.js';
import type { Consent, Question } from './question.js';
import type { App, CommandRequest } from './request.js';

/** All that a command can reach. It has no database: `campaign` is the way in, and `change` and `create` the way out. */
export interface Context extends CommandRequest {
  readonly commands: readonly Command[];
  /** The names and channels of the campaigns around the caller. */
  readonly directory: Directory;
  /** The rules and calendar for an untracked roll, if there is a campaign here and it can be read. */
  nearby(): { readonly world?: World; readonly unreadable?: boolean };
  /** The campaign that the caller means, once their authority is checked. */
  campaign(): Promise<Campaign>;
  /** The same request, about a campaign from the directory. */
  about(id: number): Context;
  /** Runs a command from a button, with every check that typing it would meet. `confirmed` agrees to its questions. */
  run(name: string, options: GivenOptions, how?: Pick<CommandRequest, 'confirmed'>): Promise<Answer>;
  historyOf(campaign: Campaign, character: Pick<Character, 'id'>): HistoryRecord[];
  lastStep(campaign: Campaign): UndoStep | undefined;
  /** How far a running clock has got. */
  tickOf(campaign: Campaign, clock: string): Tick | undefined;
  /** `isReadable` says whether an import would take the file. If not, the host's log says why. */
  exportFile(campaign: Campaign): Promise<ExportFile & { readonly isReadable: boolean }>;
  /** Returns only if the caller has agreed. Otherwise they are asked, and agreeing runs the command again. */
  confirm(campaign: World, question: Question): void;
  /** Works out a change, and saves it if the campaign is still at the same revision. If not, works it out again. */
  change(work: (campaign: Campaign) => Changed | Promise<Changed>): Promise<Answer>;
  create(contents: Imported, answer: (table: TableView) => Answer): Promise<Answer>;
}

/** One run of a command or a button. */
export interface Run extends Demands {
  /** A button belongs to one campaign, wherever it is pressed. */
  readonly campaignId?: number;
  readonly consent: Consent;
  readonly runCommand: Context['run'];
  /** Hears of each campaign that the command is given. */
  onRead?(campaign: Campaign): void;
}

/** One process makes a campaign's changes in turn, so only a second process can get in between. */
const MOST_TRIES = 20;

export function createContext(app: App, request: CommandRequest, run: Run): Context {
  const { db, commands, report, turns } = app;
  const { caller } = request;
  const directory = directoryOf(db, request);
  const { consent } = run;

  const campaign = async (): Promise<Campaign> => {
    const id = run.campaignId ?? locateCampaign(db, caller) ?? refuseUnlocated(db, caller);
    const found = loadCampaign(db, id);
    if (!found || (caller.server !== null && caller.server !== found.server)) refuseStale('its campaign is gone');
    await authorise(request, found, run);
    run.onRead?.(found);
    return found;
  };
  /** Called inside the transaction, so that a repeat of the interaction does nothing. */
  const claim = (): void => {
    if (request.id !== null && !claimInteraction(db, request.id)) {
      refuse('That was already done. /time show and /character history tell how it came out.');
    }
    if (consent.agreement) deleteQuestion(db, consent.agreement.id);
  };

  const change = async (first: Campaign, work: Parameters<Context['change']>[0]): Promise<Answer> => {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const before = isCurrent(db, first) ? first : await campaign();
      const { write, ...rest } = await work(before);
      if (consent.isUnused) refuseStale('the campaign has changed since');
      const answer = finishAnswer(db, request, before.id, rest);
      let erased = false;
      const saved = await db.write(() => {
        if (!isCurrent(db, before)) return undefined;
        claim();
        erased = write !== undefined && applyWrite(app, request, before, write);
        return queueMessages(db, request, before, answer, write);
      });
      if (erased) db.purgeLog(report);
      if (saved) return saved;
    }
    return refuse('The campaign kept changing while that was being worked out. Try again.');
  };

  return {
    ...request,
    commands,
    directory,
    campaign,
    nearby: () => {
      try {
        const id = locateCampaign(db, caller);
        return { world: id === undefined ? undefined : loadWorld(db, id) };
      } catch (error) {
        report(error, 'finding a campaign');
        return { unreadable: true };
      }
    },
    about: (campaignId) => createContext(app, request, { ...run, campaignId }),
    historyOf: ({ id }, character) => historyOf(db, id, character.id),
    lastStep: (found) => lastStep(db, found),
    tickOf: ({ id }, clock) => loadTick(db, id, clock),
    exportFile: async (found) => {
      const file = exportFile(db, found, request.mostFileBytes);
      const { faultInExport } = await import('../store/import.js');
      const fault = faultInExport(file.bytes);
      if (fault) report(new StoreFault(`An export of campaign ${found.id} does not read back. ${fault}`), 'exporting');
      return { ...file, isReadable: fault === undefined };
    },
    confirm: (found, question) => consent.ensureAgreed(request, found, question),
    run: run.runCommand,
    change: async (work) => {
      const first = await campaign();
      try {
        return await turns.take(first.id, () => change(first, work));
      } catch (error) {
        if (error instanceof TooHeavy) error.campaign = first.id;
        throw error;
      }
    },
    create: async (contents, answer) => {
      const { channel } = await directory.findHome();
      return db.write(() => {
        claim();
        const made = placeCampaign(db, request, channel, contents);
        return queueMessages(db, request, made, finishAnswer(db, request, made.id, answer(tableView(made))));
      });
    },
  };
}
