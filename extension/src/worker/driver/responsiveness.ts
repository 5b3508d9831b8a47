// Ways to find out why a page does not answer.
import { withTimeout } from '../../common/timeout';
import { CDP } from './cdp';
import type { Tab } from './tab';

const INTERRUPT_TIMEOUT_MS = 500;

/** Resolves once the page's main thread is free to run a script. */
export function waitForIdleScripts(tab: Tab): Promise<unknown> {
  return tab[CDP].send('Runtime.evaluate', { expression: '0' }).catch(() => {});
}

/** Chrome interrupts a running script to answer this command, but not its own parsing or layout. */
export async function answersInterrupt(tab: Tab): Promise<boolean> {
  const answered = tab[CDP].send('Performance.getMetrics').then(
    () => true,
    () => true,
  );
  return (await withTimeout(answered, INTERRUPT_TIMEOUT_MS)) ?? false;
}

/** Chrome does not tell which tab a print dialog belongs to. */
export async function isPrintDialogOpen(): Promise<boolean> {
  return (await chrome.debugger.getTargets()).some(({ url }) => url.startsWith('chrome://print'));
}
