import { cachePerTask } from './cache-per-task';
import { deepQuery, isTextField, parentOf } from './controls';

// Detects a code that is entered in a row of one-character inputs.

const MIN_BOXES = 4;
const MAX_BOXES = 12;
const MAX_WRAPPER_DEPTH = 4;
const MAX_BOX_WIDTH_PX = 72;

/** The row of one-character boxes that an input belongs to, in order, or undefined if it is in none. */
export function codeBoxesOf(field: Element): HTMLInputElement[] | undefined {
  if (!isBox(field)) return undefined;
  let row: HTMLInputElement[] = [];
  let around = parentOf(field);
  // Boxes may be wrapped singly or in groups of three, so the row is the widest ancestor with no other text field.
  for (let depth = 0; around && depth < MAX_WRAPPER_DEPTH; depth++, around = parentOf(around)) {
    const inputs = inputsIn(around);
    const boxes = inputs.length > 2 * MAX_BOXES ? [] : inputs.filter(isBox).filter((box) => isBeside(box, field));
    if (boxes.length === 0 || boxes.length > MAX_BOXES) break;
    if (row.length < MIN_BOXES || boxes.length === inputs.length) row = boxes;
    if (boxes.length < inputs.length) break;
  }
  return row.length >= MIN_BOXES ? row : undefined;
}

/** Small fields below each other are something else, such as quantities. But `maxlength=1` boxes may wrap. */
function isBeside(box: HTMLInputElement, other: Element): boolean {
  const [own, others] = [box.getBoundingClientRect(), other.getBoundingClientRect()];
  return box.maxLength === 1 || Math.abs(own.top - others.top) <= own.height / 2;
}

const inputsIn = cachePerTask((around: Element) => deepQuery(around, 'input').filter(isTextField));

/** On many sites a box allows more than one character, so that a whole code can be pasted into any of them. */
function isBox(field: Element): field is HTMLInputElement {
  if (!(field instanceof HTMLInputElement) || !isTextField(field)) return false;
  // The input of a combobox shrinks to its text.
  if (field.matches('[type=search], [role=combobox], [aria-autocomplete=list]')) return false;
  if (field.maxLength === 1 || field.size === 1 || /^(\[0-9\]|\\d)\{1\}$/.test(field.pattern)) return true;
  if (field.value.length > 1) return false;
  if (/\b(digit|character) \d/i.test(field.ariaLabel ?? '') || field.autocomplete === 'one-time-code') return true;
  const { offsetWidth: width, offsetHeight: height } = field;
  return width > 0 && width <= Math.min(MAX_BOX_WIDTH_PX, 1.5 * height) && !field.closest('td');
}
