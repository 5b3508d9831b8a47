// A value that a page spreads over several short fields: a card number in four, a code in two, a phone number in three.

import { isCardNumber } from '../../common/secrets/cards';
import { perTask } from './cache-per-task';
import { cluesOf } from './clues';
import { boxesWith } from './code-boxes';
import { parentOf, textInputs } from './controls';
import { kindOf, type SecretKind } from './kind';
import * as words from './vocabulary';

const LONGEST_PART = 6;
const MOST_PARTS = 8;
const WIDEST_PART_PX = 100;

export interface Parts {
  readonly fields: HTMLInputElement[];
  /** The secret that they make together, if that can be told. */
  readonly kind: SecretKind | undefined;
}

/** The short fields that stand in a row with this one. */
export function partsWith(field: Element): Parts | undefined {
  if (!(field instanceof HTMLInputElement) || !mayBePart(field) || !(isShort(field) || stemOf(field))) return undefined;
  const { inputs, placeOf } = textInputs(document);
  const place = placeOf.get(field) ?? -1;
  const continues = (from: number, to: number) => {
    const [one, other] = [inputs[from], inputs[to]];
    return one && other && Math.abs(to - place) < MOST_PARTS && mayBePart(other) && areParts(one, other);
  };
  let [first, last] = [place, place];
  while (continues(first, first - 1)) first--;
  while (continues(last, last + 1)) last++;
  const fields = inputs.slice(first, last + 1);
  return fields.length > 1 && fields.length <= MOST_PARTS ? { fields, kind: kindOfParts(fields) } : undefined;
}

function mayBePart(field: HTMLInputElement): boolean {
  return (
    field.value.length <= LONGEST_PART &&
    field.maxLength <= LONGEST_PART &&
    !field.matches('[role=combobox], [type=search]')
  );
}

function areParts(one: HTMLInputElement, other: HTMLInputElement): boolean {
  const isAlike = (isShort(one) && isShort(other)) || (stemOf(one) !== '' && stemOf(one) === stemOf(other));
  return isAlike && areNear(one, other) && !standsApart(one) && !standsApart(other);
}

function isShort(field: HTMLInputElement): boolean {
  const width = () => field.offsetWidth || Infinity;
  return field.maxLength > 0 || field.size <= LONGEST_PART || width() <= WIDEST_PART_PX;
}

/** `cc` for `cc1`, and the same for a numbered label. */
function stemOf(field: HTMLInputElement): string {
  const numbered = [field.name, field.id, field.ariaLabel ?? ''].find((name) => /\d/.test(name));
  return numbered?.replace(/\d+/g, '#') ?? '';
}

function areNear(one: Element, other: Element): boolean {
  const [own, others] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
  return parentOf(one) === parentOf(other) || (own.height > 0 && Math.abs(own.top - others.top) <= own.height / 2);
}

const cluesFor = perTask(cluesOf);

/** A card's expiry date and security code often follow its number in the same row. */
const standsApart = perTask((field: HTMLInputElement): boolean => {
  const { autocomplete, labels, names } = cluesFor(field);
  const text = `${labels} | ${names}`;
  const isOther =
    /cc-(csc|exp)|postal/.test(autocomplete) || words.CARD_CODE.test(text) || words.BESIDE_A_CARD.test(text);
  return isOther || boxesWith(field) !== undefined;
});

const ownKind = perTask((field: HTMLInputElement) => kindOf(cluesFor(field)));

function kindOfParts(fields: HTMLInputElement[]): SecretKind | undefined {
  const kinds = fields.map(ownKind);
  if (fields.length >= 3 && kinds.includes('card_number')) return 'card_number';
  const lengths = fields.map(({ maxLength, value }) => (maxLength > 0 ? maxLength : value.length)).join();
  if (/^(4,4,4,4(,3)?|4,6,[45])$/.test(lengths)) {
    const isAboutCard = (field: HTMLInputElement) =>
      words.CARD.test(`${cluesFor(field).labels} ${cluesFor(field).surroundings()}`);
    if (isCardNumber(fields.map(({ value }) => value).join('')) || fields.slice(0, 1).some(isAboutCard))
      return 'card_number';
  }
  const isEven = fields.every(
    ({ maxLength, value }) => maxLength === fields[0]?.maxLength && value.length < LONGEST_PART,
  );
  return isEven && kinds[0] === 'one_time_code' ? 'one_time_code' : undefined;
}
