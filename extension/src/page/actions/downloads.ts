import { toBase64 } from '../../common/base64';
import { CommandError } from '../../protocol/failure';
import type { MadeFile, Offers } from '../../protocol/page-calls/actions';

/** An export can take a while to be put together after the click that asked for it. */
const CATCHING_MS = 60_000;

let catching: AbortController | undefined;
let untaken: Promise<MadeFile | undefined>[] = [];
let nextId = 0;
const blobs = new Map<number, Blob>();
let linkName = '';
let linksFollowed = 0;

/** Catches the downloads that never touch the network, from now until a while after `action` aborts. */
export function catchDownloads(action: AbortSignal): void {
  stopCatchingDownloads();
  const current = new AbortController();
  catching = current;
  action.addEventListener('abort', () => setTimeout(() => current.abort(), CATCHING_MS));
  navigation.addEventListener('navigate', catchDownload, { signal: current.signal });
}

export function stopCatchingDownloads(): void {
  catching?.abort();
}

function catchDownload(event: NavigateEvent): void {
  const { downloadRequest: name, destination } = event;
  if (name === null) return;
  if (/^https?:/.test(destination.url)) {
    linkName = name;
    linksFollowed++;
    return;
  }
  event.preventDefault();
  // The page may revoke the URL as soon as this returns. A fetch that has begun keeps the blob.
  const caught = fetch(destination.url).then(async (response) => {
    const blob = await response.blob();
    const id = nextId++;
    blobs.set(id, blob);
    return { id, name, mediaType: blob.type, size: blob.size };
  });
  untaken.push(caught.catch(() => undefined));
}

/** The files made since the last call, and how many links with a `download` attribute were followed. */
export async function takeOffers(): Promise<Offers> {
  const [made, links] = [untaken, linksFollowed];
  untaken = [];
  linksFollowed = 0;
  return { files: (await Promise.all(made)).filter((file) => file !== undefined), links };
}

/** The name that the last such link gave its file. Only the page knows it. */
export function takeLinkName(): string {
  const name = linkName;
  linkName = '';
  return name;
}

/** A part of a made file, as base64. The part that reaches its end also releases it. */
export function readMadeFile(id: number, start: number, end: number): Promise<string> {
  const blob = blobs.get(id);
  if (!blob) throw new CommandError('stale_ref', 'The page no longer has the file that it made.');
  if (end >= blob.size) blobs.delete(id);
  return toBase64(blob.slice(start, end));
}
