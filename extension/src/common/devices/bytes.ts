import { fromBase64 } from '../base64';

// Conversions for the channel between a device and the extension. They use only what phones' browsers have too.

export type Bytes = Uint8Array<ArrayBuffer>;

const SECRET_BYTES = 32;

export function toBase64Url(bytes: Uint8Array): string {
  const base64 = btoa(String.fromCharCode(...bytes));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export function fromBase64Url(text: string): Bytes {
  return fromBase64(text.replaceAll('-', '+').replaceAll('_', '/'));
}

export function randomSecret(): string {
  return toBase64Url(crypto.getRandomValues(new Uint8Array(SECRET_BYTES)));
}

export function encodeJson(value: unknown): Bytes {
  return new TextEncoder().encode(JSON.stringify(value));
}

export function decodeJson(bytes: Uint8Array): unknown {
  return JSON.parse(new TextDecoder().decode(bytes));
}

/** Joins two byte strings behind the length of the first, so that `splitPair` can part them again. */
export function joinPair(first: Uint8Array, second: Uint8Array): Bytes {
  const pair = new Uint8Array(4 + first.length + second.length);
  new DataView(pair.buffer).setUint32(0, first.length);
  pair.set(first, 4);
  pair.set(second, 4 + first.length);
  return pair;
}

export function splitPair(pair: Bytes): [Bytes, Bytes] {
  const end = 4 + new DataView(pair.buffer, pair.byteOffset).getUint32(0);
  return [pair.subarray(4, end), pair.subarray(end)];
}
