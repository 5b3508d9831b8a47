import { normalizeLabel } from '../../../common/fill/labels';
import { CommandError } from '../../../protocol/failure';
import type { KeyPair, SliderState } from '../../../protocol/page-calls/fill';
import type { Target } from '../../documents';
import { keystroke } from '../../driver/keys/chord';
import type { Action } from '../action';
import type { DecidingInput } from './deciding-input';
import { sendKeys } from './keys';
import type { Entry } from './text';

const MOST_STEPS = 1000;
const MOST_WORDS = 200;
const KEYS_PER_FRAME = 5;
const ROUNDS = 5;

/** Moves a slider or spin button by its arrow keys, to a number or to the words that it shows for one. */
export async function slide(action: Action, control: Target, wanted: number | string, decision: DecidingInput) {
  const { pairs, state } = await action.ask(control.document, 'beginSliding', control.ref);
  const slider = new Slider(action, control, state);
  for (const [index, pair] of pairs.entries()) {
    // The first pair may have moved the focus, as in a toolbar.
    if (index > 0) slider.state = (await action.ask(control.document, 'beginSliding', control.ref)).state;
    if (typeof wanted === 'number') await slider.toNumber(wanted, pair, decision);
    else await slider.toWords(wanted, pair);
    if (slider.hasMoved || slider.holds(wanted)) break;
  }
  if (typeof wanted === 'number' || slider.holds(wanted) || !slider.shows(state.text)) return;
  const subject = await action.ask(control.document, 'descriptionOf', control.ref);
  const offered = await action.ask(control.document, 'describeOptions', [...slider.seen]);
  throw new CommandError('value_not_set', `${subject} has no such value, and is back at its old one. ${offered}`);
}

/**
 * Ends the fill of a range input with a real key, since many pages save a value only when a key or the pointer is
 * released. Resolves to whether the input then holds the value.
 */
export async function fillRangeByKey(action: Action, { document, ref }: Target, value: string, entry: Entry) {
  const key = await action.guard(() => action.asInput(() => document.call('setOneStepAway', ref, value)));
  if (!key) return false;
  entry.decision.comesNext();
  await sendKeys(action, document, ...keystroke(key));
  await action.ask(document, 'nextFrame');
  if (!(await entry.readBack()).mismatch) return true;
  entry.decision.reopen();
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

  shows(words: string): boolean {
    return normalizeLabel(this.state.text) === normalizeLabel(words);
  }

  holds(wanted: number | string): boolean {
    return typeof wanted === 'number' ? this.state.number === wanted : this.shows(wanted);
  }

  /** One key tells the step and its direction, and then as many follow as it takes. */
  async toNumber(wanted: number, [up, down]: KeyPair, decision: DecidingInput): Promise<void> {
    // An empty spin button gets a number to start from with its first key.
    if (this.state.number === undefined) await this.#press(up);
    let step: number | undefined;
    for (let round = 0; round < ROUNDS && !this.holds(wanted); round++) {
      const before = this.state.number;
      if (before === undefined) return;
      const presses = step ? Math.min(Math.round(Math.abs(wanted - before) / step), MOST_STEPS) : 1;
      if (presses === 0) return;
      decision.reopen();
      if (!(await this.#press(wanted > before ? up : down, presses, step ? decision : undefined))) return;
      const moved = (this.state.number ?? before) - before;
      if (!step && Math.sign(moved) !== Math.sign(wanted - before)) [up, down] = [down, up];
      step = Math.abs(moved) / presses;
    }
  }

  /** Words have no known order, so this goes to each end, and back to the start if none was the one. */
  async toWords(wanted: string, [up, down]: KeyPair): Promise<void> {
    const start = this.state.text;
    for (const key of [up, down]) await this.#pressUntil(wanted, key);
    if (!this.shows(wanted)) await this.#pressUntil(start, up);
  }

  async #pressUntil(words: string, key: string): Promise<void> {
    const passed = new Set<string>();
    while (!this.shows(words) && !passed.has(this.state.position) && passed.size < MOST_WORDS) {
      passed.add(this.state.position);
      await this.#press(key);
    }
  }

  /** Resolves to whether the control moved. No key is sent once it has lost the focus. */
  async #press(key: string, times = 1, decision?: DecidingInput): Promise<boolean> {
    const { document, ref } = this.control;
    const before = this.state.position;
    for (let i = 1; i <= times && this.state.hasFocus; i++) {
      if (i === times) decision?.comesNext();
      await sendKeys(this.action, document, ...keystroke(key));
      // Keys with no frame between them can pile up updates until React gives up on the page.
      if (i % KEYS_PER_FRAME === 0 || i === times)
        this.state = await this.action.ask(document, 'sliderState', ref, before);
    }
    this.seen.add(this.state.text);
    this.hasMoved ||= this.state.position !== before;
    return this.state.position !== before;
  }
}
