import type { UserId } from '../campaign/character.js';
import type { Database } from '../store/database.js';
import type { Command } from './command.js';
import type { RawOptions } from './options.js';

/** What every front end runs on. */
export interface App {
  readonly db: Database;
  readonly commands: readonly Command[];
  /** Logs a failure that is not the user's doing. */
  report(error: unknown, doing: string): void;
}

export interface Caller {
  readonly user: UserId;
  /** Null in a DM. The terminal is a server of its own. */
  readonly server: string | null;
  /** Null in the terminal. */
  readonly channel: string | null;
  /** For a thread, the channel that it is in. */
  readonly parent: string | null;
  readonly managesServer: boolean;
}

/** What the caller typed or pressed. */
export type Input =
  | { readonly type: 'command'; readonly name: string; readonly raw: RawOptions }
  | { readonly type: 'button'; readonly id: string };

/** What a front end knows of one command or click. */
export interface CommandRequest {
  /** The interaction's id. Null where nothing can be delivered twice. */
  readonly id: string | null;
  readonly caller: Caller;
  readonly mostFileBytes: number;
  /** The caller agrees in advance to whatever would be asked. */
  readonly confirmed?: boolean;
  /** True only if the user is known to be gone from the server. */
  hasLeft(server: string, user: UserId): Promise<boolean>;
}

export function inTerminal({ server, channel }: Caller): boolean {
  return server !== null && channel === null;
}
