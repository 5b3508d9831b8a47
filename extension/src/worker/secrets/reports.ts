import * as v from 'valibot';
import { Report } from '../../protocol/messages';
import { addEntriesToVault, heldSince } from '../state/vault';

export async function receive({ entries }: Report, tabId: number, origin: string): Promise<void> {
  const since = (await heldSince(tabId)) ?? 0;
  await addEntriesToVault(
    entries.filter(({ answeredAt = since }) => answeredAt >= since),
    tabId,
    origin,
  );
}

// Web pages and other extensions reach only onMessageExternal, to which nothing listens.
export function onWatcherMessage(message: unknown, { id, tab, url, origin = '' }: chrome.runtime.MessageSender): void {
  const isContentScript = id === chrome.runtime.id && !url?.startsWith('chrome-extension:');
  if (isContentScript && tab?.id !== undefined && v.is(Report, message)) void receive(message, tab.id, origin);
}
