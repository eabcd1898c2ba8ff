import { panelReply } from '../../src/announce/panel.js';
import type { Campaign } from '../../src/campaign/campaign.js';
import { characterById, splitHiddenMark } from '../../src/campaign/cast.js';
import type { Character } from '../../src/campaign/character.js';
import { contradictionsOf } from '../../src/campaign/family/timeline.js';
import { todayOf } from '../../src/campaign/lifetime.js';
import { wayOfDying } from '../../src/campaign/mortality/index.js';
import { tableView } from '../../src/campaign/table-view.js';
import { isPartyFreeToCatchUp } from '../../src/campaign/time/advance.js';
import { mapValues } from '../../src/common/records.js';
import { payloadOf } from '../../src/discord/payload.js';
import type { Reply } from '../../src/reply.js';
import { loadCampaign } from '../../src/store/campaigns.js';
import type { DoneOutcome, Message } from '../../src/toolkit/outcome.js';
import { checkMessage } from '../e2e/discord-rules.js';
import { wordsOf } from '../support/on-discord.js';
import { expectSame, stateOf } from '../support/stored.js';
import { type Move, PLAYERS, type Table, type Turn } from './table.js';
import { SECRET_NAME, SECRET_WORD } from './values.js';

/** What reached the players: the posts, their DMs, the panel, and the answers to whatever they did themselves. */
export function seenByPlayers(table: Table, move: Move, { outcomes, queued }: Turn) {
  const isPublic = ({ to }: Message, { secretOptions }: DoneOutcome) =>
    to === 'table' || (to === 'here' && !secretOptions);
  const answers = outcomes.flatMap((outcome) => {
    // A private answer may depend on how many letters are queued for the GMs, which no player can see.
    if (PLAYERS.includes(move.user))
      return [{ ...outcome, queued: undefined, messages: outcome.messages?.filter(({ to }) => to !== 'gms') }];
    const posts = outcome.messages?.filter((message) => isPublic(message, outcome)) ?? [];
    // Discord shows a command's options above its direct answer.
    const shownOptions = posts.length > 0 && !outcome.secretOptions && table.frontEnd.hasChannels && move.input.raw;
    return posts.length > 0 ? [{ posts, shownOptions }] : [];
  });
  const isForPlayers = (destination: string) =>
    destination.startsWith('channel') || PLAYERS.includes(destination.slice('user:'.length));
  const { campaign } = table;
  const panel = campaign && panelReply(tableView(campaign));
  return readable({ answers, posts: queued.filter(({ destination }) => isForPlayers(destination)), panel });
}

/** As plain data, with each file as text. */
export function readable(value: unknown) {
  if (value instanceof Uint8Array) return Buffer.from(value).toString();
  if (Array.isArray(value)) return value.map(readable);
  return typeof value === 'object' && value !== null ? mapValues(value, readable) : value;
}

export function repliesIn({ outcomes, queued }: Turn): Reply[] {
  return [...outcomes.flatMap(({ messages = [] }) => messages), ...queued].map(({ reply }) => reply);
}

/** The fields of their own character that a player can change, or that the dice can change for them. */
const PLAYERS_FIELDS = 'name kind tags auto scores steps magicYears ageing potions death rolls mortality'.split(' ');

/** Watches every move of one game for what must never happen. */
export class Watchman {
  /** The names and openings that have rightly been public at some time. */
  private readonly published = new Set<string>();
  /** The secret tags of hidden characters whom a GM has since shown, after being asked about them. */
  private readonly shownTags = new Set<string>();
  /** The campaign before each change that can still be undone. */
  private readonly beforeChange = new Map<number, Campaign>();

  constructor(private readonly table: Table) {}

  /** Plays a move, and checks what came of it. */
  async watch(move: Move): Promise<Turn> {
    const { table } = this;
    const { campaign: before, lastChange } = table;
    const turn = await table.play(move);
    const { campaign: after } = table;
    if (table.frontEnd.hasButtons) this.expectDiscordWouldTake(turn);
    this.expectNoRawValue(turn);
    if (!after) return turn;
    if (before && before.revision !== after.revision) this.expectOneTimeline(move, before, after);
    if (before && move.input?.raw?.hidden !== undefined) this.noteShownTags(before, after);
    this.expectNoSecret(move, turn, after);
    if (move.input?.name === 'campaign rules') this.expectNobodyKilled(before, after);

    const name = turn.accepted && move.input?.name;
    if (name === 'campaign leave') this.beforeChange.clear();
    else if (PLAYERS.includes(move.user) && before) this.expectWithinPlayersRights(move.user, before, after);
    if (name === 'campaign undo' && move.input.raw.change === undefined) this.expectRestored(lastChange);
    // Several running clocks may each make a change in one move, and the campaign between those is not seen.
    else if (table.lastChange > lastChange && (move.input || Object.keys(before.running).length === 1)) {
      this.beforeChange.set(table.lastChange, before);
    }
    return turn;
  }

  private expectDiscordWouldTake(turn: Turn) {
    for (const { body, files = [] } of repliesIn(turn).map((reply) => payloadOf(reply))) {
      checkMessage(
        body,
        files.map(({ name, data }) => ({ name, bytes: data })),
      );
    }
  }

  private expectNoRawValue(turn: Turn) {
    const said = [...turn.outcomes.map(wordsOf), ...turn.queued.map(({ reply }) => JSON.stringify(reply))].join('\n');
    const [raw] = /.*(\bundefined\b|\bNaN\b|\[object ).*/.exec(said) ?? [];
    if (raw) throw new Error(`A reply has a raw value in it: ${raw}`);
  }

  /** No date is impossible, and with `together` no party is left behind unless a GM has put it there. */
  private expectOneTimeline({ input }: Move, before: Campaign, after: Campaign) {
    const find = (id: string) => characterById(after, id);
    const all = after.characters.flatMap((character) => contradictionsOf(after, character, find));
    expectSame(
      all.filter(({ kind }) => kind !== 'unlikely'),
      [],
      'the impossible dates',
    );
    const isByHand =
      ['time back', 'party add'].includes(input?.name) ||
      input?.id?.startsWith('setback') ||
      (input?.name === 'campaign undo' && input.raw.change === undefined);
    if (!after.together || isByHand) return;
    const behind = after.parties.filter(
      ({ id }) => isPartyFreeToCatchUp(after, id) && !isPartyFreeToCatchUp(before, id),
    );
    expectSame(behind, [], "the parties that are left behind the world's date");
  }

  private noteShownTags(before: Campaign, after: Campaign) {
    const shown = before.characters.filter(({ id, hidden }) => hidden && characterById(after, id)?.hidden === false);
    const secretTags = shown.flatMap(({ tags }) => tags).filter((tag) => tag.startsWith(`${SECRET_WORD} `));
    for (const tag of secretTags) this.shownTags.add(tag);
  }

  private expectNoSecret(move: Move, turn: Turn, after: Campaign) {
    const { published } = this;
    for (const { name, hidden, mortality } of after.characters) {
      if (!hidden) for (const part of [name, ...(name.match(SECRET_NAME) ?? [])]) published.add(part);
      if (mortality.revealed) published.add(mortality.revealed.opening);
    }
    // A GM may tell one player the fate of anyone, and with it their name.
    if (move.input?.name === 'fate reveal' && move.input.raw.to)
      published.add(splitHiddenMark(move.input.raw.character).name);
    // A refusal quotes what the player typed, which they know already.
    let seen = JSON.stringify(seenByPlayers(this.table, move, turn)).replace(/“[^”]*”/g, '');
    for (const tag of this.shownTags) seen = seen.replaceAll(tag, '');
    const sealed = after.characters.flatMap(
      ({ mortality }) => (mortality.asleep?.mortality ?? mortality).fate?.opening ?? [],
    );
    const secrets = [SECRET_WORD, after.key, ...sealed, ...(seen.match(SECRET_NAME) ?? [])];
    const told = secrets.filter((secret) => !published.has(secret) && seen.includes(secret));
    if (told.length > 0) throw new Error(`The players were told a secret, ${told[0]}, in ${seen}`);
  }

  /** New rules act from today on. Only a party that they free to catch up can lose anyone. */
  private expectNobodyKilled(before: Campaign, after: Campaign) {
    const deaths = ({ characters }: Campaign) => characters.map(({ death }) => death);
    if (!before.together) expectSame(deaths(after), deaths(before), 'the deaths after a change of rules');
    for (const character of after.characters) {
      const today = todayOf(after, character);
      if (wayOfDying(character).nextEvent(after, character, today) < today)
        throw new Error('A death or a check is in the past');
    }
  }

  private expectWithinPlayersRights(user: string, before: Campaign, after: Campaign) {
    if (before.revision === after.revision) return;
    // A player's check may free a whole party to catch up with the world's date.
    const hasCaughtUp = after.parties.some(({ today }, index) => today > before.parties[index].today);
    if (before.together && hasCaughtUp) return;
    const notTheirs = (campaign: Campaign) =>
      stateOf({
        ...campaign,
        reminders: campaign.reminders.filter(({ by, secret, stops }) => by !== user || secret || stops),
        characters: campaign.characters.filter(({ player, hidden, note }) => player !== user || hidden || note),
      });
    const gmsFields = (character: Character) => ({
      ...character,
      ...Object.fromEntries(PLAYERS_FIELDS.map((field) => [field, null])),
      fate: character.mortality.fate,
    });
    const ownBefore = before.characters.filter(({ player, hidden }) => player === user && !hidden);
    const withoutOwn = (campaign: Campaign) => ({
      ...campaign,
      characters: campaign.characters.filter(({ id }) => !ownBefore.some((own) => own.id === id)),
    });
    expectSame(notTheirs(withoutOwn(after)), notTheirs(withoutOwn(before)), "what is not the player's to change");
    for (const own of ownBefore)
      expectSame(gmsFields(characterById(after, own.id)), gmsFields(own), "what is a GM's to change");
    const sql = `SELECT entries FROM history WHERE actor = ? AND entries LIKE '%"entered%'`;
    expectSame(this.table.app.db.all(sql, user), [], 'the dice and fates that a player entered');
  }

  private expectRestored(change: number) {
    const before = this.beforeChange.get(change);
    if (before) expectSame(stateOf(loadCampaign(this.table.witness, 1)), stateOf(before), 'the campaign after an undo');
  }
}
