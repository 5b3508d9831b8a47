const MICROTASK_TURNS = 100;

/** Resolves after the promises that the running script has chained. Waiting for a task could take a whole frame. */
export async function afterMicrotasks(): Promise<void> {
  for (let turn = 0; turn < MICROTASK_TURNS; turn++) await undefined;
}
