import { DiceRoll } from '@dice-roller/rpg-dice-roller';
import { CALENDARS } from '../../src/calendar/built-in.js';
import { randomSeed, seededRoller } from '../../src/dice/roller.js';
import { rollDayOfYear, rollDeathAge } from '../../src/rules/death-age.js';
import { builtInRuleset } from '../../src/rules/rulesets/index.js';
import { plainText } from '../../src/views/plain-text.js';
import { deathAgeReply } from '../../src/views/rolls.js';
import { times } from '../support/times.js';
import { type Comparison, sideBySide } from './rig.js';

const BATCH = 1000;

function ours() {
  const roller = seededRoller(randomSeed());
  const race = builtInRuleset('myworld').raceNames.get('gray elf');
  const death = rollDeathAge(roller, builtInRuleset('myworld'), race.livesAs);
  return plainText(
    deathAgeReply(
      { calendar: CALENDARS.gregorian, ruleset: builtInRuleset('myworld') },
      race,
      death,
      rollDayOfYear(roller, CALENDARS.gregorian),
    ),
  );
}

/** The same four dice, as one expression: the library's quickest way. */
function theirs() {
  return new DiceRoll('1d100+1d10+1d20+1d365').output;
}

export async function measureDice(): Promise<Comparison> {
  // A thousand rolls in milliseconds is one roll in microseconds.
  const figures = await sideBySide(
    31,
    [ours, theirs].map((roll) => () => times(BATCH, roll)),
  );
  return {
    measure: 'One death age, seeded, rolled and rendered',
    beside: '`rpg-dice-roller`',
    figures,
    unit: 'µs',
    most: 1,
  };
}
