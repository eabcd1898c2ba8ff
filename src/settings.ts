import { config } from 'dotenv';
import { z } from 'zod';
import { validate, wholeNumber } from './input/schema.js';

export interface Settings {
  readonly token?: string;
  readonly databasePath: string;
  readonly backupCopies: number;
  readonly logLevel: string;
  readonly apiUrl?: string;
}

const schema = z.object({
  DISCORD_TOKEN: z.string().optional(),
  DATABASE_PATH: z.string().default('data/lifethread.db'),
  BACKUP_COPIES: wholeNumber(0, 1000).default(7),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent']))
    .default('info'),
  DISCORD_API_URL: z.url({ protocol: /^https?$/, error: 'must be a URL such as http://127.0.0.1:3000/api' }).optional(),
});

/** Strips the prefix "Bot" from a token, and the quotes that a service manager or Windows may leave on it. */
export function normaliseToken(typed: string): string {
  return typed.replace(/^[\s"'“”‘’`]*(Bot\s+)?|[\s"'“”‘’`]+$/gi, '');
}

export const NOT_A_TOKEN = 'That is not a token. One has only letters, digits, dots, dashes and underscores.';

export function looksLikeToken(token: string): boolean {
  return /^[\w.-]+$/.test(token);
}

/** Reads the settings from the environment, and then from .env in the current folder. An empty value counts as none. */
export function readSettings(): Settings {
  config({ quiet: true });
  const entries = Object.keys(schema.shape).map((name) => [name, process.env[name]?.trim() || undefined]);
  const values = validate(schema, Object.fromEntries(entries));
  return {
    token: normaliseToken(values.DISCORD_TOKEN ?? '') || undefined,
    databasePath: values.DATABASE_PATH,
    backupCopies: values.BACKUP_COPIES,
    logLevel: values.LOG_LEVEL,
    apiUrl: values.DISCORD_API_URL?.replace(/\/+$/, ''),
  };
}
