import { Watcher } from './watcher';

declare global {
  var batonWatcher: Watcher | undefined;
}

globalThis.batonWatcher ??= new Watcher();
globalThis.batonWatcher.start();
