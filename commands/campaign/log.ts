import { z } from 'zod';
import type { Campaign } from '../../src/campaign/campaign.js';
import type { Character } from '../../src/campaign/character.js';
import { findClock } from '../../src/campaign/clocks.js';
import { findCharacter } from '../../src/campaign/find-characters.js';
import type { LogEntry } from '../../src/campaign/log/entry.js';
import { ChangeLog } from '../../src/campaign/log/log.js';
import { capitalised } from '../../src/format.js';
import { handleOf } from '../../src/options/character-handle.js';
import { characterOption } from '../../src/options/characters.js';
import { meansAll, partyOption } from '../../src/options/parties.js';
import type { SecretReply } from '../../src/reply.js';
import { buttonKind, defineButton, refuseStale } from '../../src/toolkit/button.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import type { Context } from '../../src/toolkit/context.js';
import { toCaller } from '../../src/toolkit/outcome.js';
import { answerWithPage, PAGE_STATE, pageOfList } from '../../src/toolkit/pages.js';
import { describeEntry, logReply } from '../../src/views/change-log.js';

/** `handle` and `party` are empty if the log is not filtered by them. */
const PAGE = buttonKind('log', { ...PAGE_STATE, handle: z.string(), party: z.string() });
const PICK = buttonKind('takeback', {});

interface Filter {
  readonly handle: string;
  readonly party: string;
}

function isAboutParty({ effects, clocks, places }: LogEntry, party: string): boolean {
  const journeys = effects.flatMap(({ from, to }) => [from?.party, to?.party]);
  return [...clocks.map(({ id }) => id), ...places, ...journeys].includes(party);
}

/** A character's changes are those made to them, and the advances of the clock that they were on at the time. */
function entriesAbout(entries: readonly LogEntry[], character: Character): LogEntry[] {
  let clock: string | undefined = character.party;
  return entries.filter(({ effects, clocks }) => {
    const effect = effects.find(({ id }) => id === character.id);
    if (effect) clock = effect.from?.party;
    return effect !== undefined || clocks.some(({ id }) => id === clock);
  });
}

function entriesOf(context: Context, campaign: Campaign, { handle, party }: Filter): readonly LogEntry[] {
  const { standing } = new ChangeLog(context.archiveOf(campaign));
  const character =
    handle &&
    (campaign.characters.find((each) => handleOf(campaign, each) === handle) ??
      refuseStale('its character has left the table'));
  const entries = character ? entriesAbout(standing, character) : standing;
  return party ? entries.filter((entry) => isAboutParty(entry, party)) : entries;
}

function pageOf(
  context: Context,
  campaign: Campaign,
  entries: readonly LogEntry[],
  state: Filter & { page: number },
): SecretReply {
  const render = (some: readonly LogEntry[]): SecretReply => {
    const options = some.map((entry) => ({
      value: String(entry.id),
      label: `${entry.id} · ${capitalised(describeEntry(campaign, entry))}`,
    }));
    const menu = some.length > 0 ? { id: PICK.id(campaign, {}), placeholder: 'Take one back', options } : undefined;
    return { ...logReply(campaign, some, entries.length), menu };
  };
  return pageOfList(context, entries, state.page, (place) => PAGE.id(campaign, { ...state, ...place }), render);
}

export const log: Command = defineCommand({
  name: 'campaign log',
  description: 'List the changes that can still be taken back, in private',
  access: 'gm',
  options: {
    character: characterOption('Just the changes to this character'),
    party: partyOption('Just the changes to this party'),
  },
  buttons: [
    defineButton(PAGE, 'gm', async (state, context) => {
      const campaign = await context.campaign();
      return answerWithPage(context, state, pageOf(context, campaign, entriesOf(context, campaign, state), state));
    }),
    defineButton(PICK, 'gm', (_state, context, values) =>
      context.run('campaign undo', { change: values?.choice ?? '' }),
    ),
  ],
  run: async (args, context) => {
    const campaign = await context.campaign();
    const character =
      args.character === undefined ? undefined : findCharacter(campaign, context.caller.user, args.character);
    const party = args.party === undefined || meansAll(args.party) ? '' : findClock(campaign, args.party).id;
    const filter = { handle: character ? handleOf(campaign, character) : '', party };
    const entries = entriesOf(context, campaign, filter);
    const changes = entries.map((entry) => ({
      id: entry.id,
      action: describeEntry(campaign, entry),
      actor: entry.actor,
    }));
    return { messages: [toCaller(pageOf(context, campaign, entries, { ...filter, page: 0 }))], result: { changes } };
  },
});
