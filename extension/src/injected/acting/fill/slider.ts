import { elementOf } from '../../refs';
import { nextFrame } from '../time';
import { numberIn } from './compare';

export const numberTextOf = (control: Element) => control.ariaValueNow ?? control.textContent;

/** The value of an ARIA slider or spin button once it has been drawn. An empty one has none. */
export async function sliderState(ref: string): Promise<number | undefined> {
  await nextFrame();
  return numberIn(numberTextOf(elementOf(ref)));
}
