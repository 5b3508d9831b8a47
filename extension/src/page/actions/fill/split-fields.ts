import { numberIn } from '../../../common/fill/compare';
import { parseDay } from '../../../common/fill/dates';
import type { Part } from '../../../protocol/page-calls/fill';
import { refOf } from '../../refs';
import { codeBoxesOf } from '../../secrets/code-boxes';
import { invalidValue, isDateSegment } from './control';

/** Splits a value over the boxes of a code or the segments of a date. Undefined if the control is neither. */
export function partsOf(controls: [Element, ...Element[]], value: string): Part[] | undefined {
  const [first] = controls;
  const boxes = codeBoxesOf(first);
  const characters = [...value.replace(/[\s-]/g, '')];
  if (boxes && characters.length !== 1) {
    if (characters.length === boxes.length || value === '')
      return boxes.map((box, i) => ({ ref: refOf(box), text: characters[i] ?? '', mustBeEmptied: box.value !== '' }));
    if (first.matches('[maxlength="1"]'))
      throw invalidValue(first, `is one of ${boxes.length} boxes, and takes that many characters`);
  }
  if (!isDateSegment(first) || !parseDay(value)) return undefined;
  const segments =
    controls.length > 1 ? controls : [...(first.closest('[role=group]')?.querySelectorAll('[role=spinbutton]') ?? [])];
  const [year = '', month = '', day = ''] = value.split('-');
  return segments.map((segment) => {
    const max = numberIn(segment.ariaValueMax) ?? Infinity;
    return { ref: refOf(segment), text: max === 12 ? month : max <= 31 ? day : year };
  });
}
