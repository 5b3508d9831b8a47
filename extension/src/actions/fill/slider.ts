import type { Target } from '../../documents';
import type { Action } from '../action';
import { keystroke } from '../keys/chord';
import { sendKeys } from './keys';

const MOST_STEPS = 1000;
const KEYS_PER_FRAME = 5;
const ROUNDS = 4;

/** Moves an ARIA slider by its arrow keys: one to learn its step, then as many as it takes. */
export async function slide(action: Action, { document, ref }: Target, wanted: number): Promise<void> {
  await action.ask(document, 'focus', ref);
  let value = await action.ask(document, 'sliderState', ref);
  if (value === undefined) {
    // An empty spin button gets a number to start from with its first key.
    await sendKeys(action, document, ...keystroke('ArrowUp'));
    value = await action.ask(document, 'sliderState', ref);
  }
  let [up, down] = ['ArrowRight', 'ArrowLeft'];
  let step: number | undefined;
  for (let round = 0; round < ROUNDS && value !== undefined && value !== wanted; round++) {
    const presses = step ? Math.min(Math.round(Math.abs(wanted - value) / step), MOST_STEPS) : 1;
    for (let i = 1; i <= presses; i++) {
      await sendKeys(action, document, ...keystroke(wanted > value ? up : down));
      // Keys with no frame between them can pile up updates until React gives up on the page.
      if (i % KEYS_PER_FRAME === 0) await action.ask(document, 'nextFrame');
    }
    const before = value;
    value = await action.ask(document, 'sliderState', ref);
    if (value === undefined) return;
    // Upright sliders and spin buttons take the other pair of keys, and so do those that run right to left.
    if (Math.sign(value - before) !== Math.sign(wanted - before)) [up, down] = ['ArrowUp', 'ArrowDown'];
    else step ??= Math.abs(value - before);
  }
}
