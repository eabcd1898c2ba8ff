import { addYears } from '../../src/calendar/arithmetic.js';
import { advanceClocks } from '../../src/campaign/time/advance.js';
import { loadCampaign } from '../../src/store/campaigns.js';
import { startCampaign } from './terminal.js';

/** A campaign with Osric Marsh and Maud, who are married NPCs. `found` makes them a house. */
export async function campaignWithCouple(rules = 'rules:1e', osric = 'race:human age:25', maud = 'race:human age:23') {
  const game = await startCampaign(`${rules} date:1 March 1650`);
  await game.run(`/character add name:Osric Marsh kind:npc ${osric}`);
  await game.run(`/character add name:Maud kind:npc ${maud}`);
  await game.run('/family link character:Osric Marsh spouse:Maud');
  return Object.assign(game, {
    found: (more = 'peril:none') => game.run(`/family house character:Osric Marsh ${more}`),
    pass: (length: string, more = '') => game.run(`/time advance by:${length} nonstop:true confirm:true ${more}`),
    campaign: () => loadCampaign(game.app.db, 1),
    called: (name: string) => game.state().characters.find((each) => each.name === name),
    names: () => game.state().characters.map(({ name }) => name),
  });
}

/** The advance of a campaign's main clock by so many years. */
export function yearsOn(campaign, years: number) {
  const target = addYears(campaign.calendar, campaign.today, years);
  return advanceClocks(campaign, [{ clock: 'main', target }], 'nonstop');
}
