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
  const host = url.hostname;
  const earlier = Object.hasOwn(addresses.value, host) ? addresses.value[host] : undefined;
  const all = [...new Set([...(earlier ?? []), ...found])];
  if (all.length === earlier?.length) return;
  if (earlier?.length || isRestricted(url, { [host]: all })) {
    addresses.set({ ...addresses.value, [host]: all });
  } else if (earlier) {
    const { [host]: _, ...others } = addresses.value;
    addresses.set(others);
  }
}

export function keepAddressesOf(origins: readonly string[]): void {
  const hosts = origins.map((origin) => new URL(origin).hostname);
  addresses.set(Object.fromEntries(Object.entries(addresses.value).filter(([host]) => hosts.includes(host))));
}
