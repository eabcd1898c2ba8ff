import { APPLICATION_ID } from './gateway.js';
import { dmChannelOf, MAY_POST, snowflake } from './stand-in.js';

export const [GM, ALICE, BOB] = ['100000000000000001', '100000000000000002', '100000000000000003'];
export const [SERVER, OTHER_SERVER] = ['200000000000000000', '200000000004194304'];
export const [CHANNEL, OTHER_CHANNEL] = ['300000000000000001', '300000000000000002'];

/** Who is typing, and where. With no server it is a DM with the bot, unless `groupDm` says otherwise. */
export interface Seat {
  user: string;
  server?: string;
  channel?: string;
  thread?: { parent: string; private?: boolean };
  groupDm?: boolean;
  manager?: boolean;
  /** The server has not installed the app; only the user has. */
  userInstall?: boolean;
  nick?: string;
  /** The user may not post in the channel. */
  muted?: boolean;
  /** The channel is a voice channel's chat. */
  voice?: boolean;
}

export const inChannel = (user: string, more = {}): Seat => ({ user, server: SERVER, channel: CHANNEL, ...more });
export const inDm = (user: string): Seat => ({ user });

const userOf = (id: string) => ({ id, username: `user${id.slice(-3)}`, discriminator: '0' });

function placeOf({ server, thread, groupDm }: Seat) {
  if (thread) return { context: 0, channelType: thread.private ? 12 : 11 };
  if (server) return { context: 0, channelType: 0 };
  return groupDm ? { context: 2, channelType: 3 } : { context: 1, channelType: 1 };
}

function envelope(
  { user: userId, server, channel, thread, groupDm, manager, userInstall, nick, muted, voice }: Seat,
  type: number,
  data: object,
) {
  const id = snowflake();
  const user = userOf(userId);
  const place = placeOf({ user: userId, server, thread, groupDm });
  return {
    id,
    type,
    data,
    token: `token-${id}`,
    application_id: APPLICATION_ID,
    version: 1,
    locale: 'en-GB',
    entitlements: [],
    attachment_size_limit: 10 * 2 ** 20,
    authorizing_integration_owners: groupDm || userInstall ? { 1: userId } : { 0: server ?? '0' },
    context: place.context,
    channel: { id: channel ?? dmChannelOf(userId), type: voice ? 2 : place.channelType, parent_id: thread?.parent },
    ...(server
      ? {
          guild_id: server,
          member: { user, nick, roles: [], permissions: String((manager ? 32n : 0n) | (muted ? 0n : MAY_POST)) },
        }
      : { user }),
  };
}

/** A command as Discord would send it: only what was registered, where it was registered, with the registered types. */
export function commandPayload(registered, seat: Seat, name: string, values: object = {}, focused?: string) {
  const [top, sub] = name.split(' ');
  const command = registered.find((each) => each.name === top);
  const declared = sub ? command.options.find((each) => each.name === sub) : command;
  const [attachments, users, channels] = [{}, {}, {}];
  const options = Object.entries(values).map(([option, given]) => {
    const { type } = declared.options.find((each) => each.name === option);
    let value = given;
    if (type === 4) value = Number(given);
    if (type === 5) value = String(given) === 'true';
    if (type === 6) users[value] = userOf(value);
    if (type === 7) {
      value = given.id ?? given;
      channels[value] = {
        id: value,
        type: 0,
        permissions: String(MAY_POST),
        app_permissions: String(MAY_POST),
        ...(given.id && given),
      };
    }
    if (type === 11) {
      value = snowflake();
      attachments[value] = { id: value, filename: 'upload.json', ...given };
    }
    return { name: option, type, value, focused: option === focused || undefined };
  });
  const data = {
    id: '800000000000000001',
    type: 1,
    name: top,
    options: sub ? [{ name: sub, type: 1, options }] : options,
    resolved: { attachments, users, channels },
  };
  const payload = envelope(seat, focused ? 4 : 2, data);
  if (!command.contexts.includes(payload.context)) throw new Error(`/${top} is not offered there`);
  return payload;
}

/** A form as it comes back: each box as it was offered, unless `typed` fills it or empties it. A phone sends null for no choice. */
export function formPayload(seat: Seat, { custom_id, components }, typed: object) {
  const attachments = {};
  const filled = components.map(
    ({ component: { type, custom_id: name, value, options, required, min_values: least = 1 } }) => {
      let given = typed[name] ?? value ?? options?.find((option) => option.default)?.value;
      if (type === 3 && typed[name] === '' && least > 0) throw new Error(`a phone cannot clear ${name}`);
      if (required && !given) throw new Error(`${name} is required`);
      if (type === 19 && given) {
        attachments[name] = given;
        given = name;
      }
      return {
        type: 18,
        component: {
          type,
          custom_id: name,
          ...(type === 4 ? { value: given ?? '' } : { values: given ? [given] : null }),
        },
      };
    },
  );
  return envelope(seat, 5, { custom_id, components: filled, resolved: { attachments } });
}

/** Presses the button with this label, or picks the option with it from a menu. */
export function clickPayload(seat: Seat, message, label: string) {
  const { id, channel, content = '', embeds, components = [], flags } = message;
  const isIt = (each) => each.label?.startsWith(label);
  const button = components.flatMap((row) => row.components).find((each) => isIt(each) || each.options?.some(isIt));
  const values = button.options && [button.options.find(isIt).value];
  const author = { id: APPLICATION_ID, username: 'Lifethread', discriminator: '0' };
  return {
    ...envelope(seat, 3, { component_type: button.type, custom_id: button.custom_id, values }),
    message: structuredClone({
      id,
      channel_id: channel,
      author,
      content,
      embeds,
      components,
      flags,
      attachments: [],
      type: 0,
    }),
  };
}
