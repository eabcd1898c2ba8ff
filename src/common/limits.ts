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
  /** These two count the dead as well. */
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
  /** A change that records more events than this, or touches more characters, is made in the worker. */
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
  /** How many dates may be worked out for the odds of fate checks. The built-in rules need under a tenth of this. */
  oddsWork: 48e6,
  yearsAtOnce: 10_000,
  checksPerAdvance: 10_000,
  /** An advance cannot stop for hidden characters, so past this many their checks are counted and not listed. */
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
  /** The campaign that it was changing, if it had got that far. */
  campaign?: number;
}

let hasWorker = false;

/** Says that this process has a worker to hand heavy work to. The worker itself and the tests do such work in place. */
export function markWorkerAvailable(): void {
  hasWorker = true;
}

/** Call this before work whose cost a user controls, and before anything is saved or sent. */
export function requireWorker(): void {
  if (hasWorker) throw new NeedsWorker('This needs the worker');
}
