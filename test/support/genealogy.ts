import { times } from './times.js';

const FIRST_NAMES = ['John', 'Mary', 'Ida', 'John', 'Hugh', 'Una', 'John', 'Anne', 'Kit', 'John', 'Odo', 'Zoe'];

/**
 * Families of twelve generations from 1500, as a genealogy program writes them. Names come back, every third
 * generation has no dates, and one parent of each child is not listed.
 */
export function genealogy(size: number) {
  const rows = times(size, (n) => {
    const [family, generation] = [Math.floor(n / 12), n % 12];
    const nameOf = (of: number) => `${FIRST_NAMES[of]} Marsh${family}`;
    const born = 1500 + 30 * generation + (family % 9);
    const parents = generation > 0 ? `${nameOf(generation - 1)}; Somebody ${n}` : '';
    const dates = generation % 3 === 2 ? ['', ''] : [`ABT ${born}`, `${born + 60}-${born + 65}`];
    return [nameOf(generation), 'Human', ...dates, parents].join(',');
  });
  return ['Name,Race,Born,Died,Parents', ...rows].join('\n');
}
