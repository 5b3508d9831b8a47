import { withTimeout } from '../../common/timeout';
import { callDeviceScript } from '../../page/serialized/device';
import type { DeviceApi } from '../../protocol/page-calls/device';
import { injectUntilRun } from '../driver/injections';
import type { Tab } from '../driver/tab';

// Calls the script in the documents of a tab that a device uses, and injects it where it is missing.

/** A frame that is frozen or shows a dialog must not hold up the others. */
const CALL_TIMEOUT_MS = 1500;
const FILES_TIMEOUT_MS = 15_000;

export interface DocumentAnswer<T> {
  documentId: string;
  parentDocumentId?: string;
  value: T;
}

/** Resolves to undefined if the document is gone, does not answer in time, or is one of Chrome's own. */
export function callDocument<Name extends keyof DeviceApi>(
  tab: Tab,
  documentId: string,
  name: Name,
  ...args: Parameters<DeviceApi[Name]>
): Promise<ReturnType<DeviceApi[Name]> | undefined> {
  const target = { tabId: tab.id, documentIds: [documentId] };
  const call = async () => {
    tab.ended.throwIfAborted();
    const injection = { target, func: callDeviceScript, args: [name, args] as [Name, unknown[]] };
    return (await chrome.scripting.executeScript({ ...injection, injectImmediately: true }))[0]?.result;
  };
  const injectAndCall = async () => {
    tab.ended.throwIfAborted();
    await injectUntilRun({ target, files: ['device-page.js'] }, () => !tab.ended.aborted);
    return call();
  };
  const answer = call().then(async (first) => (first ?? (await injectAndCall()))?.value as ReturnType<DeviceApi[Name]>);
  return withTimeout(answer, name === 'giveFiles' ? FILES_TIMEOUT_MS : CALL_TIMEOUT_MS).catch(() => undefined);
}

/** The answers of those documents of a tab that give one. */
export async function callDocuments<Name extends keyof DeviceApi>(
  tab: Tab,
  name: Name,
  ...args: Parameters<DeviceApi[Name]>
): Promise<DocumentAnswer<NonNullable<ReturnType<DeviceApi[Name]>>>[]> {
  const frames = (await chrome.webNavigation.getAllFrames({ tabId: tab.id }).catch(() => null)) ?? [];
  const answers = frames
    .filter(({ url, documentLifecycle }) => documentLifecycle === 'active' && !url.startsWith('chrome-extension:'))
    .map(async ({ documentId, parentDocumentId }) => {
      const value = await callDocument(tab, documentId, name, ...args);
      return value === undefined || value === null ? [] : [{ documentId, parentDocumentId, value }];
    });
  return (await Promise.all(answers)).flat();
}

/** Removes the script from the documents of a tab that the debugger has left. */
export function stopDeviceScripts(tabId: number): void {
  const target = { tabId, allFrames: true };
  chrome.scripting
    .executeScript({ target, func: callDeviceScript, args: ['stop', []], injectImmediately: true })
    .catch(() => {});
}
