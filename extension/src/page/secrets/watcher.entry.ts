import type { Report } from '../../protocol/messages';
import { Watcher } from './watcher';

declare global {
  /** Present from the start of a hold to its end. */
  var batonWatcher: { stop(): Report } | undefined;
}

globalThis.batonWatcher ??= new Watcher(() => {
  globalThis.batonWatcher = undefined;
});
