import { perTask } from './cache-per-task';
import { deepQuery, isTextField, parentOf } from './controls';

const FEWEST = 4;
const MOST = 12;
const DEEPEST_WRAPPING = 4;
const WIDEST_BOX_PX = 72;

/** The row of one-character boxes that an input belongs to, in order, or nothing if it stands alone. */
export function boxesWith(field: Element): HTMLInputElement[] | undefined {
  if (!isBox(field)) return undefined;
  let row: HTMLInputElement[] = [];
  let around = parentOf(field);
  // Boxes come wrapped one by one and in groups of three, so the row is the widest that holds nothing else.
  for (let depth = 0; around && depth < DEEPEST_WRAPPING; depth++, around = parentOf(around)) {
    const inputs = inputsIn(around);
    const boxes = inputs.length > 2 * MOST ? [] : inputs.filter(isBox).filter((box) => isBeside(box, field));
    if (boxes.length === 0 || boxes.length > MOST) break;
    if (row.length < FEWEST || boxes.length === inputs.length) row = boxes;
    if (boxes.length < inputs.length) break;
  }
  return row.length >= FEWEST ? row : undefined;
}

/** Small fields below each other are quantities, say. Boxes that are limited to one character may wrap. */
function isBeside(box: HTMLInputElement, other: Element): boolean {
  const [own, others] = [box.getBoundingClientRect(), other.getBoundingClientRect()];
  return box.maxLength === 1 || Math.abs(own.top - others.top) <= own.height / 2;
}

const inputsIn = perTask((around: Element) => deepQuery(around, 'input').filter(isTextField));

/** Many boxes allow more than one character, so that a whole code can be pasted into any of them. */
function isBox(field: Element): field is HTMLInputElement {
  if (!(field instanceof HTMLInputElement) || !isTextField(field)) return false;
  // The input of a combobox shrinks to its text.
  if (field.matches('[type=search], [role=combobox], [aria-autocomplete=list]')) return false;
  if (field.maxLength === 1 || field.size === 1 || /^(\[0-9\]|\\d)\{1\}$/.test(field.pattern)) return true;
  if (field.value.length > 1) return false;
  if (/\b(digit|character) \d/i.test(field.ariaLabel ?? '') || field.autocomplete === 'one-time-code') return true;
  const { offsetWidth: width, offsetHeight: height } = field;
  return width > 0 && width <= Math.min(WIDEST_BOX_PX, 1.5 * height) && !field.closest('td');
}
