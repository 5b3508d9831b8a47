import { elementOf } from '../../refs';
import { nextFrame } from '../time';

/** An ARIA slider's value once it has been drawn. */
export async function sliderState(ref: string): Promise<number> {
  await nextFrame();
  return Number(elementOf(ref).ariaValueNow);
}
