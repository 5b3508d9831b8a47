// The keys of one channel: ephemeral ECDH on P-256, then HKDF-SHA-256 to one AES-256-GCM key for each direction.
// HKDF also takes a secret that both ends already share, so whoever is between them cannot pose as either.

import { type Bytes, fromBase64Url, joinPair, toBase64Url } from './bytes';

const CURVE = { name: 'ECDH', namedCurve: 'P-256' };
const LABEL = new TextEncoder().encode('Baton device channel 1');

export type End = 'device' | 'extension';

export interface KeyPair {
  privateKey: CryptoKey;
  publicKey: string;
}

export interface ChannelKeys {
  sending: CryptoKey;
  receiving: CryptoKey;
}

export async function newKeyPair(): Promise<KeyPair> {
  const { privateKey, publicKey } = await crypto.subtle.generateKey(CURVE, false, ['deriveBits']);
  return { privateKey, publicKey: toBase64Url(new Uint8Array(await crypto.subtle.exportKey('raw', publicKey))) };
}

/**
 * The hash of the first two messages, which name the handoff and hold both ends' fresh keys. It is the passkey's
 * challenge, and goes into the channel's keys. Each end computes it from the bytes that it sent and received.
 */
export async function transcriptOf(hello: Bytes, answer: Bytes): Promise<Bytes> {
  return new Uint8Array(await crypto.subtle.digest('SHA-256', joinPair(LABEL, joinPair(hello, answer))));
}

export async function deriveKeys(
  end: End,
  own: KeyPair,
  otherPublicKey: string,
  transcript: Bytes,
  sharedSecret: string,
): Promise<ChannelKeys> {
  const other = await crypto.subtle.importKey('raw', fromBase64Url(otherPublicKey), CURVE, false, []);
  const agreed = await crypto.subtle.deriveBits({ name: 'ECDH', public: other }, own.privateKey, 256);
  const material = await crypto.subtle.importKey('raw', agreed, 'HKDF', false, ['deriveKey']);
  const keyOf = (sender: End, use: 'encrypt' | 'decrypt') => {
    const info = joinPair(new TextEncoder().encode(sender), transcript);
    const hkdf = { name: 'HKDF', hash: 'SHA-256', salt: fromBase64Url(sharedSecret), info };
    return crypto.subtle.deriveKey(hkdf, material, { name: 'AES-GCM', length: 256 }, false, [use]);
  };
  const [sending, receiving] = await Promise.all([
    keyOf(end, 'encrypt'),
    keyOf(end === 'device' ? 'extension' : 'device', 'decrypt'),
  ]);
  return { sending, receiving };
}
