import { LIMITS, refuse, requireWorker } from '../common/index.js';

/** A file's bytes, or a function that fetches them, so that nothing is fetched for a command that is refused. */
export type Upload = Uint8Array | (() => Promise<Uint8Array>);

/** Fetches an uploaded file. A file can be costly to parse, so this moves the request to the worker. */
export async function readUpload(upload: Upload): Promise<Uint8Array> {
  requireWorker();
  return typeof upload === 'function' ? upload() : upload;
}

export function validateUploadSize(bytes: number): void {
  if (bytes > LIMITS.uploadBytes) refuse(`That file is too large. The most is ${LIMITS.uploadBytes / 2 ** 20} MiB.`);
}

/** Reads a stream, and refuses as soon as it passes the upload limit, whatever size was claimed for it. */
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
