import { LRUCache } from 'lru-cache';

/** Caches the most recently used results of `make`, up to a total size. Each counts as 1 unless `sizeOf` is given. */
export function memoize<Key extends string | number, Value extends object>(
  maxSize: number,
  make: (key: Key) => Value,
  sizeOf: (value: Value, key: Key) => number = () => 1,
): (key: Key) => Value {
  const cache = new LRUCache<Key, Value>({ maxSize, sizeCalculation: sizeOf });
  return (key) => {
    let value = cache.get(key);
    if (!value) {
      value = make(key);
      cache.set(key, value);
    }
    return value;
  };
}

/** Caches the result of `make` for each object. The objects must never be changed in place. */
export function memoizeByObject<Source extends object, Value>(
  make: (source: Source) => Value,
): (source: Source) => Value {
  const made = new WeakMap<Source, Value>();
  return (source) => {
    if (!made.has(source)) made.set(source, make(source));
    return made.get(source) as Value;
  };
}
