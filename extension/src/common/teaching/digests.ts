import type { Digest } from '../../protocol/teaching';
import { hashOf } from '../hash';
import { MIN_ECHO_LENGTH } from '../secrets/echoes';
import { decodePercents } from '../secrets/escapes';

// Lets the worker mask a password or a user name on later pages, although the value never leaves its own page.

const WORD = /[\p{L}\p{M}\p{N}]+/gu;

/** Letter case, accents and punctuation do not count. A value that is too short to search for has no digest. */
export function digestOf(value: string): Digest | undefined {
  const letters = fold(value);
  return letters.length < MIN_ECHO_LENGTH ? undefined : { length: letters.length, hash: hashOf(letters) };
}

/** The runs of whole words in a text or a URL that have one of the digests. */
export function valuesIn(text: string, digests: readonly Digest[]): string[] {
  const longest = Math.max(0, ...digests.map(({ length }) => length));
  const decoded = decodeRuns(decodeRuns(text));
  const words = [...decoded.matchAll(WORD)];
  const found: string[] = [];
  for (const [start, first] of words.entries()) {
    let letters = '';
    for (const word of words.slice(start, start + longest)) {
      letters += fold(word[0]);
      if (letters.length > longest) break;
      if (digests.some(({ length, hash }) => length === letters.length && hash === hashOf(letters)))
        found.push(decoded.slice(first.index, word.index + word[0].length));
    }
  }
  return found;
}

function decodeRuns(text: string): string {
  return text.replace(/(%[\da-f]{2})+/gi, decodePercents);
}

function fold(text: string): string {
  return text
    .toLowerCase()
    .normalize('NFD')
    .replace(/[^\p{L}\p{N}]/gu, '');
}
