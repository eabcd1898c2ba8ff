import { Refusal, refuse } from '../../common/index.js';
import { readWithSizeLimit, type Upload, validateUploadSize } from '../../toolkit/upload.js';

const TIMEOUT_MS = 10_000;

export async function download(url: string): Promise<Uint8Array> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (response.ok && response.body) return await readWithSizeLimit(response.body);
    throw Object.assign(new Error('The download failed'), { status: response.status });
  } catch (error) {
    if (error instanceof Refusal) throw error;
    return refuse(
      `That file could not be downloaded from Discord within ${TIMEOUT_MS / 1000} seconds. Attach it again.`,
      error,
    );
  }
}

export function attachmentUpload({ url, size }: { url: string; size: number }): Upload {
  return async () => {
    validateUploadSize(size);
    return download(url);
  };
}
