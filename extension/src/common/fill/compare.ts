// Compares the value that a field holds with the value that it was given.

import { showsDate } from './dates';
import { normalizeLabel } from './labels';

const FORMATTING = /[\s\p{P}\p{Sc}+]/u;
const MIN_CODE_LENGTH = 6;
const AMOUNT = /^-?([\d,]*\.?\d+|[\d.\s]*,\d\d?)$/;
const withoutFormatting = (text: string) => [...text].filter((character) => !FORMATTING.test(character)).join('');

/**
 * Whether `held` is an acceptable form of `wanted`. An input mask may add formatting, but must not change the meaning.
 */
export function holdsValue(held: string, wanted: string): boolean {
  if (held === wanted) return true;
  // Formatting never joins lines, so fewer lines mean that text was lost.
  if (held.trim().split('\n').length < wanted.trim().split('\n').length) return false;
  if (normalizeLabel(held) === normalizeLabel(wanted)) return true;
  if (wanted === '') return withoutFormatting(held) === '' && held.includes('_');
  if (showsDate(held, wanted)) return true;
  const amount = wanted.replace(/\p{Sc}/gu, '').trim();
  if (AMOUNT.test(amount) && isAmount(held, amount)) return amountOf(held) === amountOf(amount);
  const [heldCore, wantedCore] = [withoutFormatting(normalizeLabel(held)), withoutFormatting(normalizeLabel(wanted))];
  if (wantedCore === '') return false;
  if (/^\d+$/.test(wantedCore)) {
    // A short number changes its meaning without its dash or slash: 1-5 is not 15.
    if (wantedCore.length < MIN_CODE_LENGTH && held === heldCore && /\d[-/:]\d/.test(wanted)) return false;
    // A phone number's input mask may add the country code.
    const extra = heldCore.length - wantedCore.length;
    return heldCore === wantedCore || (/^\s*\+/.test(held) && extra <= 3 && heldCore.endsWith(wantedCore));
  }
  return heldCore === wantedCore && containsInOrder(normalizeLabel(held), normalizeLabel(wanted).replace(/[ -]/g, ''));
}

/** Whether either text has a sign or a fraction. The digits are then a quantity, in which separators matter. */
function isAmount(held: string, wanted: string): boolean {
  return /^-|\.|,\d\d?$/.test(wanted) || /^[^\d]*[\d,\s]+\.\d\d?[^\d]*$|^[^\d]*[\d.\s]+,\d\d?[^\d]*$|^-/.test(held);
}

function amountOf(text: string): number {
  const digits = text.replace(/[^\d.,-]/g, '');
  const hasDecimalComma = /,\d\d?$/.test(digits);
  const number = hasDecimalComma ? digits.replaceAll('.', '').replace(',', '.') : digits.replaceAll(',', '');
  return number === '' ? Number.NaN : Number(number);
}

function containsInOrder(held: string, wanted: string): boolean {
  let from = 0;
  return [...wanted].every((character) => {
    from = held.indexOf(character, from) + 1;
    return from > 0;
  });
}

/** Converts line breaks to `\n`, as fields do. */
export const withLineFeeds = (text: string) => text.replace(/\r\n?/g, '\n');

/** Whether two texts have the same words in the same order, whatever white space is between them. */
export function hasSameWords(held: string, wanted: string): boolean {
  const words = (text: string) =>
    text
      .normalize()
      .replace(/[\u200b\ufeff]/g, '')
      .replace(/\s+/g, ' ')
      .trim();
  return words(held) === words(wanted);
}

/** The first line of `held` that differs from `wanted`, counted from 1. `text` is absent if the line is missing. */
export function firstDifference(held: string, wanted: string): { number: number; text?: string } | undefined {
  if (held === wanted) return undefined;
  const [lines, wantedLines] = [held.split('\n'), wanted.split('\n')];
  const index = lines.findIndex((line, i) => line !== wantedLines[i]);
  return index < 0 ? { number: lines.length + 1 } : { number: index + 1, text: lines[index] };
}

/** Parses a number. Unlike `Number`, returns undefined for blank text instead of 0. */
export function numberIn(text: string | null): number | undefined {
  return text?.trim() && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

/** Whether a slider's or spin button's value `held` equals `wanted`. An empty value does not equal 0. */
export function holdsNumber(held: string, wanted: string): boolean {
  const number = numberIn(wanted);
  return number === undefined ? held.trim() === wanted.trim() : numberIn(held) === number;
}
