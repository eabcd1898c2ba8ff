import type { App } from '../../src/runtime/app.js';

/** Replaces the campaign's random key, so that its keyed dice fall the same way in every run. */
export function fixKey({ db }: App, key = 'a') {
  db.run('UPDATE campaigns SET key = ?', key.padStart(64, '0'));
}
