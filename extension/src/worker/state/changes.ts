const listeners: (() => void)[] = [];
let announced = false;

/**
 * Badges, banners, timers and what the relay is told are all derived from state, by listeners that
 * can run any number of times. So a worker that died half-way mends everything as it starts again.
 */
export function onChange(listener: () => void): void {
  listeners.push(listener);
}

/** Runs the listeners once the current step is over, so that they never see half of a change. */
export function changed(): void {
  if (announced) return;
  announced = true;
  queueMicrotask(() => {
    announced = false;
    for (const listener of listeners) listener();
  });
}

/** Resolves with true as soon as `condition` holds, or with false after `timeoutMs`. */
export function until(condition: () => boolean, timeoutMs: number): Promise<boolean> {
  if (condition()) return Promise.resolve(true);
  return new Promise((resolve) => {
    const finish = (met: boolean) => {
      clearTimeout(timer);
      waiters.delete(check);
      resolve(met);
    };
    const check = () => condition() && finish(true);
    const timer = setTimeout(finish, timeoutMs, false);
    waiters.add(check);
  });
}

const waiters = new Set<() => void>();

onChange(() => {
  for (const check of waiters) check();
});
