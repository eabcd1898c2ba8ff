import { expect, onTestFinished, test, vi } from 'vitest';
import { createPanelUpdater } from '../../src/discord/delivery/panel-updater.js';
import { repeatForever } from '../../src/discord/repeat.js';
import { runDueClocks } from '../../src/runtime/running-clocks.js';
import { addPanel } from '../../src/store/panels.js';
import { campaignOnDiscord } from '../support/on-discord.js';

test('a sweep goes on after a failure, and logs the first of each run of them', async () => {
  const report = vi.fn();
  const script = ['first', 'second', undefined, 'third'];
  await new Promise<void>((done) => {
    void repeatForever({ report }, 'sweeping', 1, () => {
      if (script.length === 0) return new Promise(() => done());
      const failure = script.shift();
      if (failure) throw failure;
    });
  });
  expect(report.mock.calls).toEqual([
    ['first', 'sweeping'],
    ['third', 'sweeping'],
  ]);
});

test('a panel that cannot be edited is logged once, tried ever more slowly, and then left until the next change', async () => {
  const { app, reported } = await campaignOnDiscord('myworld');
  await app.db.write(() => addPanel(app.db, 1, { message: '1', channel: '2', shown: '' }));
  vi.useFakeTimers({ toFake: ['Date', 'performance'], now: Date.now() });
  onTestFinished(() => void vi.useRealTimers());
  const patch = vi.fn().mockRejectedValue(new Error('The network is down'));
  const sweep = createPanelUpdater(app, { patch });
  for (let seconds = 0; seconds < 2 * 3600; seconds += 5) {
    vi.advanceTimersByTime(5000);
    await sweep();
  }
  expect(patch).toHaveBeenCalledTimes(12);
  expect(reported.splice(0)).toHaveLength(1);
});

test('a running clock that cannot move is logged, and rests', async () => {
  const { app, reported } = await campaignOnDiscord('myworld', ['/time auto']);
  app.db.run("CREATE TRIGGER fail BEFORE INSERT ON changes BEGIN SELECT raise(ABORT, 'no'); END");
  app.now = () => Date.now() + 2 * 86_400_000;
  for (let sweeps = 0; sweeps < 3; sweeps++) await runDueClocks(app, () => undefined);
  expect(reported.splice(0).map(({ message }) => message)).toEqual([
    'no',
    expect.stringContaining('campaign 1 could not move'),
  ]);
});
