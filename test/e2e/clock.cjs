// Load this into the bot with `node --require`, so that a test need not wait for real time to pass.
const { syncBuiltinESMExports } = require('node:module');
const timers = require('node:timers/promises');

// SIGUSR2 makes an hour seem to pass, which clears the limits on users' pace and whatever else the bot remembers briefly.
const monotonicNow = performance.now.bind(performance);
let skipped = 0;
performance.now = () => monotonicNow() + skipped;
process.on('SIGUSR2', () => {
  skipped += 3_600_000;
  console.log('An hour has passed');
});

// CLOCK_SPEED speeds up the date, and the pauses of sweeps and retries. The deadlines of requests keep real time.
const speed = Number(process.env.CLOCK_SPEED ?? 1);
const [realNow, sleep, start] = [Date.now, timers.setTimeout, Date.now()];
Date.now = () => start + (realNow() - start) * speed;
timers.setTimeout = (ms, ...rest) => sleep(ms / speed, ...rest);
syncBuiltinESMExports();
