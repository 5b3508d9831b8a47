import { isPrivate, webUrl } from '../../common/site';
import { withTimeout } from '../../common/timeout';
import type { HostAddresses } from '../../protocol/wire';
import { isManaged } from '../state/managed';
import { recordAddresses } from '../state/relay-network';
import { send } from './connection';

// An extension cannot resolve a name, so a managed browser asks its relay, which is on the same machine. An
// IP address is sent too, since it may be one of that machine's.

const ANSWER_TIMEOUT_MS = 6_000;
const CACHE_TTL_MS = 30_000;

/** By host name. */
const lookups = new Map<string, PromiseWithResolvers<string[]>>();

/** In a managed browser, resolves once the site rules know the addresses of the URL's host. */
export async function lookUpHost(text: string): Promise<void> {
  const url = isManaged() ? webUrl(text) : undefined;
  if (!url || isPrivate(url)) return;
  const host = url.hostname;
  const lookup = lookups.get(host) ?? Promise.withResolvers<string[]>();
  if (!lookups.has(host)) {
    lookups.set(host, lookup);
    setTimeout(() => lookups.get(host) === lookup && lookups.delete(host), CACHE_TTL_MS);
    send({ type: 'look_up_host', host });
  }
  const found = (await withTimeout(lookup.promise, ANSWER_TIMEOUT_MS)) ?? [];
  if (found.length === 0) lookups.delete(host);
  recordAddresses(url, found);
}

export function onHostAddresses({ host, addresses }: HostAddresses): void {
  lookups.get(host)?.resolve(addresses);
}
