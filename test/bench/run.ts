import { cpus } from 'node:os';
import { measureBots } from './bots.js';
import { measureDice } from './dice.js';
import { measureFairShares } from './fair-shares.js';
import { measureScaling } from './scaling.js';
import { measureTurns } from './turns.js';

const THREE_DIGITS = { minimumSignificantDigits: 3, maximumSignificantDigits: 3 };

function printTable(heads: string[], rows: unknown[][]) {
  console.log(`\n${[heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`);
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
const bots = await measureBots();
const comparisons = [...bots.comparisons, await measureDice(), ...(await measureScaling()), await measureTurns()];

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
printTable(['Command', 'A second'], bots.rates);
printTable(['Request', "Another user's longest wait (ms)", 'Most memory (MiB)'], await measureFairShares());
