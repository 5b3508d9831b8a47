import { locate, type Target } from '../documents';
import { CommandError } from '../protocol/failure';
import type { Drag, Point } from '../protocol/wire';
import { maskEchoes } from '../secrets/mask';
import { knownSecrets } from '../secrets/vault';
import type { EventParams } from '../tabs/cdp';
import type { Action } from './action';
import { notActionable, reach, throughFrames } from './pointer';

type DragData = EventParams<'Input.dragIntercepted'>['data'];

/** Far enough for the browser and for libraries to take a press as the start of a drag. */
const NUDGES = [4, 8, 12];
const STEPS = 6;
/** Libraries act on where the pointer rests, some from a timer of their own. */
const RESTING_FRAMES = 4;

/** Drags with the pointer. If the browser starts a drag and drop of its own, it goes on as that. */
export async function drag(action: Action, command: Drag): Promise<void> {
  const source = await action.guard(() => locate(action.visit, command.ref));
  const destination = await action.guard(() => locate(action.visit, command.to));
  for (const { document, ref } of [source, destination]) {
    await action.watch(document);
    await action.ask(document, 'beginDrag', ref);
  }
  await reach(action, destination, { pressing: false });
  const { point: start } = await reach(action, source, { pressing: true });

  const pointer = new HeldPointer(action, source, start);
  await pointer.press();
  try {
    // Items make room as a drag begins, so a place that can be measured now is measured now.
    const sameDocument = source.document.documentId === destination.document.documentId;
    const measure = () => endOf(action, destination, sameDocument ? source.ref : undefined);
    const inView = await action.ask(destination.document, 'isInView', destination.ref);
    const early = inView ? await measure() : undefined;
    for (const nudge of NUDGES) await pointer.move(towards(start, early ?? { x: start.x, y: 0 }, nudge));
    const end = early ?? (await measure());
    const distance = Math.hypot(end.x - start.x, end.y - start.y);
    for (let step = 1; step <= STEPS; step++) await pointer.move(towards(start, end, (distance * step) / STEPS));
    for (let frame = 0; frame < RESTING_FRAMES; frame++) await pointer.move(end);
    await pointer.release();
  } catch (error) {
    await pointer.cancel().catch(() => {});
    throw error;
  }
  const documents = [source.document, destination.document];
  if (pointer.isNative && !(await Promise.all(documents.map((each) => action.ask(each, 'tookDrop')))).includes(true)) {
    throw await notActionable(action, destination, 'does not accept that drop');
  }
}

async function endOf(action: Action, destination: Target, draggedRef: string | undefined): Promise<Point> {
  const point = await action.ask(destination.document, 'dropPoint', destination.ref, draggedRef);
  const top = await throughFrames(action, destination.document, { point });
  if ('obstacle' in top) throw await notActionable(action, destination, top.obstacle);
  const inner = await action.ask(destination.document, 'whatIsAt', point);
  if (inner?.inner) throw await notActionable(action, destination, 'has another document in the way');
  return top.point;
}

function towards(from: Point, to: Point, distance: number): Point {
  const share = distance / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** The pointer from press to release. Chrome hands over a native drag, which would otherwise follow the person's mouse. */
class HeldPointer {
  #data?: DragData;
  #entered = false;

  constructor(
    private readonly action: Action,
    private readonly source: Target,
    private at: Point,
  ) {}

  get isNative(): boolean {
    return this.#data !== undefined;
  }

  async press(): Promise<void> {
    const { action, source } = this;
    action.tab.listen(action.ended, (event) => {
      if (event.method === 'Input.dragIntercepted') this.#data = event.params.data;
    });
    action.ended.addEventListener('abort', () => action.tab.broadcast('Input.setInterceptDrags', { enabled: false }));
    await action.send('Input.setInterceptDrags', { enabled: true });
    await this.#mouse('mousePressed');
    const verdict = await action.ask(source.document, 'judgePress');
    if (verdict.kind === 'hit') return;
    await this.#mouse('mouseReleased');
    throw await notActionable(action, source, verdict.kind === 'missed' ? verdict.obstacle : 'did not get the press');
  }

  async move(to: Point): Promise<void> {
    this.at = to;
    if (!this.#data) await this.#mouse('mouseMoved');
    else if (this.#entered) await this.#drag('dragOver');
    else await this.#enter(this.#data);
    await this.action.ask(this.source.document, 'nextFrame');
  }

  async release(): Promise<void> {
    if (this.#data) await this.#drag('drop');
    else await this.#mouse('mouseReleased');
  }

  async cancel(): Promise<void> {
    if (this.#data) await this.#drag('dragCancel');
    else await this.#mouse('mouseReleased');
  }

  async #enter({ items }: DragData): Promise<void> {
    const secrets = await knownSecrets();
    if (items.some(({ data }) => maskEchoes(data, secrets) !== data)) {
      throw new CommandError('not_actionable', 'That drag would carry a secret, and was cancelled.');
    }
    this.#entered = true;
    await this.#drag('dragEnter');
  }

  #mouse(type: 'mousePressed' | 'mouseMoved' | 'mouseReleased'): Promise<unknown> {
    const buttons = type === 'mouseReleased' ? 0 : 1;
    const clickCount = type === 'mouseMoved' ? 0 : 1;
    return this.action.input(['Input.dispatchMouseEvent', { type, ...this.at, button: 'left', buttons, clickCount }]);
  }

  #drag(type: 'dragEnter' | 'dragOver' | 'drop' | 'dragCancel'): Promise<unknown> {
    const { items = [], dragOperationsMask = 0 } = this.#data ?? {};
    return this.action.input(['Input.dispatchDragEvent', { type, ...this.at, data: { items, dragOperationsMask } }]);
  }
}
