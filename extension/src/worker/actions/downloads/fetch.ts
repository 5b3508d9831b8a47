import { grantUrlOf, originOf } from '../../../common/document-url';
import { CommandError } from '../../../protocol/failure';
import { MAX_FILE_BYTES } from '../../../protocol/wire';
import type { PageAccess } from '../../documents/page-access';
import { onWebRequest } from '../../driver/web-requests';
import { fileNameOf, mediaTypeOf } from './name';

const MAX_REDIRECTS = 10;
/** Chrome tells its listeners of a response a moment before or after `fetch` resolves. */
const LOCATION_TIMEOUT_MS = 2000;

export const tooLargeError = () =>
  new CommandError(
    'too_large',
    `The file is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB. Ask the person to download it.`,
  );

/** Fetches with the person's cookies. Each hop must be within the identity and granted before it is asked for. */
export async function fetchAsPerson(
  access: PageAccess,
  first: string,
): Promise<{ name: string; mediaType: string; file: Blob }> {
  let url = first;
  for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
    await requireAllowed(access, url, hop > 0);
    const { response, location } = await fetchOne(access, url);
    if (location !== undefined) {
      url = URL.parse(location, url)?.href ?? '';
      continue;
    }
    if (!response.ok) throw downloadError(`the server answered with status ${response.status}`);
    return {
      name: fileNameOf(response.headers, url),
      mediaType: mediaTypeOf(response.headers),
      file: await readBody(response),
    };
  }
  throw downloadError('it redirects in a loop');
}

async function requireAllowed(access: PageAccess, url: string, isRedirect: boolean): Promise<void> {
  if (grantUrlOf(url) !== url)
    throw new CommandError('url_not_allowed', 'Only http and https addresses can be downloaded.');
  if (!access.covers(url)) {
    const where = `${isRedirect ? 'redirects to' : 'is at'} ${originOf(url)}`;
    throw new CommandError(
      'outside_identity',
      `The file ${where}, which the page's identity does not cover. If the page links to it, click the link.`,
    );
  }
  await access.requireGrant(url);
}

/** `fetch` hides the target of a redirect that it does not follow, so this reads it from webRequest. */
async function fetchOne(access: PageAccess, url: string): Promise<{ response: Response; location?: string }> {
  const address = url.split('#')[0];
  const { promise: location, resolve } = Promise.withResolvers<string | undefined>();
  const isOurs = (details: { url: string; initiator?: string }) =>
    details.url === address && details.initiator === self.origin;
  const done = new AbortController();
  const withoutTab = { tabId: chrome.tabs.TAB_ID_NONE };
  onWebRequest('onHeadersReceived', withoutTab, done.signal, (details) => {
    if (isOurs(details)) resolve(details.responseHeaders?.find(({ name }) => /^location$/i.test(name))?.value);
  });
  // Chrome also redirects by itself, from http to https.
  onWebRequest(
    'onBeforeRedirect',
    withoutTab,
    done.signal,
    (details) => isOurs(details) && resolve(details.redirectUrl),
  );
  try {
    // Listeners are added asynchronously, and calls to the browser are answered in order.
    await chrome.runtime.getPlatformInfo();
    const options = { credentials: 'include', redirect: 'manual', cache: 'no-store', signal: access.signal } as const;
    const response = await fetch(address ?? url, options).catch((error) => {
      throw error instanceof CommandError ? error : downloadError('the server could not be reached');
    });
    if (response.type !== 'opaqueredirect') return { response };
    setTimeout(resolve, LOCATION_TIMEOUT_MS);
    const next = await location;
    if (next === undefined) throw downloadError('it redirects to an address that the browser does not tell');
    return { response, location: next };
  } finally {
    done.abort();
  }
}

async function readBody(response: Response): Promise<Blob> {
  let size = 0;
  if (Number(response.headers.get('content-length')) > MAX_FILE_BYTES) throw tooLargeError();
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_FILE_BYTES) controller.error(tooLargeError());
      else controller.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(bounded)).blob().catch(() => {
    throw size > MAX_FILE_BYTES ? tooLargeError() : downloadError('the connection broke off');
  });
}

export const downloadError = (cause: string) =>
  new CommandError('navigation_failed', `The file could not be downloaded: ${cause}.`);
