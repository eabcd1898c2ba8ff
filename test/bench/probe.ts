import { monitorEventLoopDelay } from 'node:perf_hooks';

/** Loaded into the bot's process. On SIGUSR2 it prints the event loop's longest hold since the last signal. */
const delay = monitorEventLoopDelay({ resolution: 2 });
delay.enable();
let readings = 0;
process.on('SIGUSR2', () => {
  console.log(`hold ${++readings} ${Math.round(delay.max / 1e6)}`);
  delay.reset();
});
