import type { UserId } from '../campaign/character.js';
import { Turns } from '../runtime/turns.js';
import type { Worker } from '../runtime/worker.js';
import type { Database } from '../store/database.js';
import { useWorker } from '../workload.js';
import type { Command } from './command.js';
import type { FrontEnd } from './front-end.js';
import type { RawOptions } from './options.js';

/** What every front end runs on. */
export interface App {
  readonly db: Database;
  readonly commands: readonly Command[];
  readonly turns: Turns;
  readonly worker?: Worker;
  /** The real time, in milliseconds since 1970. */
  now(): number;
  /** Logs a failure that is not the user's doing. */
  report(error: unknown, doing: string): void;
}

export function createApp(db: Database, commands: App['commands'], report: App['report'], worker?: Worker): App {
  if (worker) useWorker();
  // A database that will not open throws the same error at everyone, and once is enough to log it.
  const logged = new WeakSet<Error>();
  const reportOnce = (error: unknown, doing: string): void => {
    if (error instanceof Error && logged.has(error)) return;
    if (error instanceof Error) logged.add(error);
    report(error, doing);
  };
  return { db, commands, report: reportOnce, worker, turns: new Turns(), now: Date.now };
}

export interface Caller {
  readonly user: UserId;
  readonly frontEnd: FrontEnd;
  /** Null in a DM. The terminal is a server of its own. */
  readonly server: string | null;
  /** Null in the terminal. */
  readonly channel: string | null;
  /** For a thread, the channel that it is in. */
  readonly parent: string | null;
  readonly managesServer: boolean;
}

/** What the caller typed or pressed. A menu or a form is a button that brings `values`. A menu's one value is `choice`. */
export type UserInput =
  | { readonly type: 'command'; readonly name: string; readonly raw: RawOptions }
  | { readonly type: 'button'; readonly id: string; readonly values?: RawOptions };

/** What a request is for: a user's input, or a running clock's turn. */
export type Input =
  UserInput | { readonly type: 'tick'; readonly campaign: number; readonly clock: string; readonly now: number };

/** What only Discord can tell. Each refuses if there is no telling. */
export interface Lookups {
  hasLeft(server: string, user: UserId): Promise<boolean>;
  isForum(channel: string): Promise<boolean>;
}

/** A channel named in an option. */
export interface NamedChannel {
  readonly parent: string | null;
  readonly callerMayPost: boolean;
  readonly botMayPost: boolean;
}

/** What a front end knows of one command or click. */
export interface CommandRequest extends Lookups {
  /** Lets a later run of the bot find out whether the interaction was answered. */
  readonly token?: string;
  /** The display names of the caller, and of the users in the options. */
  readonly names?: Readonly<Record<UserId, string>>;
  readonly channels?: Readonly<Record<string, NamedChannel>>;
  /** The interaction's id. Null where nothing can be delivered twice. */
  readonly id: string | null;
  readonly caller: Caller;
  readonly mostFileBytes: number;
  /** The caller agrees in advance to whatever would be asked. */
  readonly confirmed?: boolean;
}
