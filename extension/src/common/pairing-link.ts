import { PAIRING_CODE_PREFIX, PAIRING_LINK_PATH } from '../protocol/rules';
import { isLoopback, webUrl } from './site';

// Parses the link that `baton pair` prints.

export interface PairingLink {
  relayUrl: string;
  code: string;
  loopback: boolean;
  /** Whether the connection would cross a network without TLS. */
  exposed: boolean;
}

export function parsePairingLink(text: string): PairingLink | undefined {
  const url = webUrl(text.trim());
  const [, prefix, code] = url?.pathname.match(`^(.*)${PAIRING_LINK_PATH}(${PAIRING_CODE_PREFIX}[\\w-]+)/?$`) ?? [];
  if (!url || code === undefined) return undefined;
  const loopback = isLoopback(url);
  return { relayUrl: url.origin + prefix, code, loopback, exposed: !loopback && url.protocol === 'http:' };
}
