import type { Drag, DragPointer, PageView, Point } from '../../protocol/wire';
import type { Target } from '../documents';
import type { Action } from './action';
import { HeldPointer } from './held-pointer';
import { moveToElement, notActionable, toTopViewport } from './pointer';
import { actAndReply } from './reply';
import { visualChangeOf } from './visual-change';

/** Far enough for the browser and for libraries to take a press as the start of a drag. */
const START_DISTANCES = [4, 8, 12];
const STEPS = 6;
/** Libraries act on where the pointer rests, some from a timer of their own. */
const RESTING_FRAMES = 4;

/** Drags with the pointer, and continues as a native drag and drop if the browser starts one. */
export async function drag(action: Action, command: Drag | DragPointer): Promise<PageView> {
  if (command.type === 'drag_pointer') throw new Error('Not built yet.');
  const source = await action.locate(command.ref);
  const destination = await action.locate(command.to);
  let wasAccepted = false;
  return actAndReply(action, {
    async act() {
      const { isNative } = await dragWithPointer(action, source, destination);
      if (!isNative) return;
      const answers = await Promise.all(
        [source, destination].map(({ document }) => action.callPage(document, 'wasDropAccepted')),
      );
      wasAccepted = answers.includes(true);
      if (!wasAccepted) throw await notActionable(action, destination, 'does not accept that drop');
    },
    async confirm({ settled }) {
      if (wasAccepted || !settled) return;
      // An element that can no longer be queried counts as changed.
      const hasChanged = ({ document, ref }: Target) =>
        action.callPage(document, 'hasDragEndChanged', ref).catch(() => true);
      if ((await Promise.all([source, destination].map(hasChanged))).includes(true)) return;
      action.notes.push(
        (await visualChangeOf(action))
          ? 'Both elements are where they were.'
          : 'The pointer made the drag, but nothing was seen to move: both elements are as they were.',
      );
    },
  });
}

async function dragWithPointer(action: Action, source: Target, destination: Target): Promise<HeldPointer> {
  for (const { document, ref } of [source, destination]) {
    await action.watch(document);
    await action.callPage(document, 'beginDrag', ref);
  }
  await moveToElement(action, destination, { pressing: false });
  const { point: start } = await moveToElement(action, source, { pressing: true });

  const pointer = new HeldPointer(action, source, start);
  await pointer.hold(async () => {
    // Items shift once a drag begins, so measure the destination first if it is in view.
    const sameDocument = source.document.documentId === destination.document.documentId;
    const measure = () => findDropPoint(action, destination, sameDocument ? source.ref : undefined);
    const inView = await action.callPage(destination.document, 'isInView', destination.ref);
    const earlyEnd = inView ? await measure() : undefined;
    for (const offset of START_DISTANCES) await pointer.move(towards(start, earlyEnd ?? { x: start.x, y: 0 }, offset));
    const end = earlyEnd ?? (await measure());
    const distance = Math.hypot(end.x - start.x, end.y - start.y);
    for (let step = 1; step <= STEPS; step++) await pointer.move(towards(start, end, (distance * step) / STEPS));
    for (let frame = 0; frame < RESTING_FRAMES; frame++) await pointer.move(end);
  });
  return pointer;
}

async function findDropPoint(action: Action, destination: Target, draggedRef: string | undefined): Promise<Point> {
  const point = await action.callPage(destination.document, 'dropPoint', destination.ref, draggedRef);
  const top = await toTopViewport(action, destination.document, { point });
  if ('obstacle' in top) throw await notActionable(action, destination, top.obstacle);
  const inner = await action.callPage(destination.document, 'elementAtPoint', point);
  if (inner?.inner) throw await notActionable(action, destination, 'has another document in the way');
  return top.point;
}

function towards(from: Point, to: Point, distance: number): Point {
  const share = distance / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
