/** Where the sources are silent or disagree. docs/rules.md gives each in full. */
export const RULINGS: readonly string[] = [
  'A plain Elf lives as a High Elf.',
  "Where Young's list of races and a category's length give different steps (dwarves, old drow, old half-elves), " +
    'myworld follows the races and 1e the length.',
  'In myworld the fine die is always subtracted, the d20 too.',
  'Younger than Young adult counts as Young adult. Older than Venerable stays Venerable.',
  'Exceptional Strength ignores a gain, is halved by Middle age, and becomes 17 in Old age.',
  "Fate-check lines 4-24, and the count of 25, are a reconstruction. Smolensk's score changes are taken to be the 1e ones.",
  'A fate check succeeds on at most 99, so 00 always fails.',
  'No tracked character dies of age before the checks begin.',
  'One who enters play past 61 rolls from the 61st birthday, and checks up to that day count as passed.',
  'Aged by magic to 61, the first line counts from that day. Made younger than 61, the pending line is rolled anew later.',
  'After a failed check and a raising, the next line counts from the check, or from today if that date has gone by.',
  'Any other death skips no line. Raising costs no Constitution, unless the raising roll is turned on.',
  'A pause stops age, checks and fated death. The fated day stays where it is in the calendar.',
  'A reincarnated character keeps the date of birth, and has new dice, no magical years and no potions.',
  'One raised after dying of age keeps the same fate, and dies when the day next comes, which never means today.',
  'While old age is off, fates and checks sleep. When it is on again, a check that was missed is due that day.',
  "The dice of 5e, and of any race made from a lifespan, are Lifethread's own.",
  'A struck day still counts in date arithmetic.',
  'Adding months skips festivals, and counts a leap month in the years that have it.',
  'A birthday that a year lacks, such as a leap day, falls on the next day that there is.',
];
