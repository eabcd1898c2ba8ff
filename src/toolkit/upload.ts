import { LIMITS } from '../limits.js';
import { refuse } from '../refusal.js';
import type { StoredInput, StoredValues } from '../store/questions.js';
import { requireWorker } from '../workload.js';
import type { RawOptions } from './options.js';
import type { UserInput } from './request.js';

/** A file, or the way to fetch it. It is fetched only once the command is known to be allowed. */
export type Upload = Uint8Array | (() => Promise<Uint8Array>);

/** What a file holds is up to whoever sent it, so it is read only in the worker. */
export async function readUpload(upload: Upload): Promise<Uint8Array> {
  requireWorker();
  return typeof upload === 'function' ? upload() : upload;
}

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

export function validateUploadSize(bytes: number): void {
  if (bytes > LIMITS.uploadBytes) refuse(`That file is too large. The most is ${LIMITS.uploadBytes / 2 ** 20} MiB.`);
}

/** Stops at the limit, whatever size was claimed. */
export async function readCapped(chunks: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const read: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    validateUploadSize(size);
    read.push(chunk);
  }
  return Buffer.concat(read);
}
