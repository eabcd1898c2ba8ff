import { payloadOf } from '../../src/discord/payload.js';
import { suggestValues } from '../../src/runtime/dispatch.js';
import { genealogy, rosterOfFounders } from '../support/genealogy.js';
import { times } from '../support/times.js';
import { workbook } from '../support/workbook.js';
import { type Comparison, openStore, sideBySide } from './rig.js';

const start = (rules: string) => `/campaign start name:A rules:${rules} date:1 March 1650`;

async function storeWith(lines: string[], placeOf?) {
  const store = openStore();
  await store.arrange(lines, placeOf);
  return store;
}

/** From the typed command to Discord's payload, the commit included. */
async function compare(rounds: number, pairs: [ReturnType<typeof openStore>, string][], undo = false) {
  const contenders = pairs.map(([store, line]) => async () => {
    for (const { reply } of (await store.run(line)).messages) await payloadOf(reply);
  });
  return sideBySide(rounds, contenders, async (index) => {
    if (!undo) return;
    const [store] = pairs[index];
    await store.run('/campaign undo');
    store.rekey();
  });
}

async function partySize(): Promise<Comparison> {
  const party = (size: number) =>
    storeWith([start('tao'), ...times(size, (n) => `/character add name:C${n} race:human class:fighter con:14`)]);
  const line = '/time advance by:100y nonstop:true';
  const figures = await compare(
    31,
    [
      [await party(500), line],
      [await party(50), line],
    ],
    true,
  );
  return { measure: 'Advancing 500 characters a century', beside: '50 characters', figures, unit: 'ms', most: 12 };
}

async function emptyYears(): Promise<Comparison> {
  const store = await storeWith([
    start('myworld'),
    ...times(20, (n) => `/character add name:C${n} race:human age:95 deathday:4 May`),
    ...times(10, (n) => `/character died character:C${n}`),
    '/fate strike day:4 May',
  ]);
  const figures = await compare(
    301,
    [
      [store, '/time advance by:10000y'],
      [store, '/time advance by:100y'],
    ],
    true,
  );
  return {
    measure: 'Advancing the dead and deathless 10,000 years',
    beside: '100 years',
    figures,
    unit: 'ms',
    most: 3,
  };
}

async function repeatingReminders(): Promise<Comparison[]> {
  const comparisons = [];
  for (const every of ['day', 'full moon']) {
    const store = await storeWith([start('myworld'), `/remind add text:Feed the mule every:${every}`]);
    const figures = await compare(
      301,
      [
        [store, '/time advance by:10000y'],
        [store, '/time advance by:100y'],
      ],
      true,
    );
    comparisons.push({
      measure: `A reminder for every ${every} through 10,000 years`,
      beside: '100 years',
      figures,
      unit: 'ms',
      most: 3,
    });
  }
  return comparisons;
}

async function otherCampaigns(): Promise<Comparison> {
  const lines = [start('myworld'), '/character add name:Ann race:elf age:200'];
  const stored = (count: number) =>
    storeWith(times(count, () => lines).flat(), (index) =>
      index < 2 ? {} : { server: `s${index >> 1}`, user: `u${index >> 1}` },
    );
  const line = '/time advance by:1d';
  const figures = await compare(1001, [
    [await stored(10_000), line],
    [await stored(1), line],
  ]);
  return {
    measure: '`/time advance` with 10,000 campaigns stored',
    beside: 'one campaign',
    figures,
    unit: 'ms',
    most: 1.3,
  };
}

async function longHistory(): Promise<Comparison> {
  const changed = (count: number) =>
    storeWith([
      start('myworld'),
      '/character add name:Ann race:elf age:200',
      ...times(count, (n) => `/character edit character:Ann con:${10 + (n % 2)}`),
    ]);
  const line = '/character show character:Ann';
  const figures = await compare(3001, [
    [await changed(10_000), line],
    [await changed(1000), line],
  ]);
  return { measure: '`/character show` after 10,000 changes', beside: '1,000 changes', figures, unit: 'ms', most: 1.3 };
}

const roster = (size: number) =>
  Buffer.from(
    ['name,race,age,hidden', ...times(size, (n) => `C${n},human,${20 + (n % 60)},${n % 2 ? 'x' : ''}`)].join('\n'),
  );

async function rosterSize(): Promise<Comparison> {
  const stores = [await storeWith([start('myworld')]), await storeWith([start('myworld')])];
  const imports = [1000, 100].map(
    (size, index) => () => stores[index].run('/roster import confirm:true', {}, { file: roster(size) }),
  );
  const figures = await sideBySide(15, imports, (index) => stores[index].run('/campaign undo'));
  return { measure: 'Importing 1,000 rows, half hidden', beside: '100 rows', figures, unit: 'ms', most: 12 };
}

async function genealogySize(): Promise<Comparison> {
  const stores = await Promise.all(times(2, () => storeWith(['/campaign start name:A rules:1e date:1 March 1970'])));
  const imports = [3000, 300].map((size, index) => {
    const file = Buffer.from(genealogy(size));
    return () => stores[index].run('/roster import confirm:true', {}, { file });
  });
  const figures = await sideBySide(7, imports, (index) => stores[index].run('/campaign undo'));
  return { measure: 'Importing a genealogy of 3,000', beside: '300 rows', figures, unit: 'ms', most: 12 };
}

async function genealogyWithBadRows(): Promise<Comparison> {
  const stores = await Promise.all(times(2, () => storeWith(['/campaign start name:A rules:1e date:1 March 1970'])));
  const imports = [3000, 300].map((size, index) => {
    const file = Buffer.from(genealogy(size, 50));
    return () => stores[index].run('/roster import skip:true confirm:true', {}, { file });
  });
  const figures = await sideBySide(7, imports, (index) => stores[index].run('/campaign undo'));
  return { measure: 'The same, skipping the 2% that are bad', beside: '300 rows', figures, unit: 'ms', most: 12 };
}

async function workbookSize(): Promise<Comparison> {
  const stores = await Promise.all(times(2, () => storeWith([start('myworld')])));
  const imports = [3000, 300].map((size, index) => {
    const file = workbook([
      ['Name', 'Race', 'Age', 'Died'],
      ...times(size, (n) => [`C${n}`, 'Human', 40, new Date('1600-03-14')]),
    ]);
    return () => stores[index].run('/roster import confirm:true', {}, { file });
  });
  const figures = await sideBySide(7, imports, (index) => stores[index].run('/campaign undo'));
  return { measure: 'Importing a workbook of 3,000', beside: '300 rows', figures, unit: 'ms', most: 12 };
}

async function refusedRoster(): Promise<Comparison> {
  const store = await storeWith([start('myworld')]);
  const refusals = [5000, 500].map((size) => async () => {
    const rows = times(size, (n) => `Person ${n},hooman ${n},30,Father ${n}`);
    const file = Buffer.from(['name,race,age,father', ...rows].join('\n'));
    const { type } = await store.type('/roster import confirm:true', {}, { file });
    if (type === 'done') throw new Error('A roster of unknown races was not refused');
  });
  const figures = await sideBySide(7, refusals);
  return { measure: 'Refusing 5,000 bad rows', beside: '500 rows', figures, unit: 'ms', most: 12 };
}

/** Up to 500 who are alive, and the rest dead. The one called Ursula is alive. */
async function storeOfCast(size: number) {
  const store = await storeWith([start('myworld')]);
  const rows = times(size, (n) => `${n === 4 ? 'Ursula' : `C${n}`},human,${20 + (n % 40)},npc,${n < 500 ? '' : 1600}`);
  await store.run(
    '/roster import confirm:true',
    {},
    { file: Buffer.from(['name,race,age,kind,died', ...rows].join('\n')) },
  );
  return store;
}

async function deadBeside(): Promise<Comparison> {
  const line = '/time advance by:1y nonstop:true';
  const figures = await compare(
    31,
    [
      [await storeOfCast(5000), line],
      [await storeOfCast(500), line],
    ],
    true,
  );
  return { measure: 'Advancing 500 a year, beside 4,500 dead', beside: 'no dead', figures, unit: 'ms', most: 3 };
}

async function castSize(): Promise<Comparison[]> {
  const stores = [await storeOfCast(5000), await storeOfCast(10)];
  let edits = 0;
  const doings = {
    Showing: (store) => store.run('/character show character:Ursula'),
    Editing: (store) => store.run(`/character edit character:Ursula con:${3 + ((edits++ >> 1) % 9)}`),
    Suggesting: ({ app, requestOf }) =>
      suggestValues(app, requestOf(), 'character show', 'character', { character: 'Urs' }),
  };
  const comparisons = [];
  for (const [doing, work] of Object.entries(doings)) {
    const figures = await sideBySide(
      1001,
      stores.map((store) => () => work(store)),
    );
    comparisons.push({
      measure: `${doing} one character in a cast of 5,000`,
      beside: 'a cast of 10',
      figures,
      unit: 'ms',
      most: 3,
    });
  }
  return comparisons;
}

async function livingHouses(): Promise<Comparison> {
  const pairs = [];
  for (const count of [30, 3]) {
    const store = await storeWith([start('1e')]);
    await store.run('/roster import confirm:true', {}, { file: Buffer.from(rosterOfFounders(count)) });
    await store.run('/family house character:founders');
    pairs.push([store, '/time advance by:300 years']);
  }
  return {
    measure: 'Thirty houses living 300 years',
    beside: 'three houses',
    figures: await compare(5, pairs, true),
    unit: 'ms',
    most: 12,
  };
}

async function treeInCast(): Promise<Comparison> {
  const family = times(12, (n) => `F${n},human,${90 - 6 * n},,${n > 0 ? `F${(n - 1) >> 1}` : ''}`);
  const others = times(988, (n) => `C${n},human,30,${n < 500 ? 'x' : ''},`);
  const pairs = [];
  for (const rows of [[...family, ...others], family]) {
    const store = await storeWith([start('myworld')]);
    await store.run(
      '/roster import confirm:true',
      {},
      { file: Buffer.from(['name,race,age,hidden,parents', ...rows].join('\n')) },
    );
    pairs.push([store, '/family tree character:F1']);
  }
  return {
    measure: 'A family tree in a cast of 1,000',
    beside: 'that family alone',
    figures: await compare(31, pairs),
    unit: 'ms',
    most: 3,
  };
}

export async function measureScaling() {
  const comparisons = [];
  for (const measure of [
    partySize,
    emptyYears,
    repeatingReminders,
    otherCampaigns,
    longHistory,
    rosterSize,
    genealogySize,
    genealogyWithBadRows,
    workbookSize,
    refusedRoster,
    deadBeside,
    castSize,
    treeInCast,
    livingHouses,
  ])
    comparisons.push(await measure());
  return comparisons.flat();
}
