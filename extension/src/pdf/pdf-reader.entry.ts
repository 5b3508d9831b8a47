// Reads PDFs in a sandboxed page: in a process of its own, without the network or the extension's rights.
import type { PdfRequest } from '../protocol/pdf';
import { readPdf } from './read-pdf';

/** A small PDF can unpack to gigabytes. */
const MAX_ARRAY_BYTES = 128 * 1024 * 1024;

let wasRefusedMemory = false;
// Without DecompressionStream, PDF.js unpacks each stream into one growing Uint8Array.
Reflect.deleteProperty(globalThis, 'DecompressionStream');
globalThis.Uint8Array = new Proxy(Uint8Array, {
  construct(target, args) {
    if (typeof args[0] !== 'number' || args[0] <= MAX_ARRAY_BYTES) return Reflect.construct(target, args);
    wasRefusedMemory = true;
    throw new RangeError('The PDF needs too much memory');
  },
});

addEventListener('message', async ({ data, ports: [port] }: MessageEvent<PdfRequest>) => {
  const content = await readPdf(data);
  // PDF.js skips a stream that fails, so the text would lack a part unnoticed.
  port?.postMessage(wasRefusedMemory ? { kind: 'too_complex' } : content);
});
