import type { Campaign, World } from '../campaign/campaign.js';
import type { Change } from '../campaign/change.js';
import type { Character, UserId } from '../campaign/character.js';
import type { HistoryRecord } from '../campaign/events.js';
import type { ChangeArchive } from '../campaign/log/past-change.js';
import type { TableView } from '../campaign/table-view.js';
import type { ClockProgress } from '../store/clock-progress.js';
import type { CampaignListing } from '../store/listings.js';
import type { ExportFile } from '../store/transfer/export.js';
import type { ImportedCampaign } from '../store/transfer/import.js';
import type { UndoableChange } from '../store/undo.js';
import type { Answer, OfferedOptionChanges, Question } from './outcome.js';
import type { CommandRequest, OptionValues } from './request.js';

/** Lets a command look up the names and channels of campaigns without loading them. */
export interface CampaignDirectory {
  /** Lists the campaigns that the caller could mean: the server's, or in a DM their own. */
  candidates(): CampaignListing[];
  /** Lists the ids of the candidates in which the caller is a GM or a player. */
  joinedByCaller(): number[];
  /** Lists the campaigns that may hold the caller's user id, even if they no longer play there. */
  withCallerData(): CampaignListing[];
  campaignInThisChannel(): number | undefined;
  isNameTaken(server: string, name: string, except?: number): boolean;
  /** Whether a channel is free, or has a campaign that the caller is a GM of. */
  mayTake(server: string, channel: string): boolean;
  /**
   * Returns the fields that assign a channel to a campaign or party. It refuses if the caller may not take the channel,
   * and asks for confirmation if another of their campaigns has it.
   */
  claimChannel(campaign: Pick<Campaign, 'id'>, channel: string): Pick<Campaign, 'channel' | 'claim'>;
  /** Returns where the caller's new campaign would be. It refuses if they may not start one. */
  locationForNewCampaign(): Promise<Pick<Campaign, 'server' | 'channel'>>;
}

/** Describes what a command wants saved. */
export type PendingWrite =
  | Change
  | { readonly type: 'undo'; readonly undoable: UndoableChange }
  /** `choose` makes this the campaign that the caller's commands use. `leave` erases their id from the campaign. */
  | { readonly type: 'choose' | 'leave' }
  | { readonly type: 'delete' }
  /** Saves when a clock that runs by itself will next move. `change` is its advance, if it has just moved. */
  | { readonly type: 'tick'; readonly progress: ClockProgress; readonly change?: Change };

/** An answer, with what must be saved before anyone is told. */
export interface AnswerWithWrite extends Answer {
  readonly write?: PendingWrite;
}

/** What a command is given. It has no database: it reads with `campaign`, and writes with `change` or `create`. */
export interface Context extends CommandRequest {
  readonly directory: CampaignDirectory;
  /** Loads the rules and calendar of the caller's campaign, if there is one, for a roll that no campaign records. */
  currentWorld(): { readonly world?: World; readonly unreadable?: boolean };
  /** Loads the campaign that the caller means, and checks their access to it. */
  campaign(): Promise<Campaign>;
  forCampaign(id: number): Context;
  /** Runs a command from a button, with the same checks as if it were typed. `confirmed` skips its questions. */
  run(name: string, options: OptionValues, how?: Pick<CommandRequest, 'confirmed' | 'precondition'>): Promise<Answer>;
  historyOf(campaign: Campaign, character: Pick<Character, 'id'>): HistoryRecord[];
  /** Returns a user's display name, if the bot has seen it. */
  nameOf(campaign: Campaign, user: UserId): string | undefined;
  lastChange(campaign: Campaign): UndoableChange | undefined;
  archiveOf(campaign: Campaign): ChangeArchive;
  progressOf(campaign: Campaign, clock: string): ClockProgress | undefined;
  /** Exports a campaign. `isReadable` says whether the file can be imported. If not, the reason is logged. */
  exportFile(campaign: Campaign): Promise<ExportFile & { readonly isReadable: boolean }>;
  /** Asks the caller to confirm before saving. Several calls make one question, and agreeing reruns the command. */
  confirm(question: Question): void;
  /** Refuses the command. If the front end has buttons, it offers to run it again with options that would fix it. */
  refuseWithOffers(campaign: World, question: Pick<Question, 'title' | 'text'> & OfferedOptionChanges): never;
  /** Computes a change and saves it. If the campaign has changed in the meantime, `work` is called again. */
  change(work: (campaign: Campaign) => AnswerWithWrite | Promise<AnswerWithWrite>): Promise<Answer>;
  create(contents: ImportedCampaign, answer: (table: TableView) => Answer): Promise<Answer>;
}
