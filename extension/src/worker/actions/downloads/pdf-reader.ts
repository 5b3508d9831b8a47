import { withTimeout } from '../../../common/timeout';
import type { PdfContent, PdfRequest } from '../../../protocol/pdf';

/** The service worker's global. Tests compile this file with the DOM's types, which lack it. */
declare const clients: {
  matchAll(options: object): Promise<{ url: string; postMessage(message: PdfRequest, ports: MessagePort[]): void }[]>;
};

const HOST = 'pdf-host.html';
/** The reader stops between pages at this share of the time, so that it can answer with what it has. */
const READING_SHARE = 0.6;

/** An extension has at most one offscreen document. */
let queue: Promise<unknown> = Promise.resolve();

/** Reads a PDF in a process that is started for it, and ended afterwards or at the timeout. Never rejects. */
export async function readPdf(request: PdfRequest): Promise<PdfContent> {
  const stopAt = performance.now() + request.timeoutMs;
  const read = queue.then(() => readInHost(request, stopAt)).catch(console.error);
  queue = read.then(closeHost);
  return (await withTimeout(read, request.timeoutMs)) ?? { kind: 'too_complex' };
}

async function readInHost(request: PdfRequest, stopAt: number): Promise<PdfContent | undefined> {
  // An earlier worker may have left one.
  await closeHost();
  await chrome.offscreen.createDocument({
    url: HOST,
    reasons: ['IFRAME_SCRIPTING'],
    justification: 'Reads the text of a PDF in a sandboxed frame.',
  });
  const pages = await clients.matchAll({ includeUncontrolled: true });
  const { port1, port2 } = new MessageChannel();
  const answer = new Promise<PdfContent>((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
  const remainingMs = stopAt - performance.now();
  const host = pages.find(({ url }) => url === chrome.runtime.getURL(HOST));
  host?.postMessage({ ...request, timeoutMs: remainingMs * READING_SHARE }, [port2]);
  return withTimeout(answer, remainingMs).finally(() => port1.close());
}

function closeHost(): Promise<void> {
  return chrome.offscreen.closeDocument().catch(() => {}); // There is none.
}
