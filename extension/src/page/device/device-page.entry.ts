import type { DeviceApi } from '../../protocol/page-calls/device';
import { adaptDocument } from './adapt';
import {
  choose,
  describeChooser,
  expectChooser,
  focus,
  giveFiles,
  leaveField,
  moveCaretToEnd,
  reveal,
  selectAll,
  selectRange,
} from './edits';
import { probe } from './probe';
import { survey } from './survey';

// Entry point of the content script in each document of a page that the person holds from a device.

const ORPHAN_CHECK_INTERVAL_MS = 1000;

declare global {
  var batonDevice: DeviceApi | undefined;
}

function start(): DeviceApi {
  const stopping = new AbortController();
  const setLocked = adaptDocument(stopping.signal);
  // After a reload of the extension, nothing else would give the page back.
  const orphanCheck = setInterval(() => chrome.runtime?.id || stopAsOrphan(), ORPHAN_CHECK_INTERVAL_MS);
  const stopAsOrphan = () => stop() && performance.dispatchEvent(new Event('baton-device-gone'));
  const stop = () => {
    clearInterval(orphanCheck);
    stopping.abort();
    globalThis.batonDevice = undefined;
    return true;
  };
  // The back-forward cache may bring this document back after the hold.
  addEventListener('pagehide', (event) => event.isTrusted && stop(), { signal: stopping.signal });
  const edits = { focus, moveCaretToEnd, selectAll, selectRange, leaveField, choose, giveFiles };
  return { ...edits, expectChooser, describeChooser, reveal, survey, probe, setLocked, stop };
}

globalThis.batonDevice ??= start();
