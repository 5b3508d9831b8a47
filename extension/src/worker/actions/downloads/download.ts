import { CommandError } from '../../../protocol/failure';
import type { Download, FileResult } from '../../../protocol/wire';
import { topDocument } from '../../documents';
import { hiddenAt } from '../../state/vault';
import type { Action } from '../action';
import { downloadsOf } from './catcher';
import { downloadError, fetchAsPerson, tooLargeError } from './fetch';
import { maskFile } from './masking';
import { pdfTextOf } from './pdf-text';
import { findDownload } from './store';

const MAX_MASKED_BYTES = 8 * 1024 * 1024;

/** Sends a file to the relay: either a caught download, or a URL fetched with the person's cookies. */
export async function download(action: Action, { downloadId, url, sink }: Download): Promise<FileResult> {
  const { access } = action;
  // A page that was opened at a file's address has its download, and no document.
  const isBlank = url === undefined && action.tab.loads.topUrl === 'about:blank';
  const top = isBlank ? undefined : await action.awaitPage(() => topDocument(access));
  const address = URL.parse(url ?? '', top?.url)?.href ?? '';
  const { name, mediaType, file, site } =
    url === undefined
      ? await loadCaughtDownload(action, downloadId ?? '')
      : { ...(await fetchAsPerson(access, address)), site: address };
  const hidden = await hiddenAt(site, ...(top?.urls ?? []));
  const masked = await maskedCopyOf(file, hidden);
  const [pdfText] = await Promise.all([
    pdfTextOf(file, mediaType, hidden, access.remainingMs()),
    access.sendFile(sink, masked ?? file),
  ]);
  return { name, mediaType: mediaType || 'application/octet-stream', ...(masked && { masked: true }), ...pdfText };
}

async function loadCaughtDownload({ tab, access }: Action, downloadId: string) {
  await downloadsOf(tab).waitUntilStored(downloadId);
  const found = await findDownload(access.pageId, downloadId);
  if (!found) {
    throw new CommandError(
      'invalid_argument',
      'This page has no download with that id. Downloads are kept for an hour, and while their page is open.',
    );
  }
  await access.requireGrant(found.site);
  if (found.fault) throw found.fault === 'too_large' ? tooLargeError() : downloadError('the connection broke off');
  return found;
}

/** A file that has nothing to mask is passed on byte for byte. */
async function maskedCopyOf(file: Blob, hidden: string[]): Promise<Blob | undefined> {
  if (file.size > MAX_MASKED_BYTES) return undefined;
  return maskFile(new Uint8Array(await file.arrayBuffer()), hidden);
}
