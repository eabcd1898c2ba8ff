const MEBIBYTE = 1024 * 1024;

/** The bounds that keep every command quick. docs/hosting.md lists them. */
export const LIMITS = {
  nameLength: 60,
  score: 30,
  age: 5000,
  ageUnderFateChecks: 150,
  /** Counted apart for visible and hidden characters, so that a full table says nothing about the hidden ones. */
  characters: 500,
  /** The fates kept from a character's earlier lifespans. */
  shelvedFates: 12,
  campaignsPerServer: 50,
  yearsAtOnce: 10_000,
  checksPerAdvance: 10_000,
  /** Hidden checks cannot pause an advance, so past this many the ones survived are counted instead of listed. */
  hiddenChecksListed: 2000,
  year: 100_000,
  dicePerFormula: 100,
  sides: 1000,
  uploadBytes: 10 * MEBIBYTE,
  unzippedExportBytes: 32 * MEBIBYTE,
  commandsPerWindow: 30,
  commandWindowSeconds: 10,
  undoSteps: 50,
} as const;
