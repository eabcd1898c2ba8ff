import { gzipSync } from 'node:zlib';
import { times } from './times.js';

/** Small gzipped files that look like this export, and each unpack to something that is costly to read. */
export function hostileExports(exported: Uint8Array) {
  const whole = JSON.parse(String(exported));
  const [character] = whole.characters;
  const zipped = (changes: object, filling: string) =>
    gzipSync(JSON.stringify({ ...whole, ...changes }).replace('"FILLING"', filling));
  const history = (entries: unknown) => ({ history: [{ character: character.id, actor: null, entries }] });
  return {
    'nine million mistakes': zipped(history('FILLING'), `[${'{},'.repeat(9e6)}{}]`),
    'one long word': zipped({ characters: [{ ...character, race: 'FILLING' }] }, `"${'ﷺ'.repeat(9e6)}"`),
    'two million keys': zipped(
      { characters: [{ ...character, rolls: 'FILLING' }] },
      `{${times(2e6, (n) => `"k${n}":1`)}}`,
    ),
    'deep nesting': zipped({ houseRules: 'FILLING' }, `{"races":${'['.repeat(3e6)}${']'.repeat(3e6)}}`),
  };
}
