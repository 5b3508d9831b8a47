import { normalizeLabel } from '../../../common/fill/labels';
import { CommandError } from '../../../protocol/failure';
import type { KeyPair, SliderState } from '../../../protocol/page-calls/fill';
import type { Target } from '../../documents';
import { keystroke } from '../../driver/keys/chord';
import type { Action } from '../action';
import type { FinalInput } from './final-input';
import { sendKeys } from './keys';
import type { EntryContext } from './text';

const MAX_STEPS = 1000;
const MAX_LABELS = 200;
const KEYS_PER_FRAME = 5;
const MAX_ROUNDS = 5;

/** Moves a slider or spin button with arrow keys, to a number or to a value's label. */
export async function slide(action: Action, control: Target, wantedValue: number | string, finalInput: FinalInput) {
  const { pairs, state } = await action.callPage(control.document, 'beginSliding', control.ref);
  const slider = new Slider(action, control, state);
  for (const [index, pair] of pairs.entries()) {
    // The first pair may have moved the focus, as in a toolbar.
    if (index > 0) slider.state = (await action.callPage(control.document, 'beginSliding', control.ref)).state;
    if (typeof wantedValue === 'number') await slider.moveToNumber(wantedValue, pair, finalInput);
    else await slider.moveToLabel(wantedValue, pair);
    if (slider.hasMoved || slider.holds(wantedValue)) break;
  }
  if (typeof wantedValue === 'number' || slider.holds(wantedValue) || !slider.shows(state.text)) return;
  const subject = await action.callPage(control.document, 'descriptionOf', control.ref);
  const offered = await action.callPage(control.document, 'describeOptions', [...slider.seen]);
  throw new CommandError('value_not_set', `${subject} has no such value, and is back at its old one. ${offered}`);
}

/**
 * Ends the fill of a range input with a real key, since many pages save a value only when a key or the pointer is
 * released. Resolves to whether the input then holds the value.
 */
export async function fillRangeByKey(action: Action, { document, ref }: Target, value: string, entry: EntryContext) {
  const key = await action.callAsInput(document, 'setOneStepAway', ref, value);
  if (!key) return false;
  entry.finalInput.markNext();
  await sendKeys(action, document, ...keystroke(key));
  await action.callPage(document, 'nextFrame');
  if (!(await entry.readBack()).mismatch) return true;
  entry.finalInput.reset();
  return false;
}

class Slider {
  readonly seen = new Set<string>();
  hasMoved = false;

  constructor(
    private readonly action: Action,
    private readonly control: Target,
    public state: SliderState,
  ) {
    this.seen.add(state.text);
  }

  shows(label: string): boolean {
    return normalizeLabel(this.state.text) === normalizeLabel(label);
  }

  holds(wantedValue: number | string): boolean {
    return typeof wantedValue === 'number' ? this.state.number === wantedValue : this.shows(wantedValue);
  }

  /** Presses one key to learn the step size and direction, then as many as are needed. */
  async moveToNumber(wantedValue: number, [up, down]: KeyPair, finalInput: FinalInput): Promise<void> {
    // An empty spin button gets a number to start from with its first key.
    if (this.state.number === undefined) await this.#press(up);
    let step: number | undefined;
    for (let round = 0; round < MAX_ROUNDS && !this.holds(wantedValue); round++) {
      const before = this.state.number;
      if (before === undefined) return;
      const presses = step ? Math.min(Math.round(Math.abs(wantedValue - before) / step), MAX_STEPS) : 1;
      if (presses === 0) return;
      finalInput.reset();
      if (!(await this.#press(wantedValue > before ? up : down, presses, step ? finalInput : undefined))) return;
      const moved = (this.state.number ?? before) - before;
      if (!step && Math.sign(moved) !== Math.sign(wantedValue - before)) [up, down] = [down, up];
      step = Math.abs(moved) / presses;
    }
  }

  /** Labels have no known order, so this steps to each end, and back to the start if none matched. */
  async moveToLabel(wantedValue: string, [up, down]: KeyPair): Promise<void> {
    const start = this.state.text;
    for (const key of [up, down]) await this.#pressUntil(wantedValue, key);
    if (!this.shows(wantedValue)) await this.#pressUntil(start, up);
  }

  async #pressUntil(label: string, key: string): Promise<void> {
    const passed = new Set<string>();
    while (!this.shows(label) && !passed.has(this.state.position) && passed.size < MAX_LABELS) {
      passed.add(this.state.position);
      await this.#press(key);
    }
  }

  /** Resolves to whether the control moved. No key is sent once it has lost the focus. */
  async #press(key: string, times = 1, finalInput?: FinalInput): Promise<boolean> {
    const { document, ref } = this.control;
    const before = this.state.position;
    for (let i = 1; i <= times && this.state.hasFocus; i++) {
      if (i === times) finalInput?.markNext();
      await sendKeys(this.action, document, ...keystroke(key));
      // Keys with no frame between them can pile up updates until React gives up on the page.
      if (i % KEYS_PER_FRAME === 0 || i === times)
        this.state = await this.action.callPage(document, 'sliderState', ref, before);
    }
    this.seen.add(this.state.text);
    this.hasMoved ||= this.state.position !== before;
    return this.state.position !== before;
  }
}
