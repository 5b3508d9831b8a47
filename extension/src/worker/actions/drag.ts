import { CommandError } from '../../protocol/failure';
import type { Drag, DragPointer, PageView, Point } from '../../protocol/wire';
import type { Target } from '../documents';
import type { Action } from './action';
import { HeldPointer } from './held-pointer';
import { moveToElement, notActionable, toTopViewport } from './pointer';
import { actAndReply } from './reply';
import { fromScreenshot, type Hit, hitAt, hitInScreenshot, moveToHit } from './screenshot-points';
import { visualChangeOf } from './visual-change';

/**
 * Far enough for the browser and for libraries to take a press as the start of a drag. Some measure from the first move
 * past their threshold, so it is a short one.
 */
const START_DISTANCES = [2, 4, 8, 12];
const STEPS = 6;
/** Libraries act on where the pointer rests, some from a timer of their own. */
const RESTING_FRAMES = 4;

type Request = Omit<DragPointer, 'type'>;

/** A drag whose pointer is at its start. */
interface Route {
  readonly source: Target;
  readonly start: Point;
  readonly destination: Target;
  /** Absent if the drag goes to an element, whose place is measured once the drag has begun. */
  readonly end?: Point;
}

/** Drags with the pointer, and continues as a native drag and drop if the browser starts one. */
export async function drag(action: Action, command: Drag | DragPointer): Promise<PageView> {
  let ends: Target[] = [];
  let wasAccepted = false;
  return actAndReply(action, {
    async act() {
      const route = await moveToStart(action, command);
      ends = [route.source, route.destination];
      const { isNative } = await dragWithPointer(action, route);
      if (!isNative) return;
      const answers = await Promise.all(ends.map(({ document }) => action.callPage(document, 'wasDropAccepted')));
      wasAccepted = answers.includes(true);
      if (!wasAccepted) throw await notActionable(action, route.destination, 'does not accept that drop');
    },
    async confirm({ settled }) {
      if (wasAccepted || !settled) return;
      // An element that can no longer be queried counts as changed.
      const hasChanged = ({ document, ref }: Target) =>
        action.callPage(document, 'hasDragEndChanged', ref).catch(() => true);
      if ((await Promise.all(ends.map(hasChanged))).includes(true)) return;
      if (!(await visualChangeOf(action)))
        action.warn('The pointer made the drag, but nothing was seen to move: both elements are as they were.');
      else if (command.type === 'drag') action.notes.push('Both elements are where they were.');
    },
  });
}

/** Finds and checks both ends, before anything is pressed. */
async function moveToStart(action: Action, { ref, point, to, toPoint, by }: Request): Promise<Route> {
  const startHit = point && (await hitInScreenshot(action, point));
  const source = ref === undefined ? startHit?.target : await action.locate(ref);
  if (!source) throw new CommandError('invalid_argument', 'Give either ref, or x and y.');
  await beginDrag(action, source, ref ?? '');
  const findStart = startHit && (await followHit(action, startHit));
  const move = async () => {
    if (!findStart) return (await moveToElement(action, source, { pressing: true })).point;
    return (await moveToHit(action, await hitInViewport(action, await findStart()))).point;
  };

  if (to !== undefined) {
    const destination = await action.locate(to);
    await beginDrag(action, destination, to);
    await moveToElement(action, destination, { pressing: false });
    return { source, start: await move(), destination };
  }
  const findEnd = toPoint && (await followHit(action, await hitInScreenshot(action, toPoint)));
  const distance = by && (await fromScreenshot(action, by));
  const start = await move();
  const end = distance ? { x: start.x + distance.x, y: start.y + distance.y } : await findEnd?.();
  const { target: destination } = await hitInViewport(action, end);
  await beginDrag(action, destination, 'to');
  action.notes.push(`The drag went from ${await describe(action, source)} to ${await describe(action, destination)}.`);
  return { source, start, destination, end };
}

async function hitInViewport(action: Action, point: Point | undefined): Promise<Hit> {
  const hit = point && (await hitAt(action, point));
  if (hit) return hit;
  throw new CommandError(
    'invalid_argument',
    'One end of the drag would lie outside the viewport. Scroll until both ends show, or drag a shorter way.',
  );
}

const describe = (action: Action, { document, ref }: Target) => action.callPage(document, 'describeHit', ref);

async function beginDrag(action: Action, target: Target, reportedAs: string): Promise<void> {
  void action.reportTarget(reportedAs, 'press', target);
  await action.watch(target.document);
  await action.callPage(target.document, 'beginDrag', target.ref);
}

/** Returns a function that finds a point again after the page has been scrolled, as it may be to reach the other end. */
async function followHit(action: Action, { target, position }: Hit): Promise<() => Promise<Point | undefined>> {
  const measure = () => action.callPage(target.document, 'originOf', target.ref);
  const before = await measure();
  return async () => {
    const now = await measure();
    const point = { x: position.inner.x + now.x - before.x, y: position.inner.y + now.y - before.y };
    const top = await toTopViewport(action, target.document, { point });
    return 'point' in top ? top.point : undefined;
  };
}

async function dragWithPointer(action: Action, route: Route): Promise<HeldPointer> {
  const { source, start, destination } = route;
  const pointer = new HeldPointer(action, source, start);
  await pointer.hold(async () => {
    // Items shift once a drag begins, so measure the destination first if it is in view.
    const sameDocument = source.document.documentId === destination.document.documentId;
    const measure = () => findDropPoint(action, destination, sameDocument ? source.ref : undefined);
    const inView = () => action.callPage(destination.document, 'isInView', destination.ref);
    const earlyEnd = route.end ?? ((await inView()) ? await measure() : undefined);
    const offsets = START_DISTANCES.filter((offset) => !route.end || offset < distanceOf(start, route.end));
    for (const offset of offsets) await pointer.move(towards(start, earlyEnd ?? { x: start.x, y: 0 }, offset));
    const end = earlyEnd ?? (await measure());
    const covered = offsets.at(-1) ?? 0;
    const rest = distanceOf(start, end) - covered;
    for (let step = 1; step <= STEPS; step++) await pointer.move(towards(start, end, covered + (rest * step) / STEPS));
    for (let frame = 0; frame < RESTING_FRAMES; frame++) await pointer.move(end);
    // The page may have put a frame under the pointer meanwhile.
    if (route.end) await hitAt(action, end);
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

const distanceOf = (from: Point, to: Point) => Math.hypot(to.x - from.x, to.y - from.y);

function towards(from: Point, to: Point, distance: number): Point {
  const share = distance / (distanceOf(from, to) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
