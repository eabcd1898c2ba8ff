import { readFileSync } from 'node:fs';
import { startCampaign } from './terminal.js';

/** A campaign in the terminal, with short ways to send it a roster. */
export async function campaignForRosters(rules = 'myworld', date = '1 March 1970') {
  const game = await startCampaign(`rules:${rules} date:${date}`);
  const line = (contents, more = '') => `/roster import file:${game.file(contents)} ${more}`;
  return Object.assign(game, {
    line,
    load: (contents, more = '') => game.result(line(contents, `${more} confirm:true`)),
    /** The preview, or the refusal. */
    preview: (contents, more = '') => game.refusal(line(contents, more)),
    exported: async (more = '', user = 'gm') =>
      readFileSync((await game.result(`/roster export ${more}`, user)).file, 'utf8'),
    /** A character as stored. */
    called: (name: string, hidden = false) =>
      game.state().characters.find((each) => each.name === name && each.hidden === hidden),
  });
}

export function rosterFixture(name: string) {
  return readFileSync(new URL(`../fixtures/rosters/${name}`, import.meta.url));
}
