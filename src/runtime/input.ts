import type { StoredInput, StoredValues } from '../store/documents.js';
import type { RawOptions } from '../toolkit/request.js';

/** What the caller typed or pressed. Menus and forms count as buttons, and a menu's selection is in `values.choice`. */
export type UserInput =
  | { readonly type: 'command'; readonly name: string; readonly raw: RawOptions }
  | { readonly type: 'button'; readonly id: string; readonly values?: RawOptions };

/** What a request asks for: a user's input, or one tick of a running clock. */
export type RequestInput =
  UserInput | { readonly type: 'tick'; readonly campaign: number; readonly clock: string; readonly now: number };

async function loadUploads(raw: RawOptions): Promise<StoredValues> {
  const entries = Object.entries(raw).map(async ([name, value]) => [
    name,
    typeof value === 'function' ? await value() : value,
  ]);
  return Object.fromEntries(await Promise.all(entries));
}

/** Downloads an input's files, so that the input can be stored or sent to the worker. */
export async function withUploadsLoaded(input: UserInput): Promise<StoredInput> {
  if (input.type === 'command') return { ...input, raw: await loadUploads(input.raw) };
  return { ...input, values: input.values && (await loadUploads(input.values)) };
}
