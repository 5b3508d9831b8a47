// Keeps agents' pages in a managed browser from private addresses that the person has not allowed.

import { isPrivate, webUrl } from '../../common/site';
import { lookUpHost } from '../relay/host-lookup';
import { isGranted } from '../state/grants';
import { pageOfTab } from '../state/pages';
import { isRestricted, recordAddresses } from '../state/relay-network';
import { isFrontTab } from '../windows/focus';

/** The requests whose answers an agent can read: documents, and the files that the worker fetches. */
export const READABLE_REQUESTS: chrome.webRequest.RequestFilter = {
  urls: ['http://*/*', 'https://*/*'],
  types: ['main_frame', 'sub_frame', 'xmlhttprequest'],
};

/** Whether an agent's tab may request this URL as its top document, after a link, a redirect or a script. */
export async function mayRequestDocument(tabId: number, text: string): Promise<boolean> {
  const page = pageOfTab(tabId);
  // The person goes on using a tab that they have shared.
  return !page || (page.shared === true && isFrontTab(tabId)) || mayAgentRequest(page.agentId, text);
}

/** Whether the agent may cause a request to this URL. In a person's own browser, it may cause any. */
export async function mayAgentRequest(agentId: string, text: string): Promise<boolean> {
  await lookUpHost(text);
  const url = webUrl(text);
  return !url || !isRestricted(url) || isGranted(agentId, text);
}

/** The browser may have got another address for a name than the relay did. */
export function onResponse({ url, ip }: { url: string; ip?: string }): void {
  const parsed = new URL(url);
  if (ip !== undefined && !isPrivate(parsed)) recordAddresses(parsed, [ip]);
}
