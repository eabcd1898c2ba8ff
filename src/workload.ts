/** Stops a request that has turned out too heavy for the main process. It is run again, from the start, in the worker. */
export class NeedsWorker extends Error {
  /** The campaign that it was changing, if it had got that far. */
  campaign?: number;
}

let hasWorker = false;

/** Says that this process has a worker to hand heavy work to. The worker itself and the tests do such work in place. */
export function useWorker(): void {
  hasWorker = true;
}

/** Call this before work whose cost a user controls, and before anything is saved or sent. */
export function requireWorker(): void {
  if (hasWorker) throw new NeedsWorker('This needs the worker');
}
