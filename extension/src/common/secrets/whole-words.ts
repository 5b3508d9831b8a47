import type { Span } from './spans';

// Checks word and number boundaries, so that a secret is not masked inside a longer word or number.

/** Scripts that are written without spaces between words. */
export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー]/u;
/** A match of this many digits is never part of another number by chance. */
const UNMISTAKABLE_DIGITS = 10;
const MIN_CODE_LENGTH = 6;
const CONTEXT_LENGTH = 16;

/** Whether a span covers only whole words or numbers. */
export function isWhole(text: string, { start, end }: Span): boolean {
  if (areInSameWord(text[start - 1], text[start]) || areInSameWord(text[end - 1], text[end])) return false;
  const matched = text.slice(start, end);
  if (!/^\d[\d\s-]*$/.test(matched) || matched.replace(/\D/g, '').length >= UNMISTAKABLE_DIGITS) return true;
  const [before, after] = [
    text.slice(Math.max(start - CONTEXT_LENGTH, 0), start),
    text.slice(end, end + CONTEXT_LENGTH),
  ];
  if (/\d\.$/.test(before) || /^\.\d/.test(after)) return false;
  // A comma also separates CSV columns, so it joins digits only where it looks like a thousands separator.
  if (matched.length === 3 && /(^|[\s\p{Sc}(>])\d{1,3}(,\d{3})*,$/u.test(before) && !/^,(?!\d{3}\b)\S/.test(after))
    return false;
  if (matched.length === 3 && !before.endsWith(',') && /^(,\d{3})+(?![\d,])/.test(after)) return false;
  // "739 184" is a code, but not inside the phone number "020 739 184 12". A shorter number is also not whole if a dash
  // joins it to another, as in a date.
  const [separator] = /[\s-]/.exec(matched) ?? (matched.length < MIN_CODE_LENGTH ? '-' : '');
  const continuesNumber = (side: string) => side[0] === separator && /\d/.test(side[1] ?? '');
  return !continuesNumber(after) && !continuesNumber(`${before.at(-1)}${before.at(-2)}`);
}

function areInSameWord(left = '', right = ''): boolean {
  return /^[\p{L}\p{M}\p{N}]{2}$/u.test(left + right) && !UNSPACED.test(left + right);
}
