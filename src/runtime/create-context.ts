import { withPartiesCaughtUp } from '../announce/advance.js';
import type { Campaign } from '../campaign/campaign.js';
import { tableView } from '../campaign/table-view.js';
import { NeedsWorker, refuse, StoreError } from '../common/index.js';
import { isLatestRevision, loadCampaign, loadWorld } from '../store/campaigns.js';
import { loadProgress } from '../store/clock-progress.js';
import { historyOf } from '../store/history.js';
import { claimInteraction } from '../store/interactions.js';
import { storedName } from '../store/members.js';
import { deleteQuestion } from '../store/questions.js';
import { exportFile } from '../store/transfer/export.js';
import { archiveOf, lastChange } from '../store/undo.js';
import { refuseStaleButton } from '../toolkit/button.js';
import type { Context } from '../toolkit/context.js';
import type { Answer, Question } from '../toolkit/outcome.js';
import type { Access, CommandRequest } from '../toolkit/request.js';
import type { App } from './app.js';
import { authorise } from './authorise.js';
import { createDirectory, locateCampaign, refuseNoCampaign } from './directory.js';
import { queueMessages, withRepliesFinished } from './messages.js';
import { ConfirmationNeeded, type PendingQuestions } from './questions.js';
import { applyWrite, createCampaignInChannel, withTimelineChecked } from './write.js';

export interface ContextSettings {
  readonly access: Access;
  /** This is set for a button, which belongs to one campaign wherever it is pressed. */
  readonly campaignId?: number;
  readonly confirmation: PendingQuestions;
  readonly runCommand: Context['run'];
  /** Called each time that the command is given a campaign. */
  onRead?(campaign: Campaign): void;
}

/** How many times a change is tried if another process keeps saving the campaign between our read and our write. */
const MAX_ATTEMPTS = 20;

export function createContext(app: App, request: CommandRequest, run: ContextSettings): Context {
  const { db, report, queues } = app;
  const { caller } = request;
  const { confirmation } = run;
  const confirm = (question: Question): void => {
    if (!request.confirmed) confirmation.ask(question);
  };
  const directory = createDirectory(db, request, confirm);

  const campaign = async (): Promise<Campaign> => {
    const id = run.campaignId ?? locateCampaign(db, caller) ?? refuseNoCampaign(db, caller);
    const found = loadCampaign(db, id);
    if (!found || (caller.server !== null && caller.server !== found.server)) refuseStaleButton('its campaign is gone');
    await authorise(request, found, run.access);
    run.onRead?.(found);
    return found;
  };
  /** Makes the interaction idempotent. It is called inside the transaction, so that a repeat does nothing. */
  const claim = (): void => {
    if (request.id !== null && !claimInteraction(db, request.id)) {
      refuse('That was already done. You can see the result with /time show or /character history.');
    }
    if (confirmation.confirmed) deleteQuestion(db, confirmation.confirmed.id);
  };

  const change = async (first: Campaign, work: Parameters<Context['change']>[0]): Promise<Answer> => {
    for (let attempts = 0; attempts < MAX_ATTEMPTS; attempts++) {
      const before = isLatestRevision(db, first) ? first : await campaign();
      const { write: unchecked, ...rest } = withPartiesCaughtUp(context, before, await work(before));
      const write = withTimelineChecked(context, before, unchecked);
      confirmation.ensureConfirmed(before.id);
      const answer = withRepliesFinished(db, request, before.id, rest);
      let erased = false;
      const saved = await db.write(() => {
        if (!isLatestRevision(db, before)) return undefined;
        claim();
        erased = write !== undefined && applyWrite(app, request, before, write);
        return queueMessages(db, request, before, answer, write);
      });
      if (erased) db.truncateWal(report);
      if (saved) return saved;
    }
    return refuse('The campaign kept changing while that was being worked out. Try again.');
  };

  const context: Context = {
    directory,
    ...request,
    campaign,
    currentWorld: () => {
      try {
        const id = locateCampaign(db, caller);
        return { world: id === undefined ? undefined : loadWorld(db, id) };
      } catch (error) {
        report(error, 'finding a campaign');
        return { unreadable: true };
      }
    },
    forCampaign: (campaignId) => createContext(app, request, { ...run, campaignId }),
    historyOf: ({ id }, character) => historyOf(db, id, character.id),
    nameOf: ({ id }, user) => request.names?.[user] ?? storedName(db, id, user),
    lastChange: (found) => lastChange(db, found),
    archiveOf: (found) => archiveOf(db, found),
    progressOf: ({ id }, clock) => loadProgress(db, id, clock),
    exportFile: async (found) => {
      const file = exportFile(db, found, request.maxFileBytes);
      const { problemWithExport } = await import('../store/transfer/import.js');
      const problem = problemWithExport(file.bytes);
      if (problem)
        report(new StoreError(`An export of campaign ${found.id} does not read back. ${problem}`), 'exporting');
      return { ...file, isReadable: problem === undefined };
    },
    confirm,
    refuseWithOffers: (found, question) => {
      const { title, text, menus = [], buttons = [] } = question;
      if (!caller.frontEnd.hasButtons || menus.length + buttons.length === 0) refuse(`${title}. ${text}`);
      throw new ConfirmationNeeded(found.id, question);
    },
    run: run.runCommand,
    change: async (work) => {
      const first = await campaign();
      try {
        return await queues.run(first.id, () => change(first, work));
      } catch (error) {
        if (error instanceof NeedsWorker) error.campaign = first.id;
        throw error;
      }
    },
    create: async (contents, answer) => {
      const { channel } = await directory.locationForNewCampaign();
      confirmation.ensureConfirmed(null);
      return db.write(() => {
        claim();
        const created = createCampaignInChannel(db, request, channel, contents);
        return queueMessages(
          db,
          request,
          created,
          withRepliesFinished(db, request, created.id, answer(tableView(created))),
        );
      });
    },
  };
  return context;
}
