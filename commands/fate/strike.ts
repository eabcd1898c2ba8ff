import { type MayKnowFate, toEachGm } from '../../src/announce/secrets.js';
import { isSameDayOfYear } from '../../src/calendar/calendar.js';
import { dayOfYearJson, formatDayOfYear } from '../../src/calendar/format.js';
import { parseDayOfYear } from '../../src/calendar/parse-date.js';
import { barDayFromDeaths } from '../../src/campaign/mortality/death-age.js';
import { deathDateOf } from '../../src/campaign/mortality/fate.js';
import { compact } from '../../src/common/index.js';
import { dateOption } from '../../src/options/dates.js';
import type { Reply } from '../../src/reply.js';
import { hasSealedFate } from '../../src/rules/way-of-dying.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { flag, required, secret } from '../../src/toolkit/options.js';
import { fateBlocks } from '../../src/views/characters/fates.js';
import { secretReply } from '../../src/views/replies.js';

export const strike: Command = defineCommand({
  name: 'fate strike',
  description: 'Secretly strike out a day of the year, so that nobody dies of old age on it',
  access: 'gm',
  example: 'day:31 October',
  options: {
    day: required(secret(dateOption('The day, such as 31 October'))),
    restore: flag('Bring the day back instead'),
  },
  change: ({ restore = false, ...args }, before, context) => {
    const { calendar } = before;
    const day = parseDayOfYear(calendar, args.day);
    const change = barDayFromDeaths(before, day, restore);
    const { campaign } = change;
    const fatedThatDay = campaign.characters
      .filter(hasSealedFate)
      .filter((character) => isSameDayOfYear(deathDateOf(character).day, day));
    const replyFor = (mayKnowFate: MayKnowFate): Reply =>
      secretReply(campaign, `${formatDayOfYear(calendar, day)} is ${restore ? 'restored' : 'struck out'}`, [
        restore
          ? 'Fated deaths can fall on it again.'
          : 'Nobody will die of old age on that day. It stays in the calendar.',
        ...fatedThatDay.filter(mayKnowFate).map((character) => fateBlocks(campaign, character)),
        ...compact([
          !fatedThatDay.some(mayKnowFate) &&
            `Nobody is fated to die on it.${campaign.characters.every(mayKnowFate) ? '' : ' That leaves out your own character, whose fate is kept from you.'}`,
        ]),
      ]);
    return {
      write: change,
      messages: toEachGm(context.caller, campaign, replyFor),
      result: { struck: campaign.struck.map((each) => dayOfYearJson(calendar, each)) },
    };
  },
});
