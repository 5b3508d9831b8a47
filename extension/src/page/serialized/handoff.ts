// Chrome sends these functions to the page as text, so each can use nothing outside itself.

/** Returns whether the document has an opener. */
export function revealBanner(key: string): boolean {
  globalThis.batonBanner?.show(key);
  return window.opener !== null;
}

export const stopWatcher = () => ({ report: globalThis.batonWatcher?.stop(), origin });

/** Returns a value, so that the worker can tell that it ran. */
export function historyBack(): boolean {
  history.back();
  return true;
}
