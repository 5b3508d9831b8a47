import type { Span } from './spans';

/** Scripts in which a word can follow another with nothing between. */
export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー]/u;
/** So many digits are never part of another number by chance. */
const UNMISTAKABLE_DIGITS = 10;
const SHORTEST_CODE = 6;
const LOOK = 16;

/** Whether a stretch of a text is a whole word or number, or several, and no piece of a longer one. */
export function isWhole(text: string, { start, end }: Span): boolean {
  if (joins(text[start - 1], text[start]) || joins(text[end - 1], text[end])) return false;
  const own = text.slice(start, end);
  if (!/^\d[\d\s-]*$/.test(own) || own.replace(/\D/g, '').length >= UNMISTAKABLE_DIGITS) return true;
  const [before, after] = [text.slice(Math.max(start - LOOK, 0), start), text.slice(end, end + LOOK)];
  if (/\d\.$/.test(before) || /^\.\d/.test(after)) return false;
  // A comma also parts the columns of a CSV file, so it counts only where all else looks like thousands.
  if (own.length === 3 && /(^|[\s\p{Sc}(>])\d{1,3}(,\d{3})*,$/u.test(before) && !/^,(?!\d{3}\b)\S/.test(after))
    return false;
  if (own.length === 3 && !before.endsWith(',') && /^(,\d{3})+(?![\d,])/.test(after)) return false;
  // "739 184" is a code, and "020 739 184 12" a phone number.
  // A shorter number is also a piece where a dash joins it to another, as in a date.
  const [separator] = /[\s-]/.exec(own) ?? (own.length < SHORTEST_CODE ? '-' : '');
  const goesOn = (side: string) => side[0] === separator && /\d/.test(side[1] ?? '');
  return !goesOn(after) && !goesOn(`${before.at(-1)}${before.at(-2)}`);
}

function joins(left = '', right = ''): boolean {
  return /^[\p{L}\p{M}\p{N}]{2}$/u.test(left + right) && !UNSPACED.test(left + right);
}
