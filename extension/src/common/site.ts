import { parse } from 'tldts';

// Rules for URLs: which site a URL belongs to, and which hosts are loopback or private.

/** The URL as the browser parses it, if it is http or https. */
export function webUrl(text: string): URL | undefined {
  const url = URL.parse(text);
  return url && (url.protocol === 'http:' || url.protocol === 'https:') ? url : undefined;
}

/**
 * The site that a grant or an identity for this origin covers: its host without `www.`, plus the port for an IP address
 * or localhost. Undefined for a public suffix.
 */
export function siteOf(origin: string): string | undefined {
  const url = webUrl(origin);
  if (!url) return undefined;
  const host = hostOf(url);
  if (isIpAddress(host) || isLocalhost(host)) return `${host}:${portOf(url)}`;
  return [host.replace(/^www\.(?=.*\.)/, ''), host].find((name) => !isPublicSuffix(name));
}

export function siteCovers(site: string, text: string): boolean {
  const url = webUrl(text);
  if (!url) return false;
  const place = /:\d+$/.test(site) ? `${hostOf(url)}:${portOf(url)}` : hostOf(url);
  return place === site || place.endsWith(`.${site}`);
}

/** The first of `origins` whose site covers the URL. */
export function coveringOrigin(origins: readonly string[], url: string): string | undefined {
  return origins.find((origin) => {
    const site = siteOf(origin);
    return site !== undefined && siteCovers(site, url);
  });
}

export function isLoopback(url: URL): boolean {
  const host = hostOf(url);
  const [first] = ipv4Of(host) ?? [];
  return isLocalhost(host) || host === '[::1]' || host === '[::]' || first === 127 || first === 0;
}

/** Whether the host names this machine or a private network. Only the URL is judged: nothing is resolved. */
export function isPrivate(url: URL): boolean {
  const host = hostOf(url);
  const [a, b = 0] = ipv4Of(host) ?? [];
  return (
    isLoopback(url) ||
    a === 10 ||
    (a === 100 && b >= 64 && b < 128) ||
    (a === 169 && b === 254) ||
    (a === 172 && b >= 16 && b < 32) ||
    (a === 192 && b === 168) ||
    /^\[f[c-e][\da-f]{2}:/.test(host)
  );
}

/** Whether both reach the same server, under any of loopback's names. */
export function isSameServer(a: URL, b: URL): boolean {
  return portOf(a) === portOf(b) && (hostOf(a) === hostOf(b) || (isLoopback(a) && isLoopback(b)));
}

function hostOf(url: URL): string {
  return url.hostname.replace(/\.$/, '');
}

function portOf(url: URL): string {
  return url.port || (url.protocol === 'https:' ? '443' : '80');
}

function isLocalhost(host: string): boolean {
  return host === 'localhost' || host.endsWith('.localhost');
}

function isIpAddress(host: string): boolean {
  return host.startsWith('[') || ipv4Of(host) !== undefined;
}

/** The bytes of an IPv4 address, also of one mapped into IPv6. The URL parser has normalised both. */
function ipv4Of(host: string): number[] | undefined {
  if (/^\d+(\.\d+){3}$/.test(host)) return host.split('.').map(Number);
  return /^\[::ffff:([\da-f]+):([\da-f]+)\]$/
    .exec(host)
    ?.slice(1)
    .map((half) => Number.parseInt(half, 16))
    .flatMap((half) => [half >> 8, half & 0xff]);
}

/** A single label that is not on the public suffix list, such as `intranet`, counts as an ordinary host. */
function isPublicSuffix(host: string): boolean {
  const { publicSuffix, isIcann, isPrivate: isListedPrivately } = parse(host, { allowPrivateDomains: true });
  return host === '' || (publicSuffix === host && Boolean(isIcann || isListedPrivately));
}
