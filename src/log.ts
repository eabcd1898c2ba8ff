import type { Logger } from 'pino';
import { hasKey, StoreError } from './common/index.js';

export type { Logger };

/** Logs JSON lines to standard error, which leaves standard output for replies. */
export async function createLogger(level: string): Promise<Logger> {
  const { pino } = await import('pino');
  return pino({ level, base: null }, pino.destination({ fd: 2, sync: true }));
}

/**
 * What may be logged of an error: its kind and where it was thrown. Its message and fields are left out, because they
 * can quote a token, a request's body or a stored fate.
 */
export function loggable(error: unknown): object {
  if (!(error instanceof Error)) return { name: typeof error };
  const trace = error.stack?.slice(error.stack.indexOf(error.message) + error.message.length) ?? '';
  return {
    name: error.constructor.name,
    code: [error, error.cause].find((each) => hasKey(each, 'code'))?.code,
    sqliteCode: [error, error.cause].find((each) => hasKey(each, 'sqliteCodeName'))?.sqliteCodeName,
    status: hasKey(error, 'status') ? error.status : undefined,
    explanation: error instanceof StoreError ? error.message : undefined,
    at: trace.match(/(?<=^ +at ).*/gm)?.slice(0, 5),
  };
}
