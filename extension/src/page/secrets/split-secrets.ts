// Detects a value that is split over short fields: a card number in four, a code in two, a phone number in three.

import { isCardNumber } from '../../common/secrets/cards';
import { cachePerTask } from './cache-per-task';
import { cluesOf } from './clues';
import { codeBoxesOf } from './code-boxes';
import { parentOf, textInputs } from './controls';
import { kindOf, type SecretKind } from './kind';
import * as words from './vocabulary';

const MAX_PART_LENGTH = 6;
const MAX_PARTS = 8;
const MAX_PART_WIDTH_PX = 100;

interface Parts {
  readonly fields: HTMLInputElement[];
  /** The kind of secret that the fields hold together, if it can be determined. */
  readonly kind: SecretKind | undefined;
}

/** The short fields that hold one value together with this field, including it. */
export function splitValueOf(field: Element): Parts | undefined {
  if (!(field instanceof HTMLInputElement) || !mayBePart(field) || !(isShort(field) || stemOf(field))) return undefined;
  const { inputs, indexOfInput } = textInputs(document);
  const place = indexOfInput.get(field) ?? -1;
  const continues = (from: number, to: number) => {
    const [one, other] = [inputs[from], inputs[to]];
    return one && other && Math.abs(to - place) < MAX_PARTS && mayBePart(other) && areParts(one, other);
  };
  let [first, last] = [place, place];
  while (continues(first, first - 1)) first--;
  while (continues(last, last + 1)) last++;
  const fields = inputs.slice(first, last + 1);
  return fields.length > 1 && fields.length <= MAX_PARTS ? { fields, kind: kindOfParts(fields) } : undefined;
}

function mayBePart(field: HTMLInputElement): boolean {
  return (
    field.value.length <= MAX_PART_LENGTH &&
    field.maxLength <= MAX_PART_LENGTH &&
    !field.matches('[role=combobox], [type=search]')
  );
}

function areParts(one: HTMLInputElement, other: HTMLInputElement): boolean {
  const isAlike = (isShort(one) && isShort(other)) || (stemOf(one) !== '' && stemOf(one) === stemOf(other));
  return isAlike && areNear(one, other) && !isSeparateField(one) && !isSeparateField(other);
}

function isShort(field: HTMLInputElement): boolean {
  const width = () => field.offsetWidth || Infinity;
  return field.maxLength > 0 || field.size <= MAX_PART_LENGTH || width() <= MAX_PART_WIDTH_PX;
}

/** A numbered name, id or label with its digits replaced: `cc#` for `cc1`. Empty if none is numbered. */
function stemOf(field: HTMLInputElement): string {
  const numbered = [field.name, field.id, field.ariaLabel ?? ''].find((name) => /\d/.test(name));
  return numbered?.replace(/\d+/g, '#') ?? '';
}

function areNear(one: Element, other: Element): boolean {
  const [own, others] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
  return parentOf(one) === parentOf(other) || (own.height > 0 && Math.abs(own.top - others.top) <= own.height / 2);
}

const cluesFor = cachePerTask(cluesOf);

/** Whether a field is separate from its row. A card's expiry date and security code often follow its number. */
const isSeparateField = cachePerTask((field: HTMLInputElement): boolean => {
  const { autocomplete, labels, names } = cluesFor(field);
  const text = `${labels} | ${names}`;
  const isOther =
    /cc-(csc|exp)|postal/.test(autocomplete) || words.CARD_CODE.test(text) || words.BESIDE_A_CARD.test(text);
  return isOther || codeBoxesOf(field) !== undefined;
});

const ownKind = cachePerTask((field: HTMLInputElement) => kindOf(cluesFor(field)));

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
    ({ maxLength, value }) => maxLength === fields[0]?.maxLength && value.length < MAX_PART_LENGTH,
  );
  return isEven && kinds[0] === 'one_time_code' ? 'one_time_code' : undefined;
}
