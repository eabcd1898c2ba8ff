import { characterById, labelOf } from '../../src/campaign/cast.js';
import { isAgeing } from '../../src/campaign/character.js';
import { diceInNews } from '../../src/campaign/events.js';
import { ageOf } from '../../src/campaign/lifetime.js';
import { hasFateChecks } from '../../src/rules/way-of-dying.js';
import { GM } from '../e2e/payloads.js';
import { expectSame } from '../support/stored.js';
import { times } from '../support/times.js';
import { typed } from './table.js';

const SPELLS = ['years:20', 'years:-8', 'years:1d4x10', 'years:2d6+1', 'years:-1d12', 'days:200'];

function drawLine(random: Random) {
  return random.pick([
    `/character magic ${random.pick(SPELLS)}`,
    `/character magic ${random.pick(SPELLS)}`,
    `/character edit ${random.pick(['str', 'dex', 'con'])}:${random.int(3, 18)}`,
    `/time advance by:${random.int(1, 3000)}d party:all nonstop:true`,
    `/time back by:${random.int(1, 30)}d party:all`,
  ]);
}

/** The faces of the years and of any system shock, in the change that a table made last. */
function facesOfLastSpell({ witness, lastChange }: Table, id: string) {
  const sql = 'SELECT entries FROM history WHERE change = ? AND character = ?';
  const events = JSON.parse(witness.get(sql, lastChange, id).entries);
  const rolled = events.filter(({ type }) => type === 'magic' || type === 'survival');
  return diceInNews(rolled.map((event) => ({ event }))).flatMap(({ faces }) => faces);
}

function lifeOf({ campaign }: Table, id: string) {
  const character = characterById(campaign, id);
  const { scores, death, mortality } = character;
  return { age: ageOf(campaign, character), scores, death, mortality };
}

/** One twin has a spell cast and later taken back, and the other never has it cast. The character ends up the same. */
export function checkMagicTakenBack(table: Table, random: Random) {
  const subject = random.pick(table.campaign.characters.filter((each) => isAgeing(each) && !each.house));
  if (!subject) return undefined;
  const story = [];
  const play = (at: Table, line: string, more = {}) =>
    at.play(typed(GM, line, line.startsWith('/character') ? { character: labelOf(subject), ...more } : {}));
  return table.withOther('copy', (mistaken) =>
    table.withOther('copy', async (twin) => {
      // The lines of checks come between the years and the shock, so no list of faces would fit both twins.
      if (hasFateChecks(table.campaign.ruleset))
        for (const each of [mistaken, twin]) await play(each, '/campaign rules shock:false');
      story.push(`/character magic ${random.pick(SPELLS)}`);
      if (!(await play(mistaken, story[0])).accepted) return;
      const mistake = mistaken.lastChange;
      for (const line of times(5, () => drawLine(random))) {
        if (!(await play(mistaken, line)).accepted) continue;
        story.push(line);
        const faces = line.includes('magic') ? facesOfLastSpell(mistaken, subject.id) : [];
        const { accepted, outcome } = await play(twin, line, faces.length > 0 ? { dice: faces.join(' ') } : {});
        if (!accepted && line.startsWith('/time')) return;
        // Days of magic may pass a birthday for only one twin, whose system shock roll the other cannot share.
        const rollsMore =
          accepted && line.includes('days:') && facesOfLastSpell(twin, subject.id).length > faces.length;
        if (rollsMore || (line.includes('days:') && outcome.message?.startsWith('dice:'))) return;
      }
      if (!(await play(mistaken, `/campaign undo change:${mistake}`)).accepted) return;
      for (const each of [mistaken, twin]) await play(each, '/time advance by:1d party:all nonstop:true');
      expectSame(lifeOf(mistaken, subject.id), lifeOf(twin, subject.id), `${subject.name}, after ${story.join('\n')}`);
    }),
  );
}
