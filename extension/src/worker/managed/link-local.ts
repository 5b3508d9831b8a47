import { LINK_LOCAL_HOST, LINK_LOCAL_HOSTS } from '../policy/relay-network';

/**
 * A proxy script sees what the browser resolves a name to, before each request. It sends a name with a link-local
 * address to a proxy that does not exist. It does so for a name without any address too, since that answer is not
 * cached, and the next one could differ.
 */
export const PROXY_SCRIPT = `
function FindProxyForURL(url, host) {
  const isRefused = (address) => !address || ${LINK_LOCAL_HOST}.test(address.includes(':') ? '[' + address + ']' : address);
  return dnsResolveEx(host).split(';').some(isRefused) ? 'PROXY 127.0.0.1:0' : 'DIRECT';
}`;

/** Keeps every request of the browser, whoever makes it, from link-local addresses. */
export function blockLinkLocal(): Promise<unknown> {
  const { ResourceType } = chrome.declarativeNetRequest;
  // Chrome does not ask a proxy script about a URL that spells such an address.
  const addRules = LINK_LOCAL_HOSTS.map((host, index) => ({
    id: index + 1,
    action: { type: 'block' as const },
    condition: { regexFilter: `^[a-z]+://([^/]*@)?${host}[:/]`, resourceTypes: Object.values(ResourceType) },
  }));
  return Promise.all([
    chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds: addRules.map(({ id }) => id), addRules }),
    chrome.proxy.settings.set({ value: { mode: 'pac_script', pacScript: { data: PROXY_SCRIPT, mandatory: true } } }),
  ]);
}
