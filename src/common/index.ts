// The small helpers that every folder uses. Import them from here.

export * from './backoff.js';
export * from './format.js';
export * from './limits.js';
export * from './memoize.js';
export * from './records.js';
export * from './refusal.js';
