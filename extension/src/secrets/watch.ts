import * as v from 'valibot';
import { rememberEntries } from './vault';

const Entries = v.array(v.object({ id: v.string(), values: v.array(v.string()), fingerprint: v.optional(v.string()) }));
const Report = v.object({ type: v.literal('entered'), entries: Entries });
export type Report = v.InferOutput<typeof Report>;

/** A frame that is frozen or shows a dialog runs no script. Chrome runs ours there once it can. */
const PATIENCE_MS = 1000;

/** Starts to note what the person enters in one frame of a held tab, or in all. Asking again does no harm. */
export async function watchEdits(tabId: number, frameId?: number): Promise<void> {
  const target = frameId === undefined ? { tabId, allFrames: true } : { tabId, frameIds: [frameId] };
  await patiently(chrome.scripting.executeScript({ target, files: ['watcher.js'], injectImmediately: true }));
}

/** Stops, and resolves once the vault has the last of what was entered. */
export async function stopWatchingEdits(tabId: number): Promise<void> {
  const frames = (await chrome.webNavigation.getAllFrames({ tabId }).catch(() => null)) ?? [];
  await Promise.all(frames.map(({ frameId }) => patiently(stopIn(tabId, frameId))));
}

async function stopIn(tabId: number, frameId: number): Promise<void> {
  const [injection] = await chrome.scripting.executeScript({
    target: { tabId, frameIds: [frameId] },
    func: () => globalThis.batonWatcher?.stop(),
    injectImmediately: true,
  });
  if (v.is(Entries, injection?.result)) await rememberEntries(injection.result);
}

/** Chrome refuses for a frame that has gone, an error page or another extension's frame. No agent reads those. */
async function patiently(work: Promise<unknown>): Promise<void> {
  await Promise.race([work.catch(() => {}), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
}

// Web pages and other extensions reach only onMessageExternal, to which nothing listens.
chrome.runtime.onMessage.addListener((message: unknown, sender) => {
  const isContentScript = sender.id === chrome.runtime.id && sender.tab && !sender.url?.startsWith('chrome-extension:');
  if (isContentScript && v.is(Report, message)) void rememberEntries(message.entries);
});
