import { toBase64 } from '../../common/base64';
import { CommandError } from '../../protocol/failure';
import type { GeneratedFile, PageDownloads } from '../../protocol/page-calls/actions';

// Intercepts the downloads that a page generates itself (blob: and data: URLs), and keeps them for the worker.

/** How long interception lasts after the action, since building an export can take a while. */
const INTERCEPT_TTL_MS = 60_000;

let interception: AbortController | undefined;
let unreportedFiles: Promise<GeneratedFile | undefined>[] = [];
let nextId = 0;
const blobs = new Map<number, Blob>();
let linkName = '';
let linksFollowed = 0;

/** Intercepts downloads that do not use the network, from now until a while after `action` aborts. */
export function catchDownloads(action: AbortSignal): void {
  stopCatchingDownloads();
  const current = new AbortController();
  interception = current;
  action.addEventListener('abort', () => setTimeout(() => current.abort(), INTERCEPT_TTL_MS));
  navigation.addEventListener('navigate', catchDownload, { signal: current.signal });
}

export function stopCatchingDownloads(): void {
  interception?.abort();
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
  // The page may revoke the URL as soon as this returns. A fetch that has started keeps the blob alive.
  const caught = fetch(destination.url).then(async (response) => {
    const blob = await response.blob();
    const id = nextId++;
    blobs.set(id, blob);
    return { id, name, mediaType: blob.type, size: blob.size };
  });
  unreportedFiles.push(caught.catch(() => undefined));
}

/** The files generated since the last call, and how many links with a `download` attribute were followed. */
export async function takeDownloads(): Promise<PageDownloads> {
  const [made, links] = [unreportedFiles, linksFollowed];
  unreportedFiles = [];
  linksFollowed = 0;
  return { files: (await Promise.all(made)).filter((file) => file !== undefined), links };
}

/** The file name in the `download` attribute of the last link followed. The worker cannot see it otherwise. */
export function takeLinkName(): string {
  const name = linkName;
  linkName = '';
  return name;
}

/** Reads a part of a generated file as base64. Reading the last part releases the file. */
export function readGeneratedFile(id: number, start: number, end: number): Promise<string> {
  const blob = blobs.get(id);
  if (!blob) throw new CommandError('stale_ref', 'The page no longer has the file that it made.');
  if (end >= blob.size) blobs.delete(id);
  return toBase64(blob.slice(start, end));
}
