import { Watcher } from './watcher';

// Entry point of the content script that records the person's input during a hold.

declare global {
  /** Present from the start of a hold to its end. */
  var batonWatcher: Pick<Watcher, 'stop' | 'recordEdit'> | undefined;
}

globalThis.batonWatcher ??= new Watcher(() => {
  globalThis.batonWatcher = undefined;
});
