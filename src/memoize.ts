import { LRUCache } from 'lru-cache';

/** Keeps what `make` gives for the keys used most lately, up to a total size. Each value's size is 1 unless `sizeOf` says. */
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

/** Works a thing out once for each object, which must never be changed in place. */
export function memoizeByObject<Source extends object, Value>(
  make: (source: Source) => Value,
): (source: Source) => Value {
  const made = new WeakMap<Source, Value>();
  return (source) => {
    if (!made.has(source)) made.set(source, make(source));
    return made.get(source) as Value;
  };
}
