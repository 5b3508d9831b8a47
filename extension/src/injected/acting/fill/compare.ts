import { showsDate } from './dates';

const FORMATTING = /[\s\p{P}\p{Sc}+]/u;
const FIGURE = /^-?([\d,]*\.?\d+|[\d.\s]*,\d\d?)$/;
const withoutFormatting = (text: string) => [...text].filter((character) => !FORMATTING.test(character)).join('');

/** A label as it is compared: without regard to case, spacing or how accents are encoded. */
export function plain(text: string): string {
  return text
    .normalize('NFC')
    .replace(/[\s\u200b\ufeff]+/g, ' ')
    .trim()
    .toLowerCase();
}

/** Whether a field that holds `held` took `wanted`. A mask may add its formatting, but no meaning may be lost. */
export function took(held: string, wanted: string): boolean {
  if (plain(held) === plain(wanted)) return true;
  if (wanted === '') return withoutFormatting(held) === '' && held.includes('_');
  if (showsDate(held, wanted)) return true;
  const figure = wanted.replace(/\p{Sc}/gu, '').trim();
  if (FIGURE.test(figure) && isAmount(held, figure)) return amountOf(held) === amountOf(figure);
  const [heldCore, wantedCore] = [withoutFormatting(plain(held)), withoutFormatting(plain(wanted))];
  if (wantedCore === '') return false;
  if (/^\d+$/.test(wantedCore)) {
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

/**
 * The one item with that label. Failing that, the only one whose label starts with it as whole words, a flag or
 * symbol aside. Words before it would make it another thing: "West Virginia", "Not available".
 */
export function bestMatch<T>(items: readonly T[], labelsOf: (item: T) => string[], wanted: string): T | undefined {
  const sought = plain(wanted);
  const labelled = items.map((item) => ({ item, labels: labelsOf(item).map(plain) }));
  for (let rank = 0; labelled.some(({ labels }) => rank < labels.length); rank++) {
    const exact = labelled.find(({ labels }) => labels[rank] === sought);
    if (exact) return exact.item;
  }
  const words = (text: string) => ` ${text.replace(/(?!(?<=\d)[.,]\d)[^\p{L}\p{N}]+/gu, ' ').trim()} `;
  if (words(sought).trim() === '') return undefined;
  const partial = labelled.filter(({ labels: [label = ''] }) => words(label).startsWith(words(sought)));
  return partial.length === 1 ? partial[0]?.item : undefined;
}

/** Whether an option offers to make a new one of the typed text, as `Create "urgent"` does. */
export function offersToCreate(label: string, wanted: string): boolean {
  return /^(?:create|add|use|new)\b[^"“']*["“'](.*)["”']$/.exec(plain(label))?.[1] === plain(wanted);
}

/** What the reply says of a choice whose label is not the value that was asked for. */
export function notesOnChoice(label: string, wanted: string): string[] {
  return wanted === '' || plain(label) === plain(wanted) ? [] : [`The option chosen is ${JSON.stringify(label)}.`];
}

export function parseSwitch(value: string): boolean | undefined {
  if (/^(true|on|yes|checked|1)$/i.test(value.trim())) return true;
  return /^(false|off|no|unchecked|0)$/i.test(value.trim()) ? false : undefined;
}
