const MAX_NAME_LENGTH = 200;

const SUFFIXES: Record<string, string> = {
  'application/pdf': '.pdf',
  'application/json': '.json',
  'application/zip': '.zip',
  'text/csv': '.csv',
  'text/html': '.html',
  'text/plain': '.txt',
};

/** The types that Chrome shows in a tab rather than saves. A PDF is left out: its viewer detaches the debugger. */
const DISPLAYED_TYPES =
  /^(text\/(?!csv|tab-separated|calendar|vcard|x-vcard|rtf)|image\/|audio\/|video\/|multipart\/x-mixed|application\/(json|xml|(x-)?javascript|[\w.-]+\+(json|xml))$|$)/;

export function mediaTypeOf(headers: Headers): string {
  return headers.get('content-type')?.split(/[;,]/)[0]?.trim().toLowerCase() ?? '';
}

/** Whether a response to a navigation is a file rather than a page. */
export function isFile(headers: Headers): boolean {
  return (
    /^\s*attachment/i.test(headers.get('content-disposition') ?? '') || !DISPLAYED_TYPES.test(mediaTypeOf(headers))
  );
}

/** The file name from the server, otherwise from the page, otherwise from the URL. Never a path. */
export function fileNameOf(headers: Headers, url: string, nameFromPage = ''): string {
  const inAddress = /^https?:/.test(url) ? decodeOr(URL.parse(url)?.pathname.split('/').at(-1) ?? '') : '';
  const given = [dispositionName(headers.get('content-disposition') ?? ''), nameFromPage].map(sanitize).find(Boolean);
  const name = given ?? (sanitize(inAddress) || 'download');
  return given || name.includes('.') ? name : name + (SUFFIXES[mediaTypeOf(headers)] ?? '');
}

function dispositionName(disposition: string): string {
  const extended = /filename\*\s*=\s*"?[\w-]*'[\w-]*'([^;"]+)/i.exec(disposition)?.[1];
  if (extended) return decodeOr(extended);
  const [, quoted, bare = ''] = /filename\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^;]*))/i.exec(disposition) ?? [];
  // Servers send UTF-8 here although the header is defined as Latin-1.
  const plain = quoted?.replace(/\\(["\\])/g, '$1') ?? bare;
  const escaped = plain.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`);
  return decodeOr(escaped, plain);
}

function decodeOr(text: string, fallback = text): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return fallback;
  }
}

function sanitize(name: string): string {
  const last = name.split(/[/\\]/).at(-1) ?? '';
  return last
    .replace(/[\p{Cc}\p{Cf}]/gu, '')
    .slice(-MAX_NAME_LENGTH)
    .toWellFormed()
    .replace(/^[\s.]+|\s+$/g, '');
}
