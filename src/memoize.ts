/** Remembers what `make` gives for each key, and starts afresh when it holds `most`. */
export function memoize<Key, Value extends object>(most: number, make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => {
    let value = made.get(key);
    if (!value) {
      value = make(key);
      if (made.size === most) made.clear();
      made.set(key, value);
    }
    return value;
  };
}
