// Whether what a field holds is the value that it was given.

import { showsDate } from './dates';
import { plain } from './labels';

const FORMATTING = /[\s\p{P}\p{Sc}+]/u;
const SHORTEST_CODE = 6;
const FIGURE = /^-?([\d,]*\.?\d+|[\d.\s]*,\d\d?)$/;
const withoutFormatting = (text: string) => [...text].filter((character) => !FORMATTING.test(character)).join('');

/** Whether a field that holds `held` took `wanted`. A mask may add its formatting, but no meaning may be lost. */
export function took(held: string, wanted: string): boolean {
  if (held === wanted) return true;
  // No mask joins lines.
  if (held.trim().split('\n').length < wanted.trim().split('\n').length) return false;
  if (plain(held) === plain(wanted)) return true;
  if (wanted === '') return withoutFormatting(held) === '' && held.includes('_');
  if (showsDate(held, wanted)) return true;
  const figure = wanted.replace(/\p{Sc}/gu, '').trim();
  if (FIGURE.test(figure) && isAmount(held, figure)) return amountOf(held) === amountOf(figure);
  const [heldCore, wantedCore] = [withoutFormatting(plain(held)), withoutFormatting(plain(wanted))];
  if (wantedCore === '') return false;
  if (/^\d+$/.test(wantedCore)) {
    // Without its dash or slash, a short number is another: 1-5 is not 15.
    if (wantedCore.length < SHORTEST_CODE && held === heldCore && /\d[-/:]\d/.test(wanted)) return false;
    // A telephone mask has the country's code built in.
    const extra = heldCore.length - wantedCore.length;
    return heldCore === wantedCore || (/^\s*\+/.test(held) && extra <= 3 && heldCore.endsWith(wantedCore));
  }
  return heldCore === wantedCore && keepsOrder(plain(held), plain(wanted).replace(/[ -]/g, ''));
}

/** A sign or a fraction on either side makes the digits a quantity, in which a separator has meaning. */
function isAmount(held: string, wanted: string): boolean {
  return /^-|\.|,\d\d?$/.test(wanted) || /^[^\d]*[\d,\s]+\.\d\d?[^\d]*$|^[^\d]*[\d.\s]+,\d\d?[^\d]*$|^-/.test(held);
}

function amountOf(text: string): number {
  const digits = text.replace(/[^\d.,-]/g, '');
  const hasDecimalComma = /,\d\d?$/.test(digits);
  const number = hasDecimalComma ? digits.replaceAll('.', '').replace(',', '.') : digits.replaceAll(',', '');
  return number === '' ? Number.NaN : Number(number);
}

function keepsOrder(held: string, wanted: string): boolean {
  let from = 0;
  return [...wanted].every((character) => {
    from = held.indexOf(character, from) + 1;
    return from > 0;
  });
}

/** A text with its line breaks as fields keep them. */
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

/** The first line in which a text differs from the wanted one, counted from 1. It has no text if it is missing. */
export function firstDifference(held: string, wanted: string): { number: number; text?: string } | undefined {
  if (held === wanted) return undefined;
  const [lines, wantedLines] = [held.split('\n'), wanted.split('\n')];
  const index = lines.findIndex((line, i) => line !== wantedLines[i]);
  return index < 0 ? { number: lines.length + 1 } : { number: index + 1, text: lines[index] };
}

/** Unlike `Number`, this does not take a blank for 0. */
export function numberIn(text: string | null): number | undefined {
  return text?.trim() && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

/** Whether a slider or spin button that holds `held` took `wanted`. An empty one holds no number. */
export function tookNumber(held: string, wanted: string): boolean {
  const number = numberIn(wanted);
  return number === undefined ? held.trim() === wanted.trim() : numberIn(held) === number;
}
