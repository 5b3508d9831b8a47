/**
 * The http(s) address whose grant a document stands under, or nothing for one that is never entered.
 * A blank or srcdoc document stands under the origin that it inherited, and a blob under its maker's.
 */
export function siteOf(documentUrl: string, inheritedOrigin?: string): string | undefined {
  const url = URL.parse(documentUrl);
  switch (url?.protocol) {
    case 'http:':
    case 'https:':
      return url.href;
    case 'blob:':
      return siteOf(url.origin);
    case 'about:':
      return inheritedOrigin && ['blank', 'srcdoc'].includes(url.pathname) ? siteOf(inheritedOrigin) : undefined;
    default:
      return undefined;
  }
}

/** All that may be told of an address outside the identity. One without an origin tells its scheme alone. */
export function originOf(address: string): string {
  const url = URL.parse(address);
  if (!url || url.href === 'about:blank') return 'about:blank';
  return /^https?:/.test(url.origin) ? url.origin : url.protocol;
}
