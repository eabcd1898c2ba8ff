import { copyFileSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { fixturesOf } from '../support/releases.js';
import { scratchFolder } from '../support/scratch.js';
import { querySql } from '../support/sql.js';
import { times } from '../support/times.js';
import { TOKEN } from './gateway.js';
import { eventually, LIFETHREAD, openDiscord, terminal } from './harness.js';
import { BOB, GM, inChannel, OTHER_CHANNEL, OTHER_SERVER, SERVER } from './payloads.js';
import { launch, untilPrinted } from './process.js';

const start = (name: string) => `/campaign start name:${name} rules:myworld date:1 March 1650`;

/** A host with a campaign in each of two servers, from a release that recorded no application. The bot is not running. */
async function openHost(standIn = {}) {
  const discord = await openDiscord({ start: false, ...standIn });
  await discord.arrange([start('Saltmarsh'), '/character add name:Ann race:elf age:200']);
  await discord.arrange([start('Greyhawk')], { user: BOB, server: OTHER_SERVER, channel: OTHER_CHANNEL });
  const run = (line: string, { input = '', env = {} } = {}) =>
    terminal(discord.folder, line.split(' '), {
      input,
      env: { DISCORD_TOKEN: TOKEN, DISCORD_API_URL: discord.apiUrl, CLOCK_SPEED: '10', ...env },
    });
  const column = (sql: string, path = discord.databasePath) => querySql(path, sql);
  /** The doctor's failures, each as its detail and its cure. */
  async function failures(env = {}) {
    const { code, stdout } = await run('doctor --json', { env });
    const failed = JSON.parse(stdout).result.checks.filter(({ status }) => status === 'fail');
    expect(code).toBe(failed.length > 0 ? 1 : 0);
    expect(stdout).not.toContain(TOKEN);
    return Object.fromEntries(failed.map(({ check, detail, cure }) => [check, `${detail} ${cure}`]));
  }
  return Object.assign(discord, {
    run,
    column,
    failures,
    names: (path?) => column('SELECT name FROM campaigns', path),
  });
}

function filesIn(folder: string) {
  return readdirSync(folder).map((name) => [name, readFileSync(join(folder, name)).toString('base64')]);
}

describe('the doctor', () => {
  test('passes every check of a good setup, and changes no file', async () => {
    const host = await openHost();
    // This process may still have the original open, so the doctor gets a copy that nobody else is using.
    const copy = join(scratchFolder(), 'lifethread.db');
    copyFileSync(host.databasePath, copy);
    const before = [filesIn(dirname(copy)), readdirSync(host.folder)];
    const { code, stdout, stderr } = await host.run('doctor', { env: { DATABASE_PATH: copy } });
    expect([code, stderr]).toEqual([0, '']);
    expect(stdout.match(/^ok +[^:]+/gm).map((line) => line.replace(/^ok +/, ''))).toEqual([
      'Node',
      'SQLite',
      'Database readable',
      'Database writable',
      'Database sound',
      'Database version',
      'Backups',
      'Chart',
      'Token',
      'Interactions endpoint',
      'User Install',
      'Code grant',
      'Servers',
    ]);
    expect([filesIn(dirname(copy)), readdirSync(host.folder)]).toEqual(before);
    expect(host.requests.filter((line) => !line.startsWith('GET'))).toEqual([]);
  });

  test('names each fault of the portal and a server that was left, beside a bot that logs the same', async () => {
    const host = await openHost({ userInstall: false, allowRejections: true });
    Object.assign(host.application, {
      interactions_endpoint_url: 'https://example.com/x',
      bot_require_code_grant: true,
    });
    host.withoutBot.add(SERVER);
    await host.startBot();
    const { Servers, ...ofPortal } = await host.failures();
    expect(Servers).toMatch(/1 campaign: Saltmarsh.*lifethread prune/);
    expect(ofPortal).toEqual({
      'Interactions endpoint': expect.stringMatching(/hears none.*General Information/),
      'User Install': expect.stringContaining('tick User Install'),
      'Code grant': expect.stringContaining('turn off Requires OAuth2 Code Grant'),
    });
    for (const words of Object.values(ofPortal)) await eventually(() => expect(host.bot().stderr).toContain(words));
  });

  test('names an old Node, a missing SQLite, a worker that cannot draw, and a wrong token', async () => {
    const host = await openHost();
    const sabotage = join(host.folder, 'sabotage.cjs');
    writeFileSync(
      sabotage,
      `const { dlopen } = process;
       process.dlopen = (module, path, ...rest) => {
         if (/sqlite|resvg/.test(path)) throw new Error('not installed');
         return dlopen.call(process, module, path, ...rest);
       };
       Object.defineProperty(process.versions, 'node', { value: '20.9.0' });`,
    );
    expect(await host.failures({ NODE_OPTIONS: `--require ${sabotage}`, DISCORD_TOKEN: 'wrong' })).toEqual({
      Node: expect.stringMatching(/older than 20.19.*Install Node/),
      SQLite: expect.stringContaining('Install Lifethread again'),
      Chart: expect.stringContaining('could not draw'),
      Token: expect.stringContaining('Reset Token'),
    });
  });

  test('names a database that is newer, damaged, unreadable or in no folder, and accepts having none yet', async () => {
    const host = await openHost();
    const at = (name: string) => ({ DATABASE_PATH: name, DISCORD_TOKEN: '' });
    const bytes = readFileSync(host.databasePath);
    writeFileSync(join(host.folder, 'damaged.db'), bytes.fill(7, 3 * 4096, 6 * 4096));
    writeFileSync(join(host.folder, 'empty.db'), '');
    host.column('PRAGMA user_version = 99');
    const all = await Promise.all(
      [host.databasePath, 'empty.db', 'damaged.db', 'data', 'damaged.db/in/lifethread.db', 'new/lifethread.db'].map(
        (path) => host.failures(at(path)),
      ),
    );
    expect(all.map(({ Token, ...others }) => others)).toEqual([
      { 'Database version': expect.stringMatching(/version 99.*Upgrade/) },
      { 'Database version': expect.stringContaining('is empty') },
      { 'Database sound': expect.stringContaining('restore a backup') },
      { 'Database readable': expect.stringContaining('is a folder') },
      { 'Database writable': expect.stringContaining('is not a folder') },
      {},
    ]);
    expect(all[0].Token).toMatch(/There is none/);
    expect(existsSync(join(host.folder, 'new'))).toBe(false);
  });

  test('tells a mangled token, an outage and a blocked request apart', async () => {
    const [down, blocked] = [await openHost(), await openHost()];
    down.faultFor = () => ({ status: 503 });
    blocked.faultFor = () => ({ status: 403, html: true });
    const all = await Promise.all([down.failures({ DISCORD_TOKEN: 'abc…' }), down.failures(), blocked.failures()]);
    expect(all.map(({ Token }) => Token)).toEqual([
      expect.stringContaining('not a token'),
      expect.stringMatching(/503.*Try again later/),
      expect.stringMatching(/403.*proxy/),
    ]);
  });

  test('reads the database of an older release without upgrading it', async () => {
    const host = await openHost();
    const path = join(host.folder, 'old.db');
    fixturesOf(2).writeDatabase(path);
    const before = readFileSync(path);
    expect((await host.run('doctor', { env: { DATABASE_PATH: path } })).stdout).toMatch(
      /version 2, and the next start/,
    );
    expect(readFileSync(path).equals(before)).toBe(true);
  });
});

describe('pruning', () => {
  test('lists, asks, makes a backup, and erases only the campaigns of a server that was left', async () => {
    const host = await openHost();
    await host.run(start('Offline'));
    host.servers.unshift(...times(250, (n) => String(10n ** 17n + BigInt(n))));
    host.withoutBot.add(SERVER);
    for (const [line, input] of [
      ['prune', 'n\n'],
      ['prune', ''],
      ['prune --json', 'y\n'],
    ]) {
      expect(await host.run(line, { input })).toMatchObject({ code: 1, stdout: expect.stringContaining('Saltmarsh') });
    }
    expect(host.names()).toHaveLength(3);

    const { code, stdout } = await host.run('prune', { input: 'y\n' });
    expect([code, host.names()]).toEqual([0, ['Greyhawk', 'Offline']]);
    expect(host.column('SELECT id FROM characters')).toEqual([]);
    expect(host.names(join(host.folder, /The backup (\S+)/.exec(stdout)[1]))).toContain('Saltmarsh');
    expect(await host.run('prune')).toMatchObject({ code: 0, stdout: expect.stringContaining('Nothing was erased') });
  });

  test('takes neither an outage nor a server that is missing from the list for a removal', async () => {
    const host = await openHost();
    host.servers.shift();
    expect((await host.run('prune confirm:true')).stdout).toContain('Nothing was erased');
    host.faultFor = (path: string) => (path.includes('/members/') ? { status: 503 } : undefined);
    expect(await host.run('prune confirm:true')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('could not'),
    });
    expect(host.names()).toHaveLength(2);
  });

  test("spares every campaign under another application's token, and erases the last one under its own", async () => {
    const host = await openHost();
    const { id } = host.application;
    const asAnother = async () => {
      host.application.id = '999999999999999999';
      expect(await host.run('prune confirm:true')).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('Check that the token'),
      });
      expect(host.names()).toHaveLength(2);
      host.application.id = id;
    };
    host.withoutBot.add(SERVER).add(OTHER_SERVER);
    await asAnother();

    host.withoutBot.clear();
    await host.startBot();
    await eventually(() => expect(host.column('SELECT application FROM campaigns')).toEqual([id, id]));
    host.withoutBot.add(SERVER);
    await asAnother();

    host.withoutBot.clear();
    await host.type(inChannel(GM, { channel: OTHER_CHANNEL }), start('Newer'));
    host.withoutBot.add(SERVER).add(OTHER_SERVER);
    expect(JSON.parse((await host.run('prune confirm:true --json')).stdout).result.erased).toHaveLength(3);
  });
});

// `script` gives a program a terminal. Its flags are these only on Linux.
describe.runIf(process.platform === 'linux')('starting with no token, in a terminal', () => {
  async function startInTerminal(env = '') {
    const discord = await openDiscord({ start: false });
    if (env) writeFileSync(join(discord.folder, '.env'), env);
    const command = ['script', '-qec', `exec "${LIFETHREAD.join('" "')}"`, '/dev/null'];
    const running = launch(command, discord.folder, { DISCORD_API_URL: discord.apiUrl });
    onTestFinished(() => {
      running.child.kill('SIGTERM');
      return running.exited;
    });
    const answer = async (line: string, expected: string) => {
      const from = running.stdout.length;
      running.child.stdin.write(line);
      await untilPrinted(running, expected, 'stdout', from);
    };
    await untilPrinted(running, 'Paste the token');
    return { running, answer, envFile: join(discord.folder, '.env') };
  }

  test('asks without showing it, refuses a wrong one, saves a good one and goes online', async () => {
    const { running, answer, envFile } = await startInTerminal('LOG_LEVEL=warn\nDISCORD_TOKEN=\n');
    await answer('wrong.token\r', 'Paste the token');
    expect(running.stdout).toContain('Discord refused that token');
    await answer(`"${TOKEN}"\r`, 'Invite');
    expect(running.stdout).not.toMatch(/wrong\.token|stand-in/);
    expect(readFileSync(envFile, 'utf8')).toBe(`LOG_LEVEL=warn\nDISCORD_TOKEN=${TOKEN}\n`);
    expect(statSync(envFile).mode & 0o777).toBe(0o600);
    await answer('\x03', '^C');
  });

  test('opens the shell on Enter alone', async () => {
    const { running, answer, envFile } = await startInTerminal();
    await answer('\r', 'gm>');
    await answer('/deathage race:elf\r', 'dies at');
    running.child.stdin.write('exit\r');
    expect([await running.exited, existsSync(envFile)]).toEqual([0, false]);
  });
});
