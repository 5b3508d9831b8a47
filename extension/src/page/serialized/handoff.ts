// Functions that a handoff runs in a document. Chrome sends each as text, so each must be self-contained.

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
