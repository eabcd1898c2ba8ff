import fc from 'fast-check';
import { afterAll } from 'vitest';
import { takeKept } from './kept.js';

fc.configureGlobal({ seed: Number(process.env.PROPERTY_SEED ?? 1651) });

afterAll(() => takeKept()?.close());
