import { fromBase64 } from './base64';

/** Chrome's JPEGs give their size after a colour profile and two small tables. A multiple of four. */
const HEADER_CHARACTERS = 4096;
const BASELINE_FRAME_MARKER = 0xffc0;

/** A baseline JPEG's size, read from its header, which is much quicker than decoding it. */
export function jpegSize(base64: string): { width: number; height: number } | undefined {
  const header = new DataView(fromBase64(base64.slice(0, HEADER_CHARACTERS)).buffer);
  // After the first marker, each segment is a marker and a length.
  for (let at = 2; at + 9 <= header.byteLength; at += 2 + header.getUint16(at + 2)) {
    if (header.getUint16(at) === BASELINE_FRAME_MARKER)
      return { height: header.getUint16(at + 5), width: header.getUint16(at + 7) };
  }
  return undefined;
}
