import { createReadStream, existsSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Refusal, refuse } from '../common/index.js';
import { quoted } from '../input/normalise.js';
import type { ReplyFile } from '../reply.js';
import { readWithSizeLimit, type Upload } from '../toolkit/upload.js';

export function localFileUpload(path: string): Upload {
  return async () => {
    try {
      return await readWithSizeLimit(createReadStream(path));
    } catch (error) {
      if (error instanceof Refusal) throw error;
      return refuse(`The file ${quoted(path)} cannot be read. Check that the path is right.`);
    }
  };
}

/** Writes into the current folder, for its owner only and never over another file. Returns the path. */
export function saveFile({ name, bytes }: ReplyFile): string {
  let path = resolve(name);
  for (let copy = 2; existsSync(path); copy++) path = resolve(name.replace('.', `-${copy}.`));
  try {
    writeFileSync(path, bytes, { flag: 'wx', mode: 0o600 });
  } catch {
    refuse(`${path} cannot be written. Run this in a folder that you can write to.`);
  }
  return path;
}
