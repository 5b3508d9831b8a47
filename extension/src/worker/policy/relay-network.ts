// A managed browser runs on the relay's network, so the addresses of a host name count as well as the name.

import { isPrivate } from '../../common/site';

export interface RelayNetwork {
  /** The addresses of the host names that are not known to be public. An empty list means that none was found. */
  readonly addresses: Readonly<Record<string, readonly string[]>>;
  /** The sites that the person allowed after being told that they are on a private network. */
  readonly privateSites: readonly string[];
}

/**
 * Link-local addresses as a URL spells them, and the clouds' metadata services outside those ranges. Each must be valid
 * in JavaScript and in RE2.
 */
export const LINK_LOCAL_HOSTS = [
  String.raw`169\.254\.\d+\.\d+`,
  String.raw`\[fe[89ab][\da-f]:[\da-f:]*\]`,
  String.raw`\[(::ffff:|64:ff9b::)a9fe:[\da-f]+\]`,
  String.raw`168\.63\.129\.16`,
  String.raw`100\.100\.100\.200`,
  String.raw`\[fd00:ec2::254\]`,
];
export const LINK_LOCAL_HOST = new RegExp(`^(${LINK_LOCAL_HOSTS.join('|')})$`);

/** The URL, and the same URL at each known address of its host. */
export function aliasesOf({ addresses }: Pick<RelayNetwork, 'addresses'>, url: URL): URL[] {
  const known = Object.hasOwn(addresses, url.hostname) ? addresses[url.hostname] : undefined;
  return [url, ...(known ?? []).map((address) => atAddress(url, address))];
}

export function isLinkLocal(network: Pick<RelayNetwork, 'addresses'>, url: URL): boolean {
  return aliasesOf(network, url).some(({ hostname }) => LINK_LOCAL_HOST.test(hostname));
}

/** True also for a name that was not found, since the browser may yet find a private address for it. */
export function mayBePrivate(network: Pick<RelayNetwork, 'addresses'>, url: URL): boolean {
  const aliases = aliasesOf(network, url);
  return aliases.some(isPrivate) || (aliases.length === 1 && Object.hasOwn(network.addresses, url.hostname));
}

function atAddress(url: URL, address: string): URL {
  const alias = new URL(url);
  alias.hostname = address.includes(':') ? `[${address}]` : address;
  return alias;
}
