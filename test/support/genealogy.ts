import { times } from './times.js';

const FIRST_NAMES = ['John', 'Mary', 'Ida', 'John', 'Hugh', 'Una', 'John', 'Anne', 'Kit', 'John', 'Odo', 'Zoe'];

/**
 * Families of twelve generations from 1500, as a genealogy program writes them. Names come back, every third
 * generation has no dates, and one parent of each child is not listed. With `badEvery`, one row in so many has a race that no rules know.
 */
export function genealogy(size: number, badEvery = Number.POSITIVE_INFINITY) {
  const rows = times(size, (n) => {
    const [family, generation] = [Math.floor(n / 12), n % 12];
    const nameOf = (of: number) => `${FIRST_NAMES[of]} Marsh${family}`;
    const born = 1500 + 30 * generation + (family % 9);
    const parents = generation > 0 ? `${nameOf(generation - 1)}; Somebody ${n}` : '';
    const dates = generation % 3 === 2 ? ['', ''] : [`ABT ${born}`, `${born + 60}-${born + 65}`];
    return [nameOf(generation), (n + 1) % badEvery === 0 ? 'Hooman' : 'Human', ...dates, parents].join(',');
  });
  return ['Name,Race,Born,Died,Parents', ...rows].join('\n');
}

/** A roster of couples, tagged as founders. */
export function rosterOfFounders(count: number) {
  const rows = Array.from({ length: count }, (_, n) => {
    const name = `${['Ash', 'Black', 'Cold', 'Dun', 'Fair', 'Grey'][n % 6]}${['ford', 'mere', 'wood', 'well', 'by'][Math.floor(n / 6) % 5]}`;
    return [`Hugh ${name},human,25,npc,founders,Joan ${name}`, `Joan ${name},human,23,npc,,`];
  });
  return ['name,race,age,kind,tags,spouse', ...rows.flat()].join('\n');
}
