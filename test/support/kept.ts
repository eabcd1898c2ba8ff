interface Resource {
  close(): Promise<void>;
}

let kept: Resource | undefined;

/** Takes what an earlier test in this file kept, if there is anything. */
export function takeKept() {
  const taken = kept;
  kept = undefined;
  return taken;
}

/** Keeps something that is slow to start, such as a running bot. `setup.ts` closes it when the file's tests are done. */
export async function keepForNextTest(resource: Resource) {
  await takeKept()?.close();
  kept = resource;
}
