import { type KnownHosts, mayBePrivate } from '../policy/relay-network';
import { isOffLimits } from '../policy/site-access';
import { isManaged } from './managed';
import { Stored } from './stored';
import { workspaceRules } from './workspace';

const addresses = new Stored<KnownHosts>('local', 'host-addresses', {});

/** Undefined in a person's own browser. */
export function relayNetwork(): KnownHosts | undefined {
  return isManaged() ? addresses.value : undefined;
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
  if (earlier.length > 0 || isRestricted(url, { [url.hostname]: all })) {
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
