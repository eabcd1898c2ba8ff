import { z } from 'zod';
import type { Day } from '../calendar/calendar.js';
import { formatDate } from '../calendar/format.js';
import type { Campaign, World } from '../campaign/campaign.js';
import { characterById, charactersIn, labelOf } from '../campaign/cast.js';
import { byKind } from '../campaign/character.js';
import type { VisibleSheet } from '../campaign/character-fields.js';
import type { News, PublicEvent } from '../campaign/events.js';
import { todayOf } from '../campaign/lifetime.js';
import { sealOf } from '../campaign/mortality/fate.js';
import { isCheckDue } from '../campaign/mortality/fate-checks.js';
import type { TableView } from '../campaign/table-view.js';
import { charactersBlocking } from '../campaign/time/advance.js';
import { clockOf, MAIN_CLOCK } from '../campaign/time/clocks.js';
import { buttonHandleOf } from '../options/characters.js';
import type { PublicReply, ReplyButton } from '../reply.js';
import { buttonKind } from '../toolkit/button.js';
import { membersOf } from '../views/news/advance.js';

export const CHECK_BUTTON = buttonKind('check', { handle: z.string(), day: z.coerce.number() });

export const AUTO_BUTTON = buttonKind('auto', { handle: z.string(), day: z.coerce.number() });

/** With more checks due than this, there is no room for an "Always auto-roll" button as well as each Roll button. */
const MAX_CHECKS_WITH_AUTO_BUTTON = 10;

/** Identifies a character's due check in a button's id. */
function checkButtonState(campaign: Campaign, sheet: VisibleSheet): { handle: string; day: Day } {
  return { handle: buttonHandleOf(campaign, sheet), day: todayOf(campaign, sheet) };
}

export function rollButtons(campaign: Campaign, due: readonly VisibleSheet[]): ReplyButton[] {
  return due.map((sheet) => ({
    ...CHECK_BUTTON.button(campaign, checkButtonState(campaign, sheet), `Roll for ${sheet.name}`, 'primary'),
    command: `/fatecheck character:${sheet.name}`,
  }));
}

export function withCheckButtons(campaign: Campaign, sheets: readonly VisibleSheet[], reply: PublicReply): PublicReply {
  const due = sheets.filter((sheet) => isCheckDue(campaign, sheet));
  const autos = (due.length > MAX_CHECKS_WITH_AUTO_BUTTON ? [] : due).map((sheet) => ({
    ...AUTO_BUTTON.button(campaign, checkButtonState(campaign, sheet), `Always auto-roll for ${sheet.name}`),
    command: `/character edit character:${sheet.name} auto:true`,
  }));
  return { ...reply, buttons: [...rollButtons(campaign, due), ...autos, ...(reply.buttons ?? [])] };
}

/** Adds a button for each check that is due, and pings the players who are to roll. */
export function withCheckPings(campaign: Campaign, sheets: readonly VisibleSheet[], reply: PublicReply): PublicReply {
  const due = sheets.filter((sheet) => isCheckDue(campaign, sheet));
  return { ...withCheckButtons(campaign, due, reply), ping: [...new Set(due.flatMap(({ player }) => player ?? []))] };
}

export const CONTINUE_BUTTON = buttonKind('advance', {
  from: z.coerce.number(),
  target: z.coerce.number(),
  nonstop: z.stringbool(),
  clock: z.string().min(MAIN_CLOCK.length),
});

/** The button stores the first characters of the seal, because a character may have had several seals. */
export const VERIFY_BUTTON = buttonKind('verify', { handle: z.string(), seal: z.string() });

export const OLD_AGE_BUTTON = buttonKind('oldage', { handle: z.string() });

const MAX_VERIFY_BUTTONS = 5;
const MAX_OLD_AGE_BUTTONS = 10;

export function continueButton(world: World, clock: string, target: Day, nonstop: boolean): ReplyButton {
  const { name, today } = clockOf(world, clock);
  const options = [
    `to:${formatDate(world.calendar, target)}`,
    clock !== MAIN_CLOCK && `party:${name}`,
    nonstop && 'nonstop:true',
  ];
  return {
    ...CONTINUE_BUTTON.button(world, { from: today, target, nonstop, clock }, 'Continue (GM)'),
    command: `/time advance ${options.filter(Boolean).join(' ')}`,
  };
}

/** Makes a Verify button for the first few seals that this news opens, PCs first. Sheets show the other openings. */
export function verifyButtons(campaign: Campaign, news: readonly News<PublicEvent>[]): ReplyButton[] {
  const opened = news.flatMap(({ id, name, event }) => {
    if (event.type !== 'opened') return [];
    const state = { handle: buttonHandleOf(campaign, { id }), seal: sealOf(event.opening).slice(0, 16) };
    return { name, state, kind: characterById(campaign, id)?.kind ?? 'npc' };
  });
  const shown = opened.sort(byKind).slice(0, MAX_VERIFY_BUTTONS);
  return shown.map(({ name, state }) =>
    VERIFY_BUTTON.button(campaign, state, opened.length > 1 ? `Verify ${name}` : 'Verify'),
  );
}

/** Adds the buttons for the next step after a check: the other checks that are due, or the rest of the advance. */
export function withNextStepButtons(campaign: Campaign, table: TableView, reply: PublicReply): PublicReply {
  const { id, today } = table.clock;
  if (charactersBlocking(campaign, id).length > 0) return withCheckButtons(campaign, membersOf(table), reply);
  const target = table.unreachedTargets[id] ?? today;
  return target > today ? { ...reply, buttons: [continueButton(table, id, target, false)] } : reply;
}

/** Offers to kill those who have been aged past their death age. Young's rules leave that choice to the GM. */
export function oldAgeButtons(campaign: Campaign, news: readonly News[]): ReplyButton[] {
  const overdue = news.filter(({ event }) => event.type === 'overdue' && event.years > 0);
  return charactersIn(campaign, overdue)
    .filter(({ death }) => !death)
    .sort(byKind)
    .slice(0, MAX_OLD_AGE_BUTTONS)
    .map((character) => ({
      id: OLD_AGE_BUTTON.id(campaign, { handle: buttonHandleOf(campaign, character) }),
      label: `Old age takes ${character.name} today`,
      style: 'danger',
      command: `/character died character:${labelOf(character)} oldage:true`,
    }));
}
