import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { checkChoices, checkForm, checkMessage, checkRegistration, pingsOf, Rejection } from './discord-rules.js';
import { APPLICATION_ID, attachGateway, TOKEN } from './gateway.js';

const EPHEMERAL = 64;
/** View Channel, Send Messages, Embed Links, Attach Files and Send Messages in Threads. */
export const MAY_POST = [10n, 11n, 14n, 15n, 38n].reduce((sum, bit) => sum + (1n << bit), 0n);
const MAY_PIN = 1n << 51n;
let lastId = 1_300_000_000_000_000_000n;

export function snowflake() {
  lastId += 1n << 22n;
  return String(lastId);
}

export const dmChannelOf = (user: string) => `7${user.slice(1)}`;

async function readBody(request) {
  const bytes = await buffer(request);
  const type = request.headers['content-type'] ?? '';
  if (!type.startsWith('multipart/'))
    return { body: bytes.length > 0 ? JSON.parse(String(bytes)) : undefined, files: [] };
  const form = await new Response(bytes, { headers: { 'content-type': type } }).formData();
  const uploads = [...form.values()].filter((part) => typeof part !== 'string');
  const files = await Promise.all(
    uploads.map(async (file) => ({ name: file.name, bytes: Buffer.from(await file.arrayBuffer()) })),
  );
  return { body: JSON.parse(form.get('payload_json')), files };
}

/** What a test can set up and look at. */
function freshState() {
  return {
    /** `onlyFor` is the one user who can see the message, or null if everyone in its channel can. */
    messages: [],
    /** Each breach of Discord's rules. */
    rejections: [],
    closedDms: new Set(),
    leftServer: new Set(),
    /** Channels that answer with an error: `[status, code]`. */
    brokenChannels: new Map(),
    forums: new Set(),
    /** What is special about some channels, such as their `type` or their `permission_overwrites`. */
    channels: new Map(),
    /** What is special about some members, such as their `roles`. */
    members: new Map(),
    /** The users who have been let into the private threads. */
    threadMembers: new Set(),
    /** Discord has limited file uploads in the servers. */
    uploadsLimited: false,
    /** Servers that have the commands but not the bot user. */
    withoutBot: new Set(),
    /** Each is used once, on the next request whose path matches. With `after`, the request takes effect first. */
    faults: [],
    /** Gives a fault for any request that it likes. One with `delay` and no `status` is only slow. */
    faultFor: (_path: string) => undefined,
    latency: 0,
    mayPin: true,
    /** Channels that the bot has not been let into. Commands still reach it from there. */
    privateChannels: new Set(),
    /** A post or an answer wakes an archived thread, but an edit is refused. */
    archivedThreads: new Set(),
    /** The servers that the bot has been added to, but for those in `withoutBot`. */
    servers: ['200000000000000000', '200000000004194304'],
    /** As the developer portal has it. */
    application: {
      id: APPLICATION_ID,
      name: 'Lifethread',
      interactions_endpoint_url: null,
      bot_require_code_grant: false,
    },
    /** Each form that has been opened, with the id of its interaction. */
    forms: [],
    /** The bytes of each file that the bot has asked for. */
    downloaded: [],
    /** The method and path of each request. */
    requests: [],
  };
}

/** Discord's HTTP API and gateway on 127.0.0.1. It rejects what Discord would, and records who can see each message. */
export async function startStandIn({ shards = 1, userInstall = true } = {}) {
  const events = new EventEmitter().setMaxListeners(0);
  const interactions = new Map();
  const nonces = new Map();
  const downloads = new Map();
  const state = { commands: [], ...freshState() };
  let requestsUnderWay = 0;
  let hasMadeTrouble = false;

  const host = (bytes: Buffer, delay = 0) => {
    const id = snowflake();
    downloads.set(id, { bytes, delay });
    return `${base}/files/${id}`;
  };
  const store = (message, body, files) => {
    if (state.uploadsLimited && files.length > 0 && !message.channel.startsWith('7'))
      throw new Rejection('Access to file uploads has been limited for this guild', 400001, 403);
    const isNew = message.files === undefined;
    const merged = { ...message, ...body };
    const all = files.length > 0 ? files : (message.files ?? []);
    checkMessage(merged, all);
    if (!body.allowed_mentions) throw new Rejection('no allowed_mentions');
    const embeds = (merged.embeds ?? []).map((embed) => {
      const image = all.find(({ name }) => embed.image?.url === `attachment://${name}`);
      return image ? { ...embed, image: { url: host(image.bytes) } } : embed;
    });
    Object.assign(message, merged, { embeds, files: all, pings: pingsOf(body), edits: isNew ? 0 : message.edits + 1 });
    if (isNew) state.messages.push(message);
    return { id: message.id, channel_id: message.channel, flags: message.flags ?? 0 };
  };
  const answerTo = ({ payload }, asked = 0) => {
    const mayNotShow = payload.guild_id && !payload.authorizing_integration_owners[0];
    const flags = mayNotShow ? asked | EPHEMERAL : asked;
    const user = (payload.member?.user ?? payload.user).id;
    const onlyFor = flags & EPHEMERAL || payload.context === 1 ? user : null;
    return { id: snowflake(), channel: payload.channel.id, onlyFor, flags, interaction: payload.id };
  };

  function callback(id: string, { type, data }, files) {
    const interaction = interactions.get(id);
    if (!interaction || interaction.expired) throw new Rejection('Unknown interaction', 10062, 404);
    if (interaction.type) throw new Rejection('Interaction has already been acknowledged', 40060);
    if (type === 8) checkChoices(data.choices);
    if (type === 7 && !interaction.payload.message) throw new Rejection('no message to update');
    if (type === 9) {
      if (interaction.payload.type === 5) throw new Rejection('a form cannot follow a form');
      checkForm(data);
      // A phone shows a form as it first was, for as long as the form's id is the same.
      const shown = state.forms.find((form) => form.custom_id === data.custom_id) ?? data;
      state.forms.push({ ...shown, interaction: id });
    }
    if (type === 4) state.archivedThreads.delete(interaction.payload.channel.id);
    if (type === 4 || type === 5) interaction.original = answerTo(interaction, data?.flags);
    if (type === 7)
      interaction.original = state.messages.find((message) => message.id === interaction.payload.message.id);
    if (type === 4 || type === 7) store(interaction.original, data, files);
    Object.assign(interaction, { type, choices: data?.choices });
    events.emit(id, interaction);
  }

  function existing(id: string) {
    const message = state.messages.find((each) => each.id === id && !each.deleted);
    if (!message) throw new Rejection('Unknown Message', 10008, 404);
    return message;
  }

  function pin(id: string, pinned: boolean) {
    if (!state.mayPin) throw new Rejection('Missing Permissions', 50013, 403);
    existing(id).pinned = pinned;
  }

  function webhook(token: string, method: string, body, files) {
    const interaction = interactions.get(token.replace('token-', ''));
    if (!interaction?.type) throw new Rejection('Unknown Webhook', 10015, 404);
    // The first follow-up after a deferral fills the placeholder, and its own flags are ignored.
    const fillsPlaceholder =
      interaction.type === 5 && !interaction.isDeleted && !state.messages.includes(interaction.original);
    if (method !== 'POST' && interaction.isDeleted) throw new Rejection('Unknown Message', 10008, 404);
    if (method === 'DELETE') {
      interaction.isDeleted = true;
      state.messages.splice(state.messages.indexOf(interaction.original), 1);
      return undefined;
    }
    if (method === 'PATCH' || fillsPlaceholder)
      return store(interaction.original, { ...body, flags: interaction.original.flags }, files);
    return store(answerTo(interaction, body.flags), body, files);
  }

  function post(channel: string, body, files) {
    const recipient = channel.startsWith('7') ? `1${channel.slice(1)}` : null;
    if (state.closedDms.has(recipient)) throw new Rejection('Cannot send messages to this user', 50007, 403);
    if (state.withoutBot.size > 0) throw new Rejection('Missing Access', recipient ? 50278 : 50001, 403);
    if (state.forums.has(channel)) throw new Rejection('Cannot send messages in a non-text channel', 50008, 400);
    if (state.privateChannels.has(channel)) throw new Rejection('Missing Access', 50001, 403);
    state.archivedThreads.delete(channel);
    const [status, code] = state.brokenChannels.get(channel) ?? [];
    if (status) throw new Rejection('The channel is out of reach', code, status);
    if (body.enforce_nonce && nonces.has(body.nonce)) return nonces.get(body.nonce);
    const made = store({ id: snowflake(), channel, onlyFor: recipient }, body, files);
    nonces.set(body.nonce, made);
    return made;
  }

  function pageOfServers(query: URLSearchParams) {
    const after = query.get('after') ?? '';
    const ids = state.servers.filter((id) => !state.withoutBot.has(id) && id > after).sort();
    return ids.slice(0, Math.min(200, Number(query.get('limit') ?? 200))).map((id) => ({ id, name: 'A server' }));
  }

  function permissionsIn(channel: string) {
    if (state.privateChannels.has(channel)) return 0n;
    return state.mayPin ? MAY_POST | MAY_PIN : MAY_POST;
  }

  function route(method: string, url: URL, authorised: boolean, body, files) {
    const [kind, first, second, third, fourth] = url.pathname.split('/').slice(3);
    if (kind === 'interactions') return callback(first, body, files);
    if (kind === 'webhooks' && /^\d+$/.test(fourth ?? '')) {
      if (`token-${existing(fourth).interaction}` !== second)
        throw new Rejection("a message was edited with another interaction's token");
      return store(existing(fourth), body, files);
    }
    if (kind === 'webhooks') return webhook(second, method, body, files);
    if (!authorised) throw new Rejection('401: Unauthorized', 0, 401);
    if (kind === 'gateway') {
      return {
        url: wsUrl(),
        shards,
        session_start_limit: { total: 1000, remaining: 1000, reset_after: 0, max_concurrency: 16 },
      };
    }
    if (kind === 'applications' && method === 'PUT') {
      checkRegistration(body, userInstall);
      state.commands = body;
      return body.map((command, index) => ({ ...command, id: `8000000000000001${index + 10}` }));
    }
    if (kind === 'applications')
      return { ...state.application, integration_types_config: userInstall ? { 0: {}, 1: {} } : { 0: {} } };
    if (kind === 'users' && second === 'guilds') return pageOfServers(url.searchParams);
    if (kind === 'users') return { id: dmChannelOf(body.recipient_id), type: 1 };
    if (kind === 'channels' && second === 'thread-members' && !state.threadMembers.has(third))
      throw new Rejection('Unknown Member', 10007, 404);
    if (kind === 'channels' && method === 'GET') {
      if (state.privateChannels.has(first)) throw new Rejection('Missing Access', 50001, 403);
      return {
        id: first,
        guild_id: state.servers[0],
        type: state.forums.has(first) ? 15 : 0,
        ...state.channels.get(first),
      };
    }
    if (kind === 'channels' && third === 'pins') return pin(fourth, method === 'PUT');
    if (kind === 'channels' && method === 'PATCH') {
      if (state.archivedThreads.has(first)) throw new Rejection('Thread is archived', 50083, 403);
      if (existing(third).flags & EPHEMERAL) throw new Rejection('a private message cannot be edited in its channel');
      return store(existing(third), body, files);
    }
    if (kind === 'channels') return post(first, body, files);
    if (kind === 'guilds' && state.withoutBot.has(first)) throw new Rejection('Unknown Guild', 10004, 404);
    if (kind === 'guilds' && state.leftServer.has(third)) throw new Rejection('Unknown Member', 10007, 404);
    if (kind === 'guilds' && !second)
      return { id: first, owner_id: '1', roles: [{ id: first, permissions: String(MAY_POST) }] };
    if (kind === 'guilds') return { user: { id: third }, roles: [], ...state.members.get(third) };
    throw new Rejection(`No route ${kind}`);
  }

  const server = createServer(async (request, response) => {
    const send = (status: number, json?: unknown, headers = {}) =>
      response
        .writeHead(status, json ? { 'content-type': 'application/json', ...headers } : {})
        .end(JSON.stringify(json));
    const url = new URL(request.url, base);
    const path = url.pathname;
    const file = path.startsWith('/files/') && downloads.get(path.slice('/files/'.length));
    if (file) {
      state.downloaded.push(file.bytes);
      return void setTimeout(() => response.end(file.bytes), file.delay).unref();
    }
    requestsUnderWay++;
    response.on('close', () => requestsUnderWay--);
    try {
      const { body, files } = await readBody(request);
      state.requests.push(`${request.method} ${path}`);
      const planned = state.faults.findIndex(({ on }) => on.test(path));
      const hitch = planned < 0 ? state.faultFor(path) : state.faults.splice(planned, 1)[0];
      hasMadeTrouble ||= hitch !== undefined;
      const delay = hitch?.delay ?? state.latency;
      if (delay > 0) await sleep(delay);
      const fault = hitch?.status && hitch;
      const authorised = request.headers.authorization === `Bot ${TOKEN}`;
      const result = fault && !fault.after ? undefined : route(request.method, url, authorised, body, files);
      // A proxy in front of Discord answers with a page of its own, and none of Discord's headers.
      if (fault?.html) response.writeHead(fault.status, { 'content-type': 'text/html' }).end('<h1>Blocked</h1>');
      else if (fault)
        send(
          fault.status,
          { message: 'Fault', code: fault.code, retry_after: 0.05, global: false },
          fault.status === 429 ? { 'retry-after': '0.05' } : {},
        );
      else send(result ? 200 : 204, result);
    } catch (error) {
      if (!request.complete) return;
      if (error.status === 400 || error.status === 413 || !error.status) state.rejections.push(error.message);
      send(error.status ?? 500, { message: error.message, code: error.code });
    }
    events.emit('request');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const base = `http://127.0.0.1:${server.address().port}`;
  const wsUrl = () => base.replace('http', 'ws');
  const gateway = attachGateway(server, wsUrl, shards);

  return Object.assign(state, {
    apiUrl: `${base}/api`,
    gateway,
    events,
    host,
    interactions,
    deferred: (message) => interactions.get(message.interaction).type === 5,
    /** Delivers an interaction, and resolves when it is first answered. */
    async interact(payload, { expired = false } = {}) {
      payload.app_permissions = String(permissionsIn(payload.channel.id));
      if (state.archivedThreads.has(payload.channel.id)) payload.channel.type = 11;
      interactions.set(payload.id, { payload, expired });
      gateway.send(payload);
      return (await once(events, payload.id))[0];
    },
    /** Whether no request is under way, and none has been made to fail or to wait. */
    isIdle: () => requestsUnderWay === 0 && !hasMadeTrouble,
    /** Forgets all that has happened since the bot connected. */
    reset: () => Object.assign(state, freshState()),
    stop() {
      gateway.drop();
      server.close();
      server.closeAllConnections();
    },
  });
}
