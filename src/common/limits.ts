const MEBIBYTE = 1024 * 1024;

/** The bounds that keep every command quick. docs/hosting.md lists them. */
export const LIMITS = {
  nameLength: 60,
  pageLines: 15,
  rosterRows: 20_000,
  rosterColumns: 200,
  tags: 12,
  interludes: 40,
  parties: 20,
  /** The reminders in a campaign. Public and secret ones each have this limit. */
  reminders: 100,
  remindersPerPlayer: 20,
  /** The one-off reminders that are kept after they fire. Public and secret ones each have this limit. */
  pastReminders: 100,
  noteLength: 1000,
  score: 30,
  age: 5000,
  ageUnderFateChecks: 150,
  /** Visible and hidden characters each have this limit, so that reaching it tells players nothing of hidden ones. */
  livingCharacters: 500,
  /** This limit and the next are for each campaign, and count both the living and the dead. */
  visibleCharacters: 5000,
  hiddenCharacters: 1000,
  /** How many old fates a character keeps after changes of race, in case they change back. */
  shelvedFates: 12,
  charactersPerPlayer: 100,
  /** The most space that one character's fates may take, with their dice. */
  fateBytes: 24 * 1024,
  retiredIds: 100_000,
  houseRulesBytes: MEBIBYTE / 2,
  /** The size of a campaign's history. Past it, the oldest routine events are counted instead of listed. */
  historyBytes: 40 * MEBIBYTE,
  undoBytes: 64 * MEBIBYTE,
  campaignsPerServer: 50,
  campaignsPerFounder: 10,
  /** Work is done in the worker if the number of events or of characters that it involves is more than this. */
  lightEvents: 300,
  /** Reading the histories of more characters than this is done in the worker. */
  lightHistories: 20,
  /** Going through more days than this, one by one, is done in the worker. */
  lightDays: 1000,
  /** Reading more stored bytes than this is done in the worker. */
  lightBytes: 128 * 1024,
  workerSeconds: 20,
  /** How long a request may wait for the worker before it is told that the bot is busy. */
  secondsInQueue: 15,
  workerHeapMiB: 288,
  workerMiB: 340,
  /** Roughly how many dates one calculation of fate-check odds may compute. Built-in rules use under a tenth of it. */
  oddsWork: 48e6,
  yearsAtOnce: 10_000,
  checksPerAdvance: 10_000,
  /** In one advance, this many checks that hidden characters survive are listed in total. The rest are only counted. */
  hiddenChecksListed: 2000,
  year: 100_000,
  dicePerFormula: 100,
  sides: 1000,
  uploadBytes: 10 * MEBIBYTE,
  /** The size of a workbook once it is unzipped, or of an export without its history. */
  unzippedBytes: 32 * MEBIBYTE,
  unzippedExportBytes: 96 * MEBIBYTE,
  commandsPerWindow: 30,
  commandWindowSeconds: 10,
  undoableChanges: 500,
} as const;

/** Stops a request that has turned out too heavy for the main process. It is run again, from the start, in the worker. */
export class NeedsWorker extends Error {
  /** The id of the campaign that the request was changing, if it had got that far. */
  campaign?: number;
}

let hasWorker = false;

/** Says that this process has a worker for heavy work. Until this is called, `requireWorker` does nothing. */
export function markWorkerAvailable(): void {
  hasWorker = true;
}

/** Restarts the request in the worker. Call it before work whose cost a user controls, and before saving or sending. */
export function requireWorker(): void {
  if (hasWorker) throw new NeedsWorker('This needs the worker');
}
