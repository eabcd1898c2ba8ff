import type { Server } from 'node:http';
import { WebSocketServer } from 'ws';

export const APPLICATION_ID = '900000000000000001';
export const TOKEN = 'stand-in.token';

/** Discord's gateway: identify, heartbeats, shards, and resuming with a replay of what was missed. */
export function attachGateway(server: Server, url: () => string, shards: number) {
  const sessions = new Map<number, { socket; events: string[] }>();
  const identified = [];
  const closeCodes = [];
  let resumes = 0;

  const dispatch = (shard: number, t: string, d: object) => {
    const { socket, events } = sessions.get(shard);
    events.push(JSON.stringify({ op: 0, s: events.length + 1, t, d }));
    if (socket.readyState === socket.OPEN) socket.send(events.at(-1));
  };

  const sockets = new WebSocketServer({ server }).on('connection', (socket) => {
    socket.on('error', () => socket.terminate()).on('close', (code) => closeCodes.push(code));
    socket.send(JSON.stringify({ op: 10, d: { heartbeat_interval: 41_250 } }));
    socket.on('message', (raw) => {
      const { op, d } = JSON.parse(String(raw));
      if (op === 1) socket.send(JSON.stringify({ op: 11 }));
      if (op === 2 && d.token !== TOKEN) socket.close(4004);
      else if (op === 2) {
        const [shard] = d.shard;
        identified.push(d);
        sessions.set(shard, { socket, events: [] });
        const user = { id: APPLICATION_ID, username: 'Lifethread', discriminator: '0', bot: true };
        dispatch(shard, 'READY', {
          user,
          guilds: [],
          application: { id: APPLICATION_ID, flags: 0 },
          session_id: `${shard}`,
          resume_gateway_url: url(),
        });
      } else if (op === 6) {
        const session = sessions.get(Number(d.session_id));
        session.socket = socket;
        resumes++;
        for (const event of session.events.slice(d.seq)) socket.send(event);
        dispatch(Number(d.session_id), 'RESUMED', {});
      }
    });
  });

  return {
    identified,
    closeCodes,
    resumes: () => resumes,
    /** An event with no server goes to shard 0. */
    send: (interaction) =>
      dispatch(Number((BigInt(interaction.guild_id ?? 0) >> 22n) % BigInt(shards)), 'INTERACTION_CREATE', interaction),
    /** With no code, the connection just breaks. */
    drop(code?: number) {
      for (const socket of sockets.clients) {
        if (code) socket.close(code);
        else socket.terminate();
      }
    },
  };
}
