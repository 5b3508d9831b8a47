import { maskEchoes } from '../../common/secrets/mask';
import { CommandError } from '../../protocol/failure';
import type { Point } from '../../protocol/wire';
import type { Target } from '../documents';
import type { EventParams } from '../driver/cdp';
import { hiddenAt } from '../state/vault';
import type { Action, Input } from './action';
import { abandonPress, notActionable } from './pointer';

type DragData = EventParams<'Input.dragIntercepted'>['data'];

/** The pointer from press to release. Chrome hands over a native drag, which would otherwise follow the person's mouse. */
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

  /** Presses, runs `moves` and releases. A drag that is cut short is taken back as far as it can be. */
  async hold(moves: () => Promise<void>): Promise<void> {
    try {
      await this.#press();
      await moves();
      await this.#letGo(this.#data ? this.#drag('drop') : this.#mouse('mouseReleased'));
    } catch (error) {
      if (!this.#isDown) throw error;
      await this.#cancel().catch(() => {});
      if (this.#isDown) abandonPress(this.action, 'left');
      throw error instanceof CarriesSecret ? error : this.#cutShort();
    }
  }

  async move(to: Point): Promise<void> {
    this.#at = to;
    if (this.#data && !this.#entered) await this.#enter(this.#data);
    else await this.#send(this.#data ? this.#drag('dragOver') : this.#mouse('mouseMoved'));
    await this.action.ask(this.source.document, 'nextFrame');
  }

  async #press(): Promise<void> {
    const { action, source } = this;
    action.tab.listen(action.ended, (event) => {
      if (event.method === 'Input.dragIntercepted') this.#data = event.params.data;
    });
    action.ended.addEventListener('abort', () => action.tab.broadcast('Input.setInterceptDrags', { enabled: false }));
    await action.send('Input.setInterceptDrags', { enabled: true });
    await this.#send(this.#mouse('mousePressed'), true);
    const verdict = await action.ask(source.document, 'judgePress');
    if (verdict.kind === 'hit') return;
    if (verdict.kind === 'unseen') throw this.#cutShort();
    await this.#letGo(this.#mouse('mouseReleased'));
    throw await notActionable(action, source, verdict.obstacle);
  }

  /** A page drops what it drags wherever the pointer is released, so the pointer first goes back. */
  async #cancel(): Promise<void> {
    if (this.#data) return this.#letGo(this.#drag('dragCancel'));
    await this.move(this.start);
    await this.action.ask(this.source.document, 'holdBackClick');
    await this.#letGo(this.#mouse('mouseReleased'));
  }

  async #enter({ items }: DragData): Promise<void> {
    const secrets = await hiddenAt(...this.source.document.urls);
    if (items.some(({ data }) => maskEchoes(data, secrets) !== data)) throw new CarriesSecret();
    this.#entered = true;
    await this.#send(this.#drag('dragEnter'));
  }

  #letGo(input: Input): Promise<void> {
    return this.#send(input, false);
  }

  /** An input that has gone leaves the button as `isDown` says, whatever the page then does. */
  async #send(input: Input, isDown = this.#isDown): Promise<void> {
    const before = this.action.inputsSent;
    try {
      if (!(await this.action.input(input))) throw this.#cutShort();
    } finally {
      if (this.action.inputsSent > before) this.#isDown = isDown;
    }
  }

  #cutShort(): CommandError {
    const next = this.action.tab.dialog ? 'Answer its dialog with browser_handle_dialog, and look' : 'Look';
    return new CommandError(
      'outcome_unknown',
      `The drag began but was cut short, and the page may have acted on a part of it. ${next} at the page before trying again.`,
    );
  }

  #mouse(type: 'mousePressed' | 'mouseMoved' | 'mouseReleased'): Input {
    const buttons = type === 'mouseReleased' ? 0 : 1;
    const clickCount = type === 'mouseMoved' ? 0 : 1;
    return ['Input.dispatchMouseEvent', { type, ...this.#at, button: 'left', buttons, clickCount }];
  }

  #drag(type: 'dragEnter' | 'dragOver' | 'drop' | 'dragCancel'): Input {
    const { items = [], dragOperationsMask = 0 } = this.#data ?? {};
    return ['Input.dispatchDragEvent', { type, ...this.#at, data: { items, dragOperationsMask } }];
  }
}

class CarriesSecret extends CommandError {
  constructor() {
    super('not_actionable', 'That drag would carry a secret, and was cancelled.');
  }
}
