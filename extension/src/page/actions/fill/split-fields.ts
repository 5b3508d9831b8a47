import { numberIn } from '../../../common/fill/compare';
import { parseDay } from '../../../common/fill/dates';
import type { Part } from '../../../protocol/page-calls/fill';
import { refOf } from '../../refs';
import { boxesWith } from '../../secrets/code-boxes';
import { invalid, isSection } from './control';

/** The boxes of a code, or the sections of a date, each with its share of the value. */
export function partsOf(controls: [Element, ...Element[]], value: string): Part[] | undefined {
  const [first] = controls;
  const boxes = boxesWith(first);
  const characters = [...value.replace(/[\s-]/g, '')];
  if (boxes && characters.length !== 1) {
    if (characters.length === boxes.length || value === '')
      return boxes.map((box, i) => ({ ref: refOf(box), text: characters[i] ?? '', mustBeEmptied: box.value !== '' }));
    if (first.matches('[maxlength="1"]'))
      throw invalid(first, `is one of ${boxes.length} boxes, and takes that many characters`);
  }
  if (!isSection(first) || !parseDay(value)) return undefined;
  const sections =
    controls.length > 1 ? controls : [...(first.closest('[role=group]')?.querySelectorAll('[role=spinbutton]') ?? [])];
  const [year = '', month = '', day = ''] = value.split('-');
  return sections.map((section) => {
    const most = numberIn(section.ariaValueMax) ?? Infinity;
    return { ref: refOf(section), text: most === 12 ? month : most <= 31 ? day : year };
  });
}
