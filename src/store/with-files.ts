import { deserialize } from 'node:v8';
import { hasKey, mapValues } from '../records.js';
import { type Documents, upgradeDocument } from './upgrade.js';

// Queued replies and open questions may hold files. They are stored as JSON, with each file in base64.

function encodeFiles(value: unknown): unknown {
  if (value instanceof Uint8Array) return { base64: Buffer.from(value).toString('base64') };
  if (Array.isArray(value)) return value.map(encodeFiles);
  return typeof value === 'object' && value !== null ? mapValues({ ...value }, encodeFiles) : value;
}

function decodeFile(_key: string, value: unknown): unknown {
  return hasKey(value, 'base64') ? Buffer.from(String(value.base64), 'base64') : value;
}

export function packDocument(document: Documents['reply' | 'question']): Buffer {
  return Buffer.from(JSON.stringify(encodeFiles(document)));
}

export function unpackDocument<Kind extends 'reply' | 'question'>(
  kind: Kind,
  version: number,
  packed: Uint8Array,
): Documents[Kind] {
  // Version 2 wrote these with V8's serializer, which reads what any older V8 wrote.
  const document = version === 2 ? deserialize(packed) : JSON.parse(new TextDecoder().decode(packed), decodeFile);
  return upgradeDocument(kind, version, document);
}
