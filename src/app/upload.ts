import { LIMITS } from '../limits.js';
import { refuse } from '../refusal.js';

/** A file that is read only once the command is known to be allowed. */
export interface Upload {
  read(): Promise<Uint8Array>;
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
