import { LIMITS } from '../limits.js';
import { refuse } from '../refusal.js';
import { requireWorker } from '../workload.js';

/** A file, or the way to fetch it. It is fetched only once the command is known to be allowed. */
export type Upload = Uint8Array | (() => Promise<Uint8Array>);

/** Fetches an uploaded file. Its sender decides what it costs to read, so this moves the request to the worker. */
export async function readUpload(upload: Upload): Promise<Uint8Array> {
  requireWorker();
  return typeof upload === 'function' ? upload() : upload;
}

export function validateUploadSize(bytes: number): void {
  if (bytes > LIMITS.uploadBytes) refuse(`That file is too large. The most is ${LIMITS.uploadBytes / 2 ** 20} MiB.`);
}

/** Stops at the limit, whatever size was claimed. */
export async function readWithSizeLimit(chunks: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const read: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    validateUploadSize(size);
    read.push(chunk);
  }
  return Buffer.concat(read);
}
