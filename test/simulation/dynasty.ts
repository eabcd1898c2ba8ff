import { commands } from '../../commands/index.js';
import { GM } from '../e2e/payloads.js';
import { drawCommand } from './moves.js';
import type { Random } from './random.js';
import type { Table } from './table.js';

/** The opening moves of a dynasty game. By chance alone, a game seldom has a house and the decades that it needs. */
export async function* dynastyOpening(random: Random, table: Table) {
  const draw = (name: string, fixed: object) =>
    drawCommand(
      random,
      table.campaign,
      commands.find((command) => command.name === name),
      { user: GM, ...fixed },
    );
  for (const hidden of [false, random.chance(0.5)]) {
    const given = { kind: 'npc', race: 'human', age: random.int(16, 24), con: 12, hidden };
    yield draw('character add', { option: 'age', given });
    const about = table.campaign.characters.slice(-1);
    if (about.length > 0) yield draw('family house', { about });
  }
  yield draw('time advance', { option: 'by', given: { by: `${random.int(10, 45)} years`, nonstop: true } });
}
