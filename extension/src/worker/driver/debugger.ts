import { CommandError } from '../../protocol/failure';
import type { ImageResult } from '../../protocol/wire';
import { forgetSize } from '../state/page-sizes';
import { type Clip, capture, type ImageFormat } from './capture';
import type { TabEvent } from './cdp';
import { recallDialog, storeDialog } from './dialogs';
import { answerPaused } from './intercepted-responses';
import { forgetLog } from './logs/page-log';
import { switchGuardsOff } from './prompt-guard';
import { Tab, type TabUser } from './tab';

const tabs = new Map<number, Tab>();
const detaching = new Map<number, Promise<void>>();
/** Chrome refuses to detach from a tab while it shows a certificate warning. */
const refusedDetach = new Set<number>();
const releaseListeners: ((tabId: number) => void)[] = [];
const cancelListeners: ((tabId: number) => void)[] = [];

/** Returns or creates an agent's Tab for a tab id. The debugger attaches on first use. Throws for a device's tab. */
export function tabOf(tabId: number): Tab {
  const tab = tabs.get(tabId) ?? addTab(tabId, 'agent', detaching.get(tabId));
  if (tab.user !== 'agent') throw pageTakenError();
  return tab;
}

/**
 * Returns or creates a device's Tab for a tab id. An agent's Tab ends, and Chrome detaches first, so that nothing that
 * the agent sent is still pending. The exception is a tab with a dialog, which only its present attachment can answer.
 */
export function deviceTabOf(tabId: number): Tab {
  const current = tabs.get(tabId);
  if (current?.user === 'device') return current;
  const ended = current?.end(pageTakenError()) ?? detaching.get(tabId);
  for (const listener of releaseListeners) listener(tabId);
  const detached = Promise.resolve(ended)
    .then(async () => (await recallDialog(tabId)) ?? chrome.debugger.detach({ tabId }))
    .catch(() => {}); // It was not attached.
  return addTab(tabId, 'device', detached);
}

function addTab(tabId: number, user: TabUser, previousDetach: Promise<unknown> = Promise.resolve()): Tab {
  const tab = new Tab(tabId, user, previousDetach);
  tabs.set(tabId, tab);
  return tab;
}

/** The existing Tab of an agent for a tab id, if any. Never attaches. */
export function attachedTab(tabId: number): Tab | undefined {
  const tab = tabs.get(tabId);
  return tab?.user === 'agent' ? tab : undefined;
}

/** Whether the debugger knows, without asking the page, that a tab has no frames. */
export function hasOneDocument(tabId: number): boolean {
  return tabs.get(tabId)?.loads.hasOneDocument === true;
}

/** Cancels pending commands and resolves once Chrome has detached, also from a previous worker's attachment. */
export function detach(tabId: number): Promise<void> {
  return release(tabId, pageTakenError());
}

/** Calls `listener` when the person presses Cancel on Chrome's debugging bar. */
export function onDebuggingCancelled(listener: (tabId: number) => void): void {
  cancelListeners.push(listener);
}

/** Calls `listener` when a tab is released, so that it can clean up the tab's documents. */
export function onReleased(listener: (tabId: number) => void): void {
  releaseListeners.push(listener);
}

/** Captures the viewport or `clip` of an attached tab. Never attaches. */
export function screenshot(tabId: number, clip?: Clip, scale = 1, format: ImageFormat = 'jpeg'): Promise<ImageResult> {
  const tab = attachedTab(tabId);
  return tab ? capture(tab, clip, scale, format) : Promise.reject(pageTakenError());
}

const pageTakenError = () => new CommandError('person_has_page', 'The page was taken from the agent during this call.');

function release(tabId: number, reason: CommandError): Promise<void> {
  const ended = tabs.get(tabId)?.end(reason) ?? detaching.get(tabId);
  tabs.delete(tabId);
  storeDialog(tabId, undefined);
  forgetSize(tabId);
  switchGuardsOff(tabId);
  for (const listener of releaseListeners) listener(tabId);
  const done: Promise<void> = Promise.resolve(ended)
    .then(() => chrome.debugger.detach({ tabId }))
    // Otherwise it was not attached.
    .catch((error) => void (/Cannot attach/.test(String(error)) && refusedDetach.add(tabId)))
    // A document that began meanwhile has still got a guard.
    .then(() => void (tabs.has(tabId) || switchGuardsOff(tabId)))
    .finally(() => detaching.get(tabId) === done && detaching.delete(tabId));
  detaching.set(tabId, done);
  return done;
}

export function onDebuggerEvent(
  { tabId, sessionId }: chrome.debugger.DebuggerSession,
  method: string,
  params?: object,
): void {
  if (tabId === undefined || (detaching.has(tabId) && !tabs.has(tabId))) return;
  if (refusedDetach.delete(tabId) && !tabs.has(tabId)) return void detach(tabId);
  // After a worker restart, an event is the first sign of the previous worker's attachment.
  const tab = tabs.get(tabId) ?? tabOf(tabId);
  const event = { method, params, sessionId } as TabEvent;
  tab.receive(event);
  if (event.method === 'Page.frameNavigated' && tab.loads.isTop(event.params.frame.id)) forgetSize(tabId);
  if (event.method === 'Fetch.requestPaused') void answerPaused(tab, event.params, sessionId);
}

export function onDebuggerDetached({ tabId }: chrome.debugger.Debuggee, reason: string): void {
  if (tabId === undefined) return;
  if (reason !== 'canceled_by_user') return void tabs.get(tabId)?.handleDetach();
  void release(tabId, new CommandError('paused', "The person pressed Cancel on the browser's debugging bar."));
  for (const listener of cancelListeners) listener(tabId);
}

export function liftGuardSoon({ tabId }: { tabId: number }): void {
  tabs.get(tabId)?.prompts.disableSoon();
}

export function releaseClosedTab(tabId: number): void {
  forgetLog(tabId);
  if (tabs.has(tabId)) void release(tabId, new CommandError('page_closed', 'The tab has been closed.'));
}
