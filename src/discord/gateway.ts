import { DefaultRestOptions, REST } from '@discordjs/rest';
import { CloseCodes, WebSocketManager, WebSocketShardEvents } from '@discordjs/ws';
import {
  type APIInteraction,
  GatewayCloseCodes,
  GatewayDispatchEvents,
  type GatewayReadyDispatchData,
} from 'discord-api-types/v10';
import { Refusal } from '../common/index.js';
import { type Logger, loggable } from '../log.js';
import { BAD_TOKEN } from './portal.js';

/** Besides a bad token, these are the close codes after which Discord forbids reconnecting. */
const FATAL_CLOSE_CODES: readonly number[] = [
  GatewayCloseCodes.InvalidShard,
  GatewayCloseCodes.ShardingRequired,
  GatewayCloseCodes.InvalidAPIVersion,
  GatewayCloseCodes.InvalidIntents,
  GatewayCloseCodes.DisallowedIntents,
];

interface Gateway {
  /** Connects as many shards as Discord asks for, and resolves when all of them are ready. */
  connect(onFatalClose: (explanation: Refusal) => void): Promise<GatewayReadyDispatchData>;
  /** Stops calling the listeners at once, and then closes every shard. */
  close(): Promise<void>;
}

/** Creates the WebSocket connection. It asks for no intents, because interactions carry all that the bot needs. */
export function createGateway(
  token: string,
  apiUrl: string | undefined,
  log: Logger,
  onInteraction: (interaction: APIInteraction) => void,
): Gateway {
  const rest = new REST({ api: apiUrl ?? DefaultRestOptions.api }).setToken(token);
  const manager = new WebSocketManager({ token, intents: 0, rest });
  manager.on(WebSocketShardEvents.Dispatch, ({ data }) => {
    if (data.t === GatewayDispatchEvents.InteractionCreate) onInteraction(data.d);
  });
  manager.on(WebSocketShardEvents.Resumed, ({ shardId: shard }) => log.info({ shard }, 'Resumed'));
  manager.on(WebSocketShardEvents.Error, ({ error, shardId: shard }) =>
    log.warn({ shard, error: loggable(error) }, 'Gateway error'),
  );

  return {
    connect: async (onFatalClose) => {
      manager.on(WebSocketShardEvents.Closed, ({ code, shardId: shard }) => {
        const reason = `Discord closed the connection for good (${code}, ${GatewayCloseCodes[code]}). See docs/hosting.md.`;
        if (code === GatewayCloseCodes.AuthenticationFailed) onFatalClose(new Refusal(BAD_TOKEN));
        else if (FATAL_CLOSE_CODES.includes(code)) onFatalClose(new Refusal(reason));
        else log.warn({ shard }, 'The gateway connection was lost; reconnecting');
      });
      const ready = new Promise<GatewayReadyDispatchData>((resolve) => {
        manager.once(WebSocketShardEvents.Ready, ({ data }) => resolve(data));
      });
      await manager.connect();
      return ready;
    },
    close: async () => {
      manager.removeAllListeners(WebSocketShardEvents.Dispatch).removeAllListeners(WebSocketShardEvents.Closed);
      await manager.destroy({ code: CloseCodes.Normal });
    },
  };
}
