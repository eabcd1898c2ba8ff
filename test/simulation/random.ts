import seedrandom from 'seedrandom';

export type Random = ReturnType<typeof randomFrom>;

export function randomFrom(seed: string) {
  const next = seedrandom.alea(seed);
  const int = (least: number, most: number) => least + Math.floor(next() * (most - least + 1));
  return {
    int,
    chance: (probability: number) => next() < probability,
    pick: <Item>(items: readonly Item[]): Item => items[int(0, items.length - 1)],
    /** Picks in proportion to each item's weight. */
    pickBy<Item>(items: readonly Item[], weightOf: (item: Item) => number): Item {
      const weights = items.map(weightOf);
      let left = next() * weights.reduce((sum, weight) => sum + weight, 0);
      return items.find((_item, index) => {
        left -= weights[index];
        return left < 0;
      });
    },
    seed: () => String(next()),
  };
}
