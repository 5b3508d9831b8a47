import { Recorder } from './recorder';

// Entry point of the content script that records the person's work while they teach a task.

declare global {
  /** Present while the document is recorded. */
  var batonRecorder: Pick<Recorder, 'stop'> | undefined;
}

globalThis.batonRecorder ??= new Recorder(() => {
  globalThis.batonRecorder = undefined;
});
