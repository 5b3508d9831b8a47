import { mayBePrivate, type RelayNetwork } from '../policy/relay-network';
import { isOffLimits } from '../policy/site-access';
import { isManaged } from './managed';
import { Stored } from './stored';
import { workspaceRules } from './workspace';

const addresses = new Stored<RelayNetwork['addresses']>('local', 'host-addresses', {});
const privateSites = new Stored<string[]>('local', 'private-sites', []);

/** Undefined in a person's own browser. */
export function relayNetwork(): RelayNetwork | undefined {
  return isManaged() ? { addresses: addresses.value, privateSites: privateSites.value } : undefined;
}

/** Whether agents need more than a public site's permission for the URL, or can have none. */
export function isRestricted(url: URL, network = relayNetwork()): boolean {
  return network !== undefined && (mayBePrivate(network, url) || isOffLimits({ ...workspaceRules(), network }, url));
}

/**
 * Notes what the URL's host name resolved to. A restricted address is kept until the browser stops, since a document
 * from there may still be open when the name points elsewhere.
 */
export function recordAddresses(url: URL, found: readonly string[]): void {
  const known = new Map(Object.entries(addresses.value));
  const earlier = known.get(url.hostname) ?? [];
  const all = [...new Set([...earlier, ...found])];
  if (earlier.length > 0 || isRestricted(url, { addresses: { [url.hostname]: all }, privateSites: [] })) {
    known.set(url.hostname, all);
  } else {
    known.delete(url.hostname);
  }
  const next = Object.fromEntries(known);
  if (JSON.stringify(next) !== JSON.stringify(addresses.value)) addresses.set(next);
}

export function keepAddressesOf(origins: readonly string[]): void {
  const hosts = origins.map((origin) => new URL(origin).hostname);
  addresses.set(Object.fromEntries(Object.entries(addresses.value).filter(([host]) => hosts.includes(host))));
}

export function allowAsPrivate(site: string): void {
  if (!privateSites.value.includes(site)) privateSites.update((sites) => sites.push(site));
}
