// Whenever the extension's registered content scripts change, Chrome drops each of its injections that is still
// waiting for a loading document. It reports no error for them, only an empty result.

let changing: Promise<unknown> = Promise.resolve();
let changesMade = 0;

/** Runs `change`, which registers, updates or unregisters content scripts. */
export function changeRegisteredScripts(change: () => Promise<void>): Promise<void> {
  const changed = change().finally(() => changesMade++);
  changing = Promise.allSettled([changing, changed]).then(() => undefined);
  return changed;
}

/**
 * Injects a script as early as possible, and again if Chrome may have dropped it while it is still wanted.
 * The script must either return a value or be harmless to run twice.
 */
export async function injectUntilRun<Args extends unknown[], Result>(
  injection: chrome.scripting.ScriptInjection<Args, Result>,
  isWanted: () => boolean = () => true,
) {
  for (;;) {
    const changesBefore = changesMade;
    const answers = await chrome.scripting.executeScript({ ...injection, injectImmediately: true });
    if (answers.every(({ result }) => result !== null && result !== undefined)) return answers;
    await changing;
    if (changesMade === changesBefore || !isWanted()) return answers;
  }
}
