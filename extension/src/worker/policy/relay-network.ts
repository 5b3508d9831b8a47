// A managed browser runs on the relay's network, so the addresses of a host name count as well as the name.

import { isPrivate } from '../../common/site';

/** The addresses of the hosts that are not known to be public. An empty list means that none was found. */
export type KnownHosts = Readonly<Record<string, readonly string[]>>;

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
export function aliasesOf(addresses: KnownHosts, url: URL): URL[] {
  const known = Object.hasOwn(addresses, url.hostname) ? addresses[url.hostname] : undefined;
  return [url, ...(known ?? []).map((address) => atAddress(url, address))];
}

export function isLinkLocal(addresses: KnownHosts, url: URL): boolean {
  return aliasesOf(addresses, url).some(({ hostname }) => LINK_LOCAL_HOST.test(hostname));
}

/** True also for a name that was not found, since the browser may yet find a private address for it. */
export function mayBePrivate(addresses: KnownHosts, url: URL): boolean {
  const aliases = aliasesOf(addresses, url);
  return aliases.some(isPrivate) || (aliases.length === 1 && Object.hasOwn(addresses, url.hostname));
}

function atAddress(url: URL, address: string): URL {
  const alias = new URL(url);
  alias.hostname = address.includes(':') ? `[${address}]` : address;
  return alias;
}
