// Maps a document's URL to the URL that permissions are checked against, and to an origin that is safe to report.

/**
 * The http(s) URL whose grant applies to a document, or undefined if agents may never access the document. A blank or
 * srcdoc document uses the origin that it inherited, and a blob uses its creator's origin.
 */
export function grantUrlOf(documentUrl: string, inheritedOrigin?: string): string | undefined {
  const url = URL.parse(documentUrl);
  switch (url?.protocol) {
    case 'http:':
    case 'https:':
      return url.href;
    case 'blob:':
      return grantUrlOf(url.origin);
    case 'about:':
      return inheritedOrigin && ['blank', 'srcdoc'].includes(url.pathname) ? grantUrlOf(inheritedOrigin) : undefined;
    default:
      return undefined;
  }
}

/** The origin of a URL, or only its scheme if it has none. Agents learn no more of a URL outside their identity. */
export function originOf(address: string): string {
  const url = URL.parse(address);
  if (!url || url.href === 'about:blank') return 'about:blank';
  return /^https?:/.test(url.origin) ? url.origin : url.protocol;
}
