import { deserialize } from 'node:v8';
import type { Character } from '../campaign/character.js';
import type { Action, LifeEvent } from '../campaign/events.js';
import { hasKey, mapValues } from '../common/index.js';
import type { Reply } from '../reply.js';
import type { ProgressDocument, ReplacedValues, StoredQuestion } from './documents.js';
import type { StoredSettings } from './settings.js';
import { FROM_VERSION_1 } from './upgrades/from-1.js';
import { FROM_VERSION_2 } from './upgrades/from-2.js';
import { FROM_VERSION_3 } from './upgrades/from-3.js';

/** The format of the documents that this release writes, in the database and in exports. */
export const FORMAT_VERSION = 4;

/** Maps each kind of stored document to its type. Every document is stored with its format version. */
export interface Documents {
  readonly character: Character;
  readonly event: LifeEvent;
  readonly action: Action;
  /** A campaign's row has every setting, and an export has only some. */
  readonly settings: Partial<StoredSettings>;
  readonly replaced: ReplacedValues;
  readonly progress: ProgressDocument;
  readonly question: StoredQuestion;
  readonly reply: Reply;
}

/** The functions that convert one version's documents to the next. A kind with no function is unchanged. */
type Upgrades = { readonly [Kind in keyof Documents]?: (older: never) => unknown };

/** The upgrades from each version, in order. A released one is never edited. */
const UPGRADES: readonly Upgrades[] = [FROM_VERSION_1, FROM_VERSION_2, FROM_VERSION_3];

/** Brings a well-formed document of any version up to date, whether it is from the database or from an export. */
export function upgradeDocument<Kind extends keyof Documents>(
  kind: Kind,
  version: number,
  document: unknown,
): Documents[Kind] {
  let upgraded = document;
  for (const upgrades of UPGRADES.slice(version - 1)) upgraded = upgrades[kind]?.(upgraded as never) ?? upgraded;
  return upgraded as Documents[Kind];
}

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
