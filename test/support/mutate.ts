import fc from 'fast-check';

function pathsIn(value: unknown, path: string[] = []): string[][] {
  const children = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  return children.flatMap(([key, child]) => [[...path, key], ...pathsIn(child, [...path, key])]);
}

/** Copies of a JSON value with a few of its parts replaced by something else, or taken out. */
export function mutationsOf(original: object) {
  const odd = fc.oneof(
    fc.constantFrom(undefined, null, 0, 1, -1, 2, 1e9, 0.5, '', '0', '!1', true, false, [], {}),
    fc.jsonValue({ maxDepth: 1 }),
  );
  const edits = fc.array(fc.tuple(fc.constantFrom(...pathsIn(original)), odd), { minLength: 1, maxLength: 2 });
  return edits.map((list) => {
    const copy = structuredClone(original);
    for (const [path, value] of list) {
      const parent = path.slice(0, -1).reduce((node, key) => node?.[key], copy);
      if (typeof parent === 'object' && parent !== null) parent[path.at(-1)] = structuredClone(value);
    }
    return Buffer.from(JSON.stringify(copy));
  });
}
