import type { StoredInput, StoredValues } from '../store/questions.js';
import type { RawOptions } from '../toolkit/options.js';
import type { UserInput } from '../toolkit/request.js';

async function readValues(raw: RawOptions): Promise<StoredValues> {
  const entries = Object.entries(raw).map(async ([name, value]) => [
    name,
    typeof value === 'function' ? await value() : value,
  ]);
  return Object.fromEntries(await Promise.all(entries));
}

/** Fetches an input's files, so that it can be sent to the worker or stored. */
export async function withUploadsRead(input: UserInput): Promise<StoredInput> {
  if (input.type === 'command') return { ...input, raw: await readValues(input.raw) };
  return { ...input, values: input.values && (await readValues(input.values)) };
}
