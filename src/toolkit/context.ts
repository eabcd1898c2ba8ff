import type { Campaign, World } from '../campaign/campaign.js';
import type { Character, UserId } from '../campaign/character.js';
import type { HistoryRecord } from '../campaign/events.js';
import type { Archive } from '../campaign/log/past-change.js';
import type { TableView } from '../campaign/table-view.js';
import type { ClockProgress } from '../store/clock-progress.js';
import type { ExportFile } from '../store/export.js';
import type { ImportedCampaign } from '../store/import.js';
import type { UndoableChange } from '../store/undo.js';
import type { Command } from './command.js';
import type { Directory } from './directory.js';
import type { Answer } from './outcome.js';
import type { Offers, Question } from './question.js';
import type { CommandRequest, OptionValues } from './request.js';
import type { AnswerWithWrite } from './write.js';

/** All that a command can reach. It has no database: `campaign` is the way in, and `change` and `create` the way out. */
export interface Context extends CommandRequest {
  readonly commands: readonly Command[];
  /** The names and channels of the campaigns around the caller. */
  readonly directory: Directory;
  /** The rules and calendar for an untracked roll, if there is a campaign here and it can be read. */
  nearbyWorld(): { readonly world?: World; readonly unreadable?: boolean };
  /** The campaign that the caller means, once their authority is checked. */
  campaign(): Promise<Campaign>;
  /** A context for the same request, about another campaign from the directory. */
  forCampaign(id: number): Context;
  /** Runs a command from a button, with every check that typing it would meet. `confirmed` agrees to its questions. */
  run(name: string, options: OptionValues, how?: Pick<CommandRequest, 'confirmed' | 'precondition'>): Promise<Answer>;
  historyOf(campaign: Campaign, character: Pick<Character, 'id'>): HistoryRecord[];
  /** What a user is called, if the bot has seen their name. */
  nameOf(campaign: Campaign, user: UserId): string | undefined;
  lastChange(campaign: Campaign): UndoableChange | undefined;
  archiveOf(campaign: Campaign): Archive;
  /** How far a running clock has got. */
  progressOf(campaign: Campaign, clock: string): ClockProgress | undefined;
  /**
   * Writes a campaign's export. `isReadable` says whether an import would take the file. If not, the host's log says
   * why.
   */
  exportFile(campaign: Campaign): Promise<ExportFile & { readonly isReadable: boolean }>;
  /** Nothing is saved until the caller agrees. Several questions are asked as one, and agreeing runs the command again. */
  confirm(question: Question): void;
  /** Refuses the command, with offers that would mend it if there are any and the front end can show them. */
  refuseWithOffers(campaign: World, question: Pick<Question, 'title' | 'text'> & Offers): never;
  /** Works out a change, and saves it if the campaign is still at the same revision. If not, works it out again. */
  change(work: (campaign: Campaign) => AnswerWithWrite | Promise<AnswerWithWrite>): Promise<Answer>;
  create(contents: ImportedCampaign, answer: (table: TableView) => Answer): Promise<Answer>;
}
