import { maskEchoes } from '../../common/secrets/mask';
import { CommandError } from '../../protocol/failure';
import type { Point } from '../../protocol/wire';
import type { Target } from '../documents';
import type { Input } from '../driver/input';
import {
  type DragData,
  dragStep,
  interceptDrags,
  mouseDown,
  mouseDrag,
  mouseUp,
  onDragIntercepted,
} from '../driver/input';
import { hiddenAt } from '../state/vault';
import type { Action } from './action';
import { abandonPress, notActionable } from './pointer';

/** The pointer during a drag. A native drag is intercepted, because it would otherwise follow the person's mouse. */
export class HeldPointer {
  #at: Point;
  #data?: DragData;
  #entered = false;
  #isDown = false;

  constructor(
    private readonly action: Action,
    private readonly source: Target,
    private readonly start: Point,
  ) {
    this.#at = start;
  }

  get isNative(): boolean {
    return this.#data !== undefined;
  }

  /** Presses, runs `moves` and releases. An interrupted drag is undone as far as possible. */
  async hold(moves: () => Promise<void>): Promise<void> {
    try {
      await this.#press();
      await moves();
      await this.#release(this.#data ? dragStep('drop', this.#at, this.#data) : mouseUp(this.#at, 'left'));
    } catch (error) {
      if (!this.#isDown) throw error;
      await this.#cancel().catch(() => {});
      if (this.#isDown) abandonPress(this.action, 'left');
      throw error instanceof SecretDragError ? error : this.#interruptedError();
    }
  }

  async move(to: Point): Promise<void> {
    this.#at = to;
    if (this.#data && !this.#entered) await this.#enter(this.#data);
    else await this.#send(this.#data ? dragStep('dragOver', this.#at, this.#data) : mouseDrag(to));
    await this.action.callPage(this.source.document, 'nextFrame');
  }

  async #press(): Promise<void> {
    const { action, source } = this;
    onDragIntercepted(action.tab, action.ended, (data) => {
      this.#data = data;
    });
    await action.runRepeatable(interceptDrags);
    await this.#send(mouseDown(this.#at, 'left'), true);
    const result = await action.callPage(source.document, 'checkPress');
    if (result.kind === 'hit') return;
    if (result.kind === 'unseen') throw this.#interruptedError();
    await this.#release(mouseUp(this.#at, 'left'));
    throw await notActionable(action, source, result.obstacle);
  }

  /** A page drops what it drags wherever the pointer is released, so the pointer first goes back. */
  async #cancel(): Promise<void> {
    if (this.#data) return this.#release(dragStep('dragCancel', this.#at, this.#data));
    await this.move(this.start);
    await this.action.callPage(this.source.document, 'suppressNextClick');
    await this.#release(mouseUp(this.#at, 'left'));
  }

  async #enter(dragged: DragData): Promise<void> {
    const secrets = await hiddenAt(...this.source.document.urls);
    if (dragged.items.some(({ data }) => maskEchoes(data, secrets) !== data)) throw new SecretDragError();
    this.#entered = true;
    await this.#send(dragStep('dragEnter', this.#at, dragged));
  }

  #release(input: Input): Promise<void> {
    return this.#send(input, false);
  }

  /** Once the input is sent, records the button state as `isDown`, even if the page then fails. */
  async #send(input: Input, isDown = this.#isDown): Promise<void> {
    const before = this.action.inputsSent;
    try {
      if (!(await this.action.sendInputs(input))) throw this.#interruptedError();
    } finally {
      if (this.action.inputsSent > before) this.#isDown = isDown;
    }
  }

  #interruptedError(): CommandError {
    const next = this.action.tab.dialog ? 'Answer its dialog with browser_handle_dialog, and look' : 'Look';
    return new CommandError(
      'outcome_unknown',
      `The drag began but was cut short, and the page may have acted on a part of it. ${next} at the page before trying again.`,
    );
  }
}

class SecretDragError extends CommandError {
  constructor() {
    super('not_actionable', 'That drag would carry a secret, and was cancelled.');
  }
}
