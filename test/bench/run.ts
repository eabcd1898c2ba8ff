import { cpus } from 'node:os';
import { measureBots } from './bots.js';
import { measureDice } from './dice.js';
import { measureFairShares, measureLargestCampaign } from './fair-shares.js';
import { measureScaling } from './scaling.js';
import { measureInstall, measureTerminalRoll, measureTests } from './start-up.js';
import { measureTurns } from './turns.js';

const THREE_DIGITS = { minimumSignificantDigits: 3, maximumSignificantDigits: 3 };

function printTable(heads: string[], rows: unknown[][]) {
  if (rows.length === 0) return;
  console.log(`\n${[heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`);
}

const comparisons = [];
const rates = [];
const loads = [];

/** Name some of these as arguments to run only those. */
const PARTS = {
  install: () => comparisons.push(measureInstall()),
  terminal: async () => comparisons.push(await measureTerminalRoll()),
  bots: async () => {
    const bots = await measureBots();
    comparisons.push(...bots.comparisons);
    rates.push(...bots.rates);
  },
  dice: async () => comparisons.push(await measureDice()),
  scaling: async () => comparisons.push(...(await measureScaling()), await measureTurns()),
  load: async () => loads.push(...(await measureFairShares())),
  largest: async () => loads.push(...(await measureLargestCampaign())),
  tests: () => comparisons.push(measureTests()),
};

// Timing the tests means compiling an old release and running its tests too, so that is done only when it is named.
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS).filter((name) => name !== 'tests');
const unknown = names.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) throw new Error(`There is no part called ${unknown}. Choose from ${Object.keys(PARTS).join(', ')}.`);

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
for (const name of names) await PARTS[name]();

printTable(
  ['Measure', 'Figure', 'Beside', 'Figure', 'Ratio', 'Target'],
  comparisons.map(({ measure, beside, figures: [ours, theirs], unit, most }) => {
    const [a, b] = [ours, theirs].map((figure) => `${figure.toLocaleString('en', THREE_DIGITS)} ${unit}`);
    return [
      measure,
      a,
      beside,
      b,
      `${(ours / theirs).toFixed(2)}×`,
      `${most}×, ${ours / theirs <= most ? 'met' : 'missed'}`,
    ];
  }),
);
printTable(['Command', 'A second'], rates);
printTable(['Request', "Another user's longest wait (ms)", 'Most memory (MiB)'], loads);
