const listeners: (() => void)[] = [];
let isScheduled = false;

/**
 * Adds a listener for state changes. Badges, banners, timers and reports to the relay are derived from state by
 * idempotent listeners, so a restarted worker rebuilds them all from storage.
 */
export function onChange(listener: () => void): void {
  listeners.push(listener);
}

/** Runs the listeners in a microtask, so that they never see half of a change. */
export function notifyChanged(): void {
  if (isScheduled) return;
  isScheduled = true;
  queueMicrotask(() => {
    isScheduled = false;
    for (const listener of listeners) listener();
  });
}

/** Resolves with true as soon as `condition` holds, or with false after `timeoutMs`. */
export function waitUntil(condition: () => boolean, timeoutMs: number): Promise<boolean> {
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
