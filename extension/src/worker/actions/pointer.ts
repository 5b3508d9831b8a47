import { CommandError } from '../../protocol/failure';
import type { AimResult } from '../../protocol/page-calls/actions';
import type { Button, Point } from '../../protocol/wire';
import type { PageDocument, Target } from '../documents';
import { mouseMove, mouseUp, sendInput } from '../driver/input';
import { onPageEvent } from '../driver/page-events';
import type { Action } from './action';

/** How long an element gets to become usable. Waiting longer is for browser_wait_for. */
const ACTIONABLE_TIMEOUT_MS = 2000;
/** An element that is still moving after this time is tried anyway, since the press itself is checked. */
const STILL_TIMEOUT_MS = 1000;

const ADVICE: [RegExp, string][] = [
  [/^is disabled/, 'Fill in what it depends on, or wait for it with browser_wait_for.'],
  [/^is (not visible|outside)/, 'Open or hover over what holds it first.'],
  [/^is (covered|behind)/, 'Close that or deal with it first.'],
];

/** The pointer's position in the top viewport (`point`) and in the viewport of the element's document (`inner`). */
export interface PointerPosition {
  readonly point: Point;
  readonly inner: Point;
  /** The target inside the element that the pointer is on, if it could not be put on the element alone. */
  readonly innerTarget?: string;
}

export interface MoveOptions {
  /** A press needs an enabled element, and is guarded from hitting any other. */
  pressing: boolean;
  /** Moves the pointer, if a plain move will not do. */
  move?(point: Point): Promise<unknown>;
}

/**
 * Scrolls to an element, waits until it is visible, enabled and still, moves the pointer onto it and checks that the
 * pointer arrived. Every pointer action starts here.
 */
export async function moveToElement(
  action: Action,
  target: Target,
  { pressing, move }: MoveOptions,
): Promise<PointerPosition> {
  const { document, ref } = target;
  const start = performance.now();
  const limit = start + Math.min(ACTIONABLE_TIMEOUT_MS, action.access.remainingMs());
  for (let attempt = 0; ; attempt++) {
    const options = { attempt, mustBeEnabled: pressing, mustBeStill: performance.now() < start + STILL_TIMEOUT_MS };
    const [, own] = await Promise.all([action.watch(document), action.callPage(document, 'aim', ref, options)]);
    const top = await toTopViewport(action, document, own, true);
    let obstacle = 'obstacle' in top ? top.obstacle : undefined;
    if ('point' in own && 'point' in top) {
      await (move ? move(top.point) : movePointer(action, top.point));
      obstacle = await action.callPage(document, pressing ? 'expectPress' : 'checkPointer', ref, own.point);
      if (!obstacle) return { point: top.point, inner: own.point, innerTarget: own.innerTarget };
    }
    if (performance.now() > limit) throw await notActionable(action, target, obstacle ?? '');
    await action.callPage(document, 'nextFrame');
  }
}

/** Hovers over an element. The move counts as an input, so the requests that it causes are awaited. */
export async function hover(action: Action, target: Target): Promise<void> {
  const move = (point: Point) => action.sendInputs(mouseMove(point));
  await moveToElement(action, target, { pressing: false, move });
}

/**
 * Releases the button of an interrupted click or drag outside the viewport, so that nothing is clicked. A page takes no
 * input while a dialog is open, so the release then waits for the dialog to close.
 */
export function abandonPress({ tab }: Action, button: Button): void {
  const released = new AbortController();
  const release = () => {
    released.abort();
    sendInput(tab, mouseUp({ x: -1, y: -1 }, button, 0)).catch(() => {});
  };
  if (!tab.dialog) release();
  onPageEvent(tab, released.signal, 'dialogClosed', release);
}

export function movePointer(action: Action, point: Point): Promise<unknown> {
  return action.runRepeatable((tab) => sendInput(tab, mouseMove(point)));
}

export async function notActionable(
  action: Action,
  { document, ref }: Target,
  obstacle: string,
): Promise<CommandError> {
  const advice = ADVICE.find(([pattern]) => pattern.test(obstacle))?.[1] ?? 'Look at the page with browser_snapshot.';
  const description = await action.callPage(document, 'descriptionOf', ref);
  return new CommandError('not_actionable', `${description} ${obstacle}. ${advice}`);
}

/** Converts a point to the top document's viewport. Anything covering one of the enclosing frames is an obstacle. */
export async function toTopViewport(
  action: Action,
  document: PageDocument,
  aim: AimResult,
  mayScroll = false,
): Promise<AimResult> {
  const { parent } = document;
  if (!parent || !('point' in aim)) return aim;
  const [, outer] = await Promise.all([
    action.watch(parent.document),
    action.callPage(parent.document, 'aimAtFrame', parent.ref, aim.point, mayScroll),
  ]);
  return toTopViewport(action, parent.document, outer, mayScroll);
}
