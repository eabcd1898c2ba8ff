import { z } from 'zod';
import type { Campaign } from '../../src/campaign/campaign.js';
import { characterById } from '../../src/campaign/cast.js';
import type { Character, UserId } from '../../src/campaign/character.js';
import { type CharacterRefs, findCharacter } from '../../src/campaign/characters/find.js';
import type { LogEntry } from '../../src/campaign/log/entry.js';
import { activeEntries, readLog } from '../../src/campaign/log/log.js';
import { findClock } from '../../src/campaign/time/clocks.js';
import { capitalised, unlessRefused } from '../../src/common/index.js';
import { lookupKey } from '../../src/input/normalise.js';
import { buttonHandleOf, characterOption } from '../../src/options/characters.js';
import { meansAllClocks, partyOption } from '../../src/options/parties.js';
import type { SecretReply } from '../../src/reply.js';
import { buttonKind, defineButton, refuseStaleButton } from '../../src/toolkit/button.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import type { Context } from '../../src/toolkit/context.js';
import { toCaller } from '../../src/toolkit/outcome.js';
import { answerWithPage, PAGE_STATE, paginate } from '../../src/toolkit/pages.js';
import { describeEntry, logReply } from '../../src/views/log/change-log.js';

/** `handle` is a character's id from `buttonHandleOf`. A field is empty if the log is not filtered by it. */
type Filter = { readonly handle: string; readonly party: string };

const PAGE_BUTTON = buttonKind('log', { ...PAGE_STATE, handle: z.string(), party: z.string() });
const PICK_MENU = buttonKind('takeback', {});

function isAboutParty({ effects, clocks, affectedClocks }: LogEntry, party: string): boolean {
  const partiesOfCharacters = effects.flatMap(({ from, to }) => [from?.party, to?.party]);
  return [...clocks.map(({ id }) => id), ...affectedClocks, ...partiesOfCharacters].includes(party);
}

/** Picks the changes that were made to a character, and the advances of whichever clock they were on at the time. */
function entriesAbout(campaign: Campaign, entries: readonly LogEntry[], character: string): LogEntry[] {
  let clock = characterById(campaign, character)?.party;
  return entries.filter(({ effects, clocks }) => {
    const effect = effects.find(({ id }) => id === character);
    if (effect) clock = effect.from?.party;
    return effect !== undefined || clocks.some(({ id }) => id === clock);
  });
}

/** Finds the characters who have been removed, so that a GM can still filter the log by their names. */
function removedCharacters(campaign: Campaign, entries: readonly LogEntry[]): { id: string; name: string }[] {
  const effects = entries.flatMap((entry) => entry.effects);
  return effects.flatMap(({ id, from, to }) =>
    from && !to && !characterById(campaign, id) ? { id, name: from.name } : [],
  );
}

function handleToFilterBy(campaign: Campaign, user: UserId, all: readonly LogEntry[], who?: CharacterRefs): string {
  if (who === undefined) return '';
  const removed = removedCharacters(campaign, all).find(({ name }) => lookupKey(name) === lookupKey(String(who)));
  const find = (): Character => findCharacter(campaign, user, who);
  return buttonHandleOf(campaign, unlessRefused(find) ?? removed ?? find());
}

function partyToFilterBy(campaign: Campaign, all: readonly LogEntry[], typed: string | undefined): string {
  if (typed === undefined || meansAllClocks(typed)) return '';
  const removal = all.find(
    ({ action }) => action.type === 'removeParty' && lookupKey(action.name) === lookupKey(typed),
  );
  const removed = removal?.settingKeys.find((key) => key.startsWith('party:'))?.slice('party:'.length);
  const find = (): string => findClock(campaign, typed).id;
  return unlessRefused(find) ?? removed ?? find();
}

function readActiveEntries(context: Context, campaign: Campaign): readonly LogEntry[] {
  return activeEntries(readLog(context.archiveOf(campaign)));
}

function filterEntries(campaign: Campaign, all: readonly LogEntry[], { handle, party }: Filter): readonly LogEntry[] {
  const everyone = [...campaign.characters, ...removedCharacters(campaign, all)];
  const character =
    handle &&
    (everyone.find((each) => buttonHandleOf(campaign, each) === handle) ??
      refuseStaleButton('its character has left the campaign'));
  const entries = character ? entriesAbout(campaign, all, character.id) : all;
  return party ? entries.filter((entry) => isAboutParty(entry, party)) : entries;
}

function logPageReply(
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
    const menu = { id: PICK_MENU.id(campaign, {}), placeholder: 'Take one back', options };
    return { ...logReply(campaign, some, entries.length), menu: some.length > 0 ? menu : undefined };
  };
  return paginate(
    context,
    entries,
    state.page,
    (pageState) => PAGE_BUTTON.id(campaign, { ...state, ...pageState }),
    render,
  );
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
    defineButton(PAGE_BUTTON, 'gm', (state, campaign, context) => {
      const entries = filterEntries(campaign, readActiveEntries(context, campaign), state);
      return answerWithPage(context, state, logPageReply(context, campaign, entries, state));
    }),
    defineButton(PICK_MENU, 'gm', (_state, _campaign, context, values) =>
      context.run('campaign undo', { change: values?.choice ?? '' }),
    ),
  ],
  show: (args, campaign, context) => {
    const all = readActiveEntries(context, campaign);
    const filter = {
      handle: handleToFilterBy(campaign, context.caller.user, all, args.character),
      party: partyToFilterBy(campaign, all, args.party),
    };
    const entries = filterEntries(campaign, all, filter);
    const changes = entries.map((entry) => ({
      id: entry.id,
      action: describeEntry(campaign, entry),
      actor: entry.actor,
    }));
    return {
      messages: [toCaller(logPageReply(context, campaign, entries, { ...filter, page: 0 }))],
      result: { changes },
    };
  },
});
