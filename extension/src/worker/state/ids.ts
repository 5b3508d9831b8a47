const ALPHABET = 'abcdefghijkmnpqrstuvwxyz23456789';

/** A random id of five bits a character. Agents repeat page ids in every call, so those stay short. */
export function randomId(prefix: string, length: number): string {
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return prefix + Array.from(bytes, (byte) => ALPHABET[byte % ALPHABET.length]).join('');
}
